#!/bin/sh
# Puts both programs in the applications menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
quoted=$(printf '%s' "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g') # as Exec wants it
mkdir -p "$menu"
for entry in wittyvoice:wittyvoice "pingi:Pingi Pongo"; do
    program=${entry%%:*}
    printf '%s\n' "[Desktop Entry]" Type=Application "Name=${entry#*:}" "Exec=\"$quoted/$program\"" \
        "Icon=$here/$program.png" "StartupWMClass=$program" "Categories=Game;" >"$menu/$program.desktop"
done
