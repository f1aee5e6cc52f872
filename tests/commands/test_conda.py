"""A conda environment that is not activated, as it is laid out on each system."""

import os
import sys
from ctypes.macholib.dyld import dyld_find
from pathlib import Path

import pytest
from commanding import posix_only, process
from support import run, write

from sheetgen.output import pango

SYSTEMS = ["linux", "darwin", "win32"]


@pytest.fixture
def prefix(monkeypatch):
    for name in ("conda-meta/pango-1.58.2-0.json", "lib/libpango-1.0.dylib"):
        write(f"env/{name}", "")
    for name in ("etc", "Library/etc"):
        write(f"env/{name}/fonts/fonts.conf", "")
    monkeypatch.setattr(sys, "base_prefix", str(Path("env").resolve()))
    return Path(sys.base_prefix)


def variables_on(system, **before):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(os, "environ", before)
        pango.use_conda_environment()
        pango.use_conda_environment()  # as a worker does, with what it inherits
    return before


def test_windows_is_given_the_environments_libraries_and_not_those_of_msys2(prefix):
    library = prefix / "Library"
    assert variables_on("win32", PATH=r"C:\Windows", WEASYPRINT_DLL_DIRECTORIES=r"D:\msys") == {
        "WEASYPRINT_DLL_DIRECTORIES": str(library / "bin"),
        "PATH": rf"{library / 'bin'};C:\Windows",
        "FONTCONFIG_PATH": str(library / "etc" / "fonts"),
    }


@posix_only
def test_macos_finds_the_environments_pango_before_homebrews(prefix):
    write("brew/libpango-1.0.dylib", "")
    write("brew/libother.dylib", "")
    env = variables_on("darwin", DYLD_FALLBACK_LIBRARY_PATH="brew")
    assert dyld_find("libpango-1.0.dylib", env=env) == f"{prefix}/lib/libpango-1.0.dylib"
    assert dyld_find("libother.dylib", env=env) == "brew/libother.dylib"
    assert variables_on("darwin") == {
        "DYLD_FALLBACK_LIBRARY_PATH": f"{prefix}/lib:/usr/local/lib:/usr/lib",
        "FONTCONFIG_PATH": f"{prefix}/etc/fonts",
    }


def test_linux_is_left_to_find_them_by_itself(prefix):
    assert variables_on("linux") == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_users_own_font_settings_are_kept(prefix, system):
    assert variables_on(system, FONTCONFIG_PATH="mine")["FONTCONFIG_PATH"] == "mine"


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_environment_without_pango_changes_nothing(prefix, system):
    (prefix / "conda-meta/pango-1.58.2-0.json").rename(prefix / "conda-meta/pangolin-1-0.json")
    assert variables_on(system) == {}


@pytest.mark.parametrize(
    ("system", "variable"),
    [("win32", "WEASYPRINT_DLL_DIRECTORIES"), ("darwin", "DYLD_FALLBACK_LIBRARY_PATH")],
)
def test_the_folders_are_named_before_weasyprint_is_imported(prefix, system, variable):
    write("spy/weasyprint.py", f"import os\nprint(os.environ['{variable}'])\nos._exit(0)")
    script = f"""import sys, urllib.request
sys.platform, sys.base_prefix = {system!r}, {str(prefix)!r}
from sheetgen.output.worker import print_job
print_job(None)"""
    env = {"PYTHONPATH": str(Path("spy").resolve())}
    assert process("-uc", script, command=[sys.executable], env=env).stdout.startswith(str(prefix))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fix_for_pango_begins_with_conda(system, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert "conda env create -f environment.yml" in pango.advice().splitlines()[0]


def test_the_doctor_names_the_environment(prefix):
    assert f"conda environment {prefix}" in run("doctor").stdout
