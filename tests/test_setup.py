"""The script behind `make demo` and `make test`, run against stand-ins for Python and apt."""

import shutil
import subprocess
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
