"""How to get the libraries that WeasyPrint needs and pip does not bring."""

import sys

_LINUX = """Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 \
libharfbuzz-subset0 fonts-dejavu-core
Fedora: sudo dnf install pango dejavu-sans-fonts
Arch: sudo pacman -S pango ttf-dejavu"""
_MACOS = """Run: brew install pango
If your Python is not Homebrew's: export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"""
_WINDOWS = """Install MSYS2, and in its UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango
If it is not in C:\\msys64, set WEASYPRINT_DLL_DIRECTORIES to its ucrt64\\bin folder."""


def advice() -> str:
    return {"darwin": _MACOS, "win32": _WINDOWS}.get(sys.platform, _LINUX)
