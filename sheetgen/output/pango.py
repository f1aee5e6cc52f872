"""How to get the libraries and fonts that WeasyPrint needs and pip does not bring."""

import sys
import unicodedata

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


def advice() -> str:
    return {"darwin": _MACOS, "win32": _WINDOWS}.get(sys.platform, _LINUX)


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
