#!/bin/sh
# Installs the Eventour in this folder, with its icon, menu entry and bash completion; --uninstall removes it.
# PREFIX is /usr/local for root and ~/.local for others. DESTDIR stages the files for a package.
set -eu
[ "$(id -u)" = 0 ] && usual=/usr/local || usual=$HOME/.local
prefix=${PREFIX:-$usual}
case $prefix in /*) ;; *) prefix=$PWD/$prefix ;; esac
root=${DESTDIR:-}$prefix
program=$root/bin/eventour
entry=$root/share/applications/eventour.desktop
icon=$root/share/icons/hicolor/scalable/apps/eventour.svg
pixmap=$root/share/pixmaps/eventour.png
completion=$root/share/bash-completion/completions/eventour

if [ "${1:-}" = --uninstall ]; then
	rm -f "$program" "$entry" "$icon" "$pixmap" "$completion"
	echo "Removed Eventour from $prefix."
	exit
fi

here=$(dirname "$0")
install -D "$here/eventour" "$program"
install -D -m 644 "$here/icon.svg" "$icon"
install -D -m 644 "$here/icon.png" "$pixmap"
mkdir -p "$(dirname "$entry")" "$(dirname "$completion")"
"$program" completion bash >"$completion"
# The menu may not search the prefix, so the entry gives the whole path, quoted as desktop entries require.
quoted=$(printf %s "$prefix/bin/eventour" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
	grep -v '^Exec=' "$here/eventour.desktop"
	printf 'Exec="%s" open %%f\n' "$quoted"
} >"$entry"
echo "Installed $prefix/bin/eventour."
case :$PATH: in *:"$prefix/bin":*) ;; *) echo "Add $prefix/bin to your PATH to use the command line." ;; esac
