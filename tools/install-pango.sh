#!/bin/sh
# Installs Pango through the system's package manager, unless the given Python can already print.
set -eu
can_print() { "$1" -c 'import weasyprint; weasyprint.HTML(string="a").write_pdf()' >/dev/null 2>&1; }
can_print "$1" && exit 0

root=""
[ "$(id -u)" = 0 ] || root="sudo "
if command -v apt-get >/dev/null; then
    install="${root}apt-get update -qq && ${root}apt-get install -y -qq libpango-1.0-0"
    install="$install libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core"
elif command -v dnf >/dev/null; then
    install="${root}dnf install -y pango dejavu-sans-fonts"
elif command -v pacman >/dev/null; then
    install="${root}pacman -S --needed --noconfirm pango ttf-dejavu"
elif command -v brew >/dev/null; then
    install="brew install pango"
else
    echo "sheetgen needs the Pango library. Install it, then run this again: see README.md." >&2
    exit 1
fi

echo "sheetgen needs the Pango library, which is missing. Installing it now with:"
echo "    $install"
sh -c "$install"
can_print "$1" || "$1" -m sheetgen doctor
