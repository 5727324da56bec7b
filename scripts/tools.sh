#!/usr/bin/env bash
# Installs whatever the tests need and the machine lacks: Debian's packages, then conda-forge's into .tools.
set -euo pipefail
cd "$(dirname "$0")/.."

# Alongside the system's packages, to save time.
{ [ -d node_modules ] || npm ci; } &
node_packages=$!
trap wait EXIT

packages=()
need() {
  command -v "$1" >/dev/null || packages+=("${@:2}")
}
need make make
need gcc gcc libc6-dev
need python3 python3
need git git
need arm-none-eabi-gcc gcc-arm-none-eabi
need clang clang libclang-rt-dev
need clang-format clang-format
need chromium chromium

if [ ${#packages[@]} -gt 0 ]; then
  if ! command -v apt-get >/dev/null; then
    echo "Install these, or your system's equivalents: ${packages[*]}" >&2
    exit 2
  fi
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >/dev/null
fi

# Debian's MicroPython is too old for the engine's native format, and Debian 12 has no ruff.
if [ ! -x .tools/bin/micropython ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda || true)
  if [ -z "$conda" ]; then
    echo "Install micromamba (or mamba or conda). The tests take MicroPython, ruff and mypy from conda-forge." >&2
    exit 2
  fi
  "$conda" create -y -q -p "$PWD/.tools" --override-channels -c conda-forge micropython ruff mypy
fi
wait "$node_packages"
