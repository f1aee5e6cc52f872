"""Formats the style sheets and the scripts. With --check, it only names those that need it."""

import sys
from pathlib import Path

import cssbeautifier
import jsbeautifier

ROOT = Path(__file__).parent.parent
PATTERNS = ("templates/**/*.css", "sheetgen/**/*.css", "sheetgen/**/*.js")
OPTIONS = {"indent_size": 2, "end_with_newline": True}


def formatted(path: Path) -> str:
    text = path.read_text("utf-8")
    if path.suffix == ".js":
        script_options = OPTIONS | {"brace_style": "collapse,preserve-inline"}
        return str(jsbeautifier.beautify(text, script_options))
    return str(cssbeautifier.beautify(text, OPTIONS | {"space_around_combinator": True}))


def main() -> int:
    untidy = []
    for path in sorted(path for pattern in PATTERNS for path in ROOT.glob(pattern)):
        text = formatted(path)
        if text == path.read_text("utf-8"):
            continue
        if "--check" in sys.argv:
            untidy.append(path)
            print(f"{path.relative_to(ROOT)} is not formatted: run make format")
        else:
            path.write_text(text, "utf-8")
    return 1 if untidy else 0


if __name__ == "__main__":
    sys.exit(main())
