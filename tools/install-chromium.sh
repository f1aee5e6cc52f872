#!/bin/sh
# Installs the browser that the editor's tests drive, unless there is one on the PATH.
set -eu
python="$1"
for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done

root=""
[ "$(id -u)" = 0 ] || root="sudo "
if grep -qs '^ID=debian' /etc/os-release; then
    install="${root}apt-get update -qq && ${root}apt-get install -y -qq chromium"
elif command -v dnf >/dev/null; then
    install="${root}dnf install -y chromium"
elif command -v pacman >/dev/null; then
    install="${root}pacman -S --needed --noconfirm chromium"
else
    install="$python -m playwright install --with-deps chromium" # it does nothing a second time
fi

echo "The editor's tests need Chromium. Installing it now with:"
echo "    $install"
sh -c "$install"
