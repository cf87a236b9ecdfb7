#!/bin/bash
# Installs truepoint from this clone, on Omarchy, plain Hyprland, GNOME or KDE. See docs/install.md.
set -euo pipefail

say() { printf '%s\n' "$*" >&2; }
die() { say "omarchy-setup.sh: $*" && exit 1; }
has() { command -v "$1" >/dev/null; }
node_fits() { has npm && node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 1e3 + +b < 20020 ? 1 : 0)' 2>/dev/null; }

usage="Usage: ./omarchy-setup.sh [--dry-run] [--yes] [--user-only] [--own-desktop] [--ocr] [--uninstall]"
dry_run=false yes=false user_only=false uninstall=false
for argument; do
  case $argument in
    --dry-run) dry_run=true ;;
    --yes) yes=true ;;
    --user-only) user_only=true ;;
    --own-desktop | --ocr) ;;
    --uninstall) uninstall=true ;;
    -h | --help) echo "$usage" && exit ;;
    *) say "omarchy-setup.sh: $argument is not an option. $usage" && exit 2 ;;
  esac
done
((EUID != 0)) || die "Run this as yourself, not as root. It calls sudo where it has to."
if $uninstall && [[ -x ~/.local/bin/truepoint ]]; then exec ~/.local/bin/truepoint setup "$@"; fi
cd "$(dirname "$(readlink -f "$0")")"
[[ -f package-lock.json ]] || die "Run this from a clone of the repository."

# Shows a command with its reason, and runs it once the person agrees.
offer() {
  say "$1" && shift && say "  $*"
  if $dry_run; then return; fi
  if ! $yes; then
    [[ -t 0 ]] || die "There is no terminal to ask on. Add --yes."
    read -rp "Go ahead? [y/N] " answer
    [[ $answer == [yY]* ]] || die "Stopped."
  fi
  "$@"
}

xkbcommon=libxkbcommon xkbcomp=xkbcomp libei=libei install=()
if has pacman; then
  xkbcomp=xorg-xkbcomp install=(sudo pacman -S --needed --noconfirm)
  if has omarchy-pkg-add; then install=(omarchy-pkg-add); fi
  installed() { pacman -Q "$1"; }
elif has apt-get; then
  xkbcommon=libxkbcommon0 xkbcomp=x11-xkb-utils libei=libei1 install=(sudo apt-get install -y)
  installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed* ]]; }
elif has dnf; then
  install=(sudo dnf install -y)
  installed() { rpm -q --whatprovides "$1"; }
else
  installed() { false; }
fi

wanted=(at-spi2-core "$xkbcommon")
if has Hyprland || has sway; then wanted+=(grim); fi
if has kwin_wayland; then wanted+=("$libei"); fi
if [[ ${XDG_SESSION_TYPE:-} == x11 ]]; then wanted+=("$xkbcomp"); fi
if ! has mise && ! node_fits; then wanted+=(nodejs npm); fi
missing=()
for package in "${wanted[@]}"; do installed "$package" &>/dev/null || missing+=("$package"); done
if ! $uninstall && ((${#missing[@]} > 0)); then
  if $user_only || ((${#install[@]} == 0)); then
    say "See to it yourself that these are installed: ${missing[*]}"
  else
    offer "truepoint needs these system packages, and installing them needs root:" "${install[@]}" "${missing[@]}"
  fi
fi

if has mise && ! node_fits; then
  # This leaves the version that the person's shells and projects use as it is.
  offer "truepoint needs Node 20.20 or later:" mise install node@latest
  PATH="$(mise where node@latest 2>/dev/null || true)/bin:$PATH"
fi
if ! node_fits; then
  if $dry_run; then say "The rest of the plan can be shown once Node 20.20 or later is there." && exit; fi
  die "Node 20.20 or later and npm are needed. If your system's are older, install mise and run this again."
fi

# The clone stays as it is. Setup knows this folder by its name, and copies the package out of it.
build=$(mktemp -d -t truepoint-build.XXXXXX)
trap 'rm -rf "$build"' EXIT
say "Building truepoint in $build ..."
cp -R LICENSE package.json package-lock.json tsconfig.json src scripts gnome-shell-extension trace-viewer live-view hyprland "$build"
(
  cd "$build"
  node "$OLDPWD/scripts/trim-manifest.js"
  # Every native part comes prebuilt, so no install script needs to run.
  npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  npm run -s build:quick >&2
  rm -rf src scripts gnome-shell-extension trace-viewer live-view tsconfig.json node_modules/{esbuild,@esbuild,.bin}
)
node "$build/dist/frontends/cli/main.js" setup "$@"
