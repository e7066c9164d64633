#!/usr/bin/env bash
# usage: word_frequency.sh ONE_PROCESS_PROGRAM FILE COMMAND...
#
# Compares the count across ranks, which COMMAND starts, with that of one process: on awkward texts, and on FILE.
set -euo pipefail
alone=$1 file=$2 across=("${@:3}")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

agrees_on() {
  "$alone" "$1" >"$scratch/expected"
  "${across[@]}" "$1" | diff -u "$scratch/expected" -
}

agrees_on_text() {
  printf '%b' "$1" >"$scratch/text"
  agrees_on "$scratch/text"
}

piece=abcdefghijklmnop
long=$piece$piece$piece
agrees_on_text ''
agrees_on_text 'x'
# Words that end at a piece's end or differ only after it, and that span ranks.
agrees_on_text "${long}c ${long}b $long ${long}C $piece ${piece}a b$long c$long ${piece%p} $piece $long$long$long$long a"
# Characters of several bytes, which the ranks' boundaries cut.
agrees_on_text '\xe2\x80\x9c\xc3\xa0\xe2\x80\x94b\xe3\x80\x80\xc3\xa0\xc2\xa0\xe4\x80\x9c\xe2\x80\xa6b'
agrees_on "$file"

printf '\xff\xfeh\x00i\x00' >"$scratch/wide"
if "${across[@]}" "$scratch/wide" 2>"$scratch/message"; then exit 1; fi
grep -q 'it is UTF-16; convert it to UTF-8' "$scratch/message"
