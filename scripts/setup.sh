# Sourced by the scripts beside it, from the root of the checkout.

# need PROGRAM APT_PACKAGE BREW_PACKAGE WEBSITE: install a program, unless it is on PATH.
need() {
    command -v "$1" >/dev/null && return
    if command -v apt-get >/dev/null; then
        apt_install "$2"
    elif command -v brew >/dev/null; then
        echo "Installing $3 with Homebrew." >&2
        brew install "$3"
    else
        echo "$1 is missing. Install it from $4, put it on PATH, and run this again." >&2
        exit 1
    fi
}

apt_install() {
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "Installing $1 with ${sudo:+$sudo }apt-get." >&2
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$1" >/dev/null
}

make_venv() {
    local python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "Python 3.11 or newer is needed. Install it, or set PYTHON to its path." >&2
        exit 1
    fi
    # Debian and Ubuntu ship Python without the part that puts pip into a venv.
    "$python" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    echo "Creating .venv." >&2
    "$python" -m venv .venv
}

# set_up TARGET: install Tesseract, and TARGET (`.` or `.[dev]`) into .venv.
set_up() {
    need tesseract tesseract-ocr tesseract https://tesseract-ocr.github.io/tessdoc/Installation.html
    [ -x .venv/bin/pip ] || make_venv
    local installed=".venv/installed$1.toml"
    if ! cmp -s pyproject.toml "$installed"; then
        echo "Installing $1 into .venv." >&2
        .venv/bin/pip install --quiet --disable-pip-version-check --editable "$1"
        cp pyproject.toml "$installed"
    fi
}
