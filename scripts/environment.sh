# Sourced by the other scripts. `prepare [EXTRA [REQUIREMENT...]]` makes $venv if needed, and sets $bin.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

prepare() {
    stamp=$venv/installed-${1:-play}
    [ -d "$venv" ] || make_venv >&2
    bin=$venv/bin
    [ -d "$bin" ] || bin=$venv/Scripts
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing into ${venv##*/}..." >&2
        project=".${1:+[$1]}"
        [ $# = 0 ] || shift
        # Standard input may hold a script of commands, and standard output is the game's.
        (cd "$root" && "$bin/python" -m pip install --quiet --editable "$project" "$@") </dev/null >&2
        cp "$root/pyproject.toml" "$stamp"
    fi
}

make_venv() {
    for python in python3 python3.15 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null; then
            "$python" -m venv "$venv" </dev/null && return
            rm -rf "$venv"
            exit 2
        fi
    done
    echo "adventure needs Python 3.15 or later."
    exit 2
}
