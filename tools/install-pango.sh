#!/bin/sh
# Installs Pango and an emoji font through the system's package manager, unless the given Python
# can already print with them.
set -eu
python="$1"
can_print() {
    "$python" -c '
import logging, sys, sheetgen.output.pango, weasyprint
faults = []
logging.getLogger("weasyprint").addFilter(lambda record: faults.append(record.getMessage()))
weasyprint.HTML(string=sys.argv[1]).write_pdf()
sys.exit(any(fault.startswith(".notdef") for fault in faults))' "$1" >/dev/null 2>&1
}
can_print "a &#x1F525;" && exit 0
missing="the Pango library"
can_print a && missing="an emoji font"

root=""
[ "$(id -u)" = 0 ] || root="sudo "
if command -v apt-get >/dev/null; then
    install="${root}apt-get update -qq && ${root}apt-get install -y -qq libpango-1.0-0"
    install="$install libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-noto-color-emoji"
elif command -v dnf >/dev/null; then
    install="${root}dnf install -y pango dejavu-sans-fonts google-noto-emoji-fonts"
elif command -v pacman >/dev/null; then
    install="${root}pacman -S --needed --noconfirm pango ttf-dejavu noto-fonts-emoji"
elif can_print a; then
    exit 0 # only emoji are lacking, and a build that needs one says what to install
elif command -v brew >/dev/null; then
    install="brew install pango"
else
    echo "sheetgen needs the Pango library. Install it, then run this again: see README.md." >&2
    exit 1
fi

echo "sheetgen needs $missing, which is missing. Installing it now with:"
echo "    $install"
sh -c "$install" || true # whether it worked is for the next line to say
can_print a || "$python" -m sheetgen doctor
