#!/bin/sh
# Make sure that the tests have a Chromium, a Firefox, and npm to build the site.
# The arguments run a command in the project.
set -eu

has() {
    command -v "$1" >/dev/null || command -v "$2" >/dev/null
}

from_debian() {
    as_root=""
    [ "$(id -u)" -eq 0 ] || as_root="sudo -n"
    command -v apt-get >/dev/null && $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "$1" fonts-liberation >/dev/null
}

has chromium chromium-browser || from_debian chromium || "$@" playwright install chromium
has firefox firefox-esr || from_debian firefox-esr || "$@" playwright install firefox
command -v npm >/dev/null || from_debian npm || { echo "Install Node 18 or later, with npm." >&2; exit 1; }
