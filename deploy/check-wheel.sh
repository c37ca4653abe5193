#!/bin/sh
# Builds the wheel from the source archive, installs it far from the checkout, and uses it there.
set -eu
checkout=$PWD
games=$(.venv/bin/python -c 'from engine.registry import GAMES; print(*GAMES)')
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT

.venv/bin/python -m build --outdir "$away" . >"$away/build.log" 2>&1 || { cat "$away/build.log"; exit 1; }
cd "$away"
wheel=$(ls ./*.whl)
"$checkout/.venv/bin/python" -m venv venv
install="venv/bin/pip install -q --disable-pip-version-check"

$install -c "$checkout/constraints.txt" "$wheel"
for game in $games; do
    venv/bin/paddock simulate "$game" --games 2 --boards "boards/$game" >/dev/null
    find "boards/$game" -name '*.png' | grep -q .
done
if venv/bin/python -c 'import engine' 2>/dev/null; then
    echo "The wheel must install under paddock_bot alone."
    exit 1
fi

$install -c "$checkout/constraints.txt" "${wheel}[demo]"
cd "$checkout"
PADDOCK_TEST_COMMAND="$away/venv/bin/paddock" make test-browser ARGS="-k two_viewers"
