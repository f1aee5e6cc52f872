"""How to find, or get, the libraries and fonts that WeasyPrint needs and pip does not bring.

Importing this points WeasyPrint to a conda environment's Pango, so it must be imported first.
"""

import os
import sys
import unicodedata
from pathlib import Path

_CONDA = """With no administrator, run this in sheetgen's source folder, and use the sheetgen that \
it installs: conda env create -f environment.yml
Or install Pango for the whole machine."""
_LINUX = """Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 \
libharfbuzz-subset0 fonts-dejavu-core fonts-noto-color-emoji
Fedora: sudo dnf install pango dejavu-sans-fonts google-noto-emoji-fonts
Arch: sudo pacman -S pango ttf-dejavu noto-fonts-emoji"""
_MACOS = """Run: brew install pango
If your Python is not Homebrew's: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib\""""
_WINDOWS = """Install MSYS2, and in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango
If it is not in C:\\msys64, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\\bin folder."""

# The packages of Debian, Fedora and Arch.
_FONT_PACKAGES = {
    "emoji": ("fonts-noto-color-emoji", "google-noto-emoji-fonts", "noto-fonts-emoji"),
    "cjk": ("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk"),
    "other": ("fonts-noto-core", "google-noto-fonts-all", "noto-fonts"),
}


def conda_environment() -> Path | None:
    """The one that this Python belongs to, activated or not, if Pango is installed in it."""
    prefix = Path(sys.base_prefix)
    return prefix if any(prefix.glob("conda-meta/*pango-[0-9]*.json")) else None


def _put_first(folder: Path, variable: str, separator: str, usual: str = "") -> None:
    others = (os.environ.get(variable) or usual).split(separator)
    os.environ[variable] = separator.join(dict.fromkeys(filter(None, [str(folder), *others])))


def use_conda_environment() -> None:
    """Linux needs no help: conda's Python looks in its own `lib` before anywhere else."""
    prefix = conda_environment() if sys.platform in ("darwin", "win32") else None
    if not prefix:
        return
    if sys.platform == "win32":
        prefix /= "Library"
        # No other folder is kept: WeasyPrint would mix MSYS2's libraries with these.
        os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(prefix / "bin")
        # cffi seeks a name with no dot in it, such as harfbuzz, only along the PATH.
        _put_first(prefix / "bin", "PATH", ";")
    else:
        # The system read this at the start, but cffi falls back on ctypes, which reads it anew.
        _put_first(prefix / "lib", "DYLD_FALLBACK_LIBRARY_PATH", ":", "/usr/local/lib:/usr/lib")
    if (prefix / "etc/fonts/fonts.conf").is_file():
        os.environ.setdefault("FONTCONFIG_PATH", str(prefix / "etc/fonts"))


def advice() -> str:
    return _CONDA + "\n" + {"darwin": _MACOS, "win32": _WINDOWS}.get(sys.platform, _LINUX)


def _script(char: str) -> str:
    is_wide = unicodedata.east_asian_width(char) in "WFH"
    if "\U0001f000" <= char <= "\U0001faff" or (is_wide and char < "\u2c00" and char > "\u2000"):
        return "emoji"
    return "cjk" if is_wide else "other"


def font_advice(char: str) -> str:
    """What to install for a character that no font has."""
    otherwise = "Or take it out, or give a font that has it with --font FILE."
    if unicodedata.category(char) == "Co":
        return (
            "It is a private symbol of some font. Take it out, or give that font with --font FILE."
        )
    script = _script(char)
    if sys.platform not in ("darwin", "win32"):
        debian, fedora, arch = _FONT_PACKAGES[script]
        packages = f"Debian, Ubuntu: sudo apt install {debian}\n"
        packages += f"Fedora: sudo dnf install {fedora}\nArch: sudo pacman -S {arch}"
        return f"Install a font that has it.\n{packages}\n{otherwise}"
    first_word = unicodedata.name(char, "Symbols").split()[0].title()
    is_letter = unicodedata.category(char)[0] in "LM"
    usual = f"Noto Sans {first_word if is_letter else 'Symbols 2'}"
    font = {"emoji": "Noto Emoji", "cjk": "Noto Sans CJK"}.get(script, usual)
    return f"Install the free font {font}.\n{otherwise}"


use_conda_environment()
