#!/bin/sh
# Install whichever of the tests' browsers and tools are missing. Usage: sh tools/browsers.sh PYTHON
set -eu
python=$1

has() { command -v "$1" >/dev/null 2>&1; }
has_chromium() { [ -n "${MIZZLE_CHROMIUM:-}" ] || has chromium || has chromium-browser; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi; }
install() { as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"; }

with_deps=
if has apt-get && as_root true 2>/dev/null; then
    with_deps=--with-deps
    chromium=
    # Ubuntu's package of the same name only points at a snap.
    if ! has_chromium && grep -qx ID=debian /etc/os-release; then chromium=chromium; fi
    others=
    for package in webkit2gtk-driver xvfb xauth fonts-noto-color-emoji nginx; do
        dpkg -s "$package" 2>/dev/null | grep -q 'ok installed' || others="$others $package"
    done
    if ! has firefox && ! has firefox-esr && grep -qx ID=debian /etc/os-release; then
        others="$others firefox-esr"
    fi
    if ! has chromium-headless-shell && grep -qx ID=debian /etc/os-release; then
        others="$others chromium-headless-shell"
    fi
    if [ -n "$chromium$others" ]; then
        as_root apt-get update -q || echo "apt-get update failed; trying the lists that it has." >&2
    fi
    if [ -n "$chromium" ]; then
        install chromium || echo "Debian's Chromium did not install; trying Playwright's." >&2
    fi
    if [ -n "$others" ]; then
        install $others || echo "Could not install$others. Tests that need them will skip." >&2
    fi
fi

# Debian does not package Firefox's driver.
gecko=$("$python" -c 'import sys; print(sys.prefix)')/geckodriver
if ! has geckodriver && [ ! -x "$gecko/bin/geckodriver" ]; then
    has micromamba && micromamba create -qy -p "$gecko" -c conda-forge geckodriver ||
        echo "geckodriver is absent, so the tests in Firefox will skip." >&2
fi

tests=$(dirname "$0")/../tests
if [ -z "$(find "$tests/node_modules/.package-lock.json" -newer "$tests/package-lock.json" 2>/dev/null)" ]; then
    (cd "$tests" && npm ci)
fi

has_chromium || "$python" -m playwright install $with_deps chromium
