#!/usr/bin/env bash
# Installs this checkout into a Windows Python, and runs that Python under Wine with the given arguments.
# `make test-windows` calls it from the project's root. Everything that it makes stays in WINDOWS_HOME.
set -euo pipefail

home=$(realpath --canonicalize-missing "${WINDOWS_HOME:-.venv/windows}")
compiler=x86_64-w64-mingw32-gcc
for program in wine "$compiler" micromamba uv; do
  command -v "$program" >/dev/null || {
    echo "$program is missing. Install micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32." >&2
    exit 1
  }
done

export WINEPREFIX=$home/drive WINEDEBUG=-all
if [[ ! -e $home/prepared ]]; then
  mkdir -p "$home"
  # Later Pythons query Windows' management service, which Wine 8 does not survive.
  micromamba create --yes --quiet --channel conda-forge --platform win-64 --prefix "$home/python" python=3.11
  wine winecfg -v win10 </dev/null &>/dev/null
  "$compiler" -shared tests/windows/random_bytes.c -lbcrypt \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
  touch "$home/prepared"
fi
# numpy needs the C runtime that comes with Python, which is fuller than Wine's.
export WINEDLLOVERRIDES=ucrtbase=n,b

python -m hatchling build --target wheel --clean --directory "$home/wheel" &>/dev/null
uv pip install --quiet --python-platform windows --python-version 3.11 --target "$home/python/Lib/site-packages" \
  --constraint requirements.lock --requirement pyproject.toml pip
# Windows' own pip writes webexp.exe and analysis.exe. The pipes stand in for a console, which Wine may lack.
windows_python() { true | wine "$home/python/python.exe" "$@" 2>&1 | cat; }
windows_python -m pip install --quiet --no-index --no-deps --force-reinstall --no-warn-script-location \
  "$home"/wheel/*.whl
windows_python "$@"
