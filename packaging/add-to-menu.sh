#!/bin/sh
# Put the app in this folder into the user's desktop menu. Run it again if the folder moves.
set -eu
app=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$app/pgm-explorer.desktop"
    printf 'Exec="%s/pgm-explorer" %%f\nIcon=%s/icon.svg\n' "$app" "$app"
} > "$menu/pgm-explorer.desktop"
echo "Added $menu/pgm-explorer.desktop"
