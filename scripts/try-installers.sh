#!/usr/bin/env bash
# Installs each installer in release/ on this system, starts the app, and asks it a question through the launcher that
# AI tools are given. It changes the system, so it is meant for a throwaway machine.
set -euo pipefail
cd "$(dirname "$0")/../release"
scratch=$(mktemp -d)
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
git init -q "$scratch/shop"
git -C "$scratch/shop" -c user.name=Test -c user.email=test@example.com commit -q --allow-empty \
  -m 'Keep prices as integer cents' -m 'Floats broke rounding on invoices.'

# try NAME APP...
try() {
  local name=$1 home=$scratch/$1 port=$((20000 + RANDOM % 10000))
  shift
  mkdir -p "$home/data"
  echo "{\"port\": $port}" >"$home/data/config.json"
  (
    export HOME=$home CONTINUUM_HOME=$home/data
    "$@" &
    trap 'kill $!' EXIT
    curl -fsS --retry 60 --retry-delay 1 --retry-all-errors "http://127.0.0.1:$port/health" 2>/dev/null
    continuum=("$CONTINUUM_HOME/bin/continuum")
    [ "$name" != windows ] || continuum=("$(dirname "$1")/resources/bin/continuum.cmd")
    "${continuum[@]}" track "$scratch/shop"
    "${continuum[@]}" index
    "${continuum[@]}" search --mode semantic why is money not stored as a decimal | grep 'integer cents'
  )
  echo "The $name installer works."
}

case $(uname) in
Linux)
  Xvfb :97 &
  trap 'kill $!' EXIT
  export DISPLAY=:97
  root=$([ -n "$sudo" ] || echo --no-sandbox)
  for deb in ./*.deb; do
    $sudo apt-get install -y "$deb"
    try deb continuum-desktop ${root:+"$root"}
  done
  for image in $(find "$PWD" -maxdepth 1 -name '*.AppImage'); do
    $sudo apt-get install -y libfuse2t64
    # As Ubuntu ships.
    $sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=1
    try AppImage "$image" ${root:+"$root"}
  done
  ;;
Darwin)
  hdiutil attach -nobrowse -mountpoint "$scratch/disk" ./*.dmg
  cp -R "$scratch/disk/Continuum.app" /Applications/
  try dmg /Applications/Continuum.app/Contents/MacOS/Continuum
  ;;
*)
  ./Continuum-*.exe //S
  try windows "$(find "$(cygpath "$LOCALAPPDATA")/Programs" -maxdepth 2 -name Continuum.exe)"
  ;;
esac
