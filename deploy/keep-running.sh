#!/bin/sh
# Runs a command again after each failure, waiting twice as long each time, up to 15 minutes.
# Docker's own back-off ends at one minute, which would pass Discord's 1,000 logins a day.
first=5
delay=$first
stopping=
trap 'stopping=yes; kill "$child" 2>/dev/null' TERM INT

while [ -z "$stopping" ]; do
    began=$(date +%s)
    "$@" &
    child=$!
    wait "$child"
    code=$?
    if [ -n "$stopping" ]; then
        wait # The signal cut the first wait short, and the bot is still finishing its work.
        break
    fi
    [ "$code" = 0 ] && break
    [ "$code" = 78 ] && delay=900 # A setting, the token or the database needs a person.
    [ $(($(date +%s) - began)) -gt 900 ] && delay=$first
    echo "Paddock exited with code $code. Trying again in $delay seconds." >&2
    sleep "$delay" &
    child=$!
    wait "$child"
    delay=$((delay > 450 ? 900 : delay * 2))
done
exit 0
