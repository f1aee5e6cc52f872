"""Prints pip constraints that hold each runtime dependency at the lowest version we allow."""

import re
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"


def lowest(requirement: str) -> str:
    """`a[b]>=1,<2; marker` gives `a==1; marker`: a constraint may not name extras."""
    versions, semicolon, marker = requirement.partition(";")
    found = re.match(r"\s*([\w.-]+).*?(?:>=|~=|==)\s*([\w.!]+)", versions)
    if not found:
        raise SystemExit(f"{PYPROJECT.name}: the dependency {requirement} needs a lower bound (>=)")
    return f"{found[1]}=={found[2]}{semicolon}{marker}"


if __name__ == "__main__":
    project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
    print("\n".join(map(lowest, project["dependencies"])))
