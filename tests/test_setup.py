"""The scripts behind `make`. The one for Pango is run against stand-ins for Python and apt."""

import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from support import ROOT, write

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")


def set_up(**programs):
    programs |= {"id": "echo 0"}
    for name, body in programs.items():
        write(f"bin/{name.replace('_', '-')}", f"#!/bin/sh\n{body}\n").chmod(0o755)
    Path("bin/sh").symlink_to(shutil.which("sh"))
    words = ["bin/sh", ROOT / "tools" / "install-pango.sh", "python"]
    return subprocess.run(
        words, env={"PATH": str(Path("bin").resolve())}, capture_output=True, text=True
    )


def test_missing_pango_is_announced_and_then_installed():
    result = set_up(python="test -e installed", apt_get='echo "apt: $*"; : > installed')
    assert result.returncode == 0
    assert result.stdout.index("which is missing") < result.stdout.index("apt: install")
    assert "libpango-1.0-0" in result.stdout.splitlines()[-1]


def test_nothing_is_installed_when_printing_works():
    result = set_up(python="true", apt_get="exit 1")
    assert (result.returncode, result.stdout) == (0, "")


def test_with_no_known_package_manager_the_user_is_told_what_to_install():
    result = set_up(python="false")
    assert result.returncode == 1
    assert "Pango" in result.stderr


def test_every_dependency_has_a_lowest_version_to_be_tested_at():
    lowest = runpy.run_path(str(ROOT / "tools" / "lowest_versions.py"))["lowest"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert all("==" in lowest(requirement) for requirement in project["dependencies"])
    assert lowest("a-b[c]<3,>=1.2; os_name == 'nt'") == "a-b==1.2; os_name == 'nt'"
    with pytest.raises(SystemExit, match="needs a lower bound"):
        lowest("a<3; python_version >= '3.15'")
