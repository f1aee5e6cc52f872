"""Formats the style sheets. With --check, it only names those that are not formatted."""

import sys
from pathlib import Path

import cssbeautifier

ROOT = Path(__file__).parent.parent
OPTIONS = {"indent_size": 2, "end_with_newline": True, "space_around_combinator": True}


def main() -> int:
    untidy = []
    for path in sorted([*ROOT.glob("templates/**/*.css"), *ROOT.glob("sheetgen/**/*.css")]):
        text = path.read_text("utf-8")
        formatted = cssbeautifier.beautify(text, OPTIONS)
        if formatted != text and "--check" in sys.argv:
            untidy.append(path)
            print(f"{path.relative_to(ROOT)} is not formatted: run make format")
        elif formatted != text:
            path.write_text(formatted, "utf-8")
    return 1 if untidy else 0


if __name__ == "__main__":
    sys.exit(main())
