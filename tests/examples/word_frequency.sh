#!/usr/bin/env bash
# usage: word_frequency.sh PROGRAM [FILE...]
#
# Compares the example with the standard text tools, on awkward texts and on any FILE given.
set -euo pipefail
export LC_ALL=C
program=$1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

agrees_on() {
  tr -c 'A-Za-z0-9\200-\377' '\n' <"$1" | tr '[:upper:]' '[:lower:]' | sed '/^$/d' | sort >"$scratch/words"
  uniq -c "$scratch/words" | sort -s -k1,1nr >"$scratch/counts"
  {
    echo "$(wc -l <"$scratch/words") words, $(wc -l <"$scratch/counts") distinct"
    awk 'NR <= 10 { printf "%10d  %s\n", $1, $2 }' "$scratch/counts"
  } >"$scratch/expected"
  "$program" "$1" | diff -u "$scratch/expected" -
}

agrees_on_text() {
  printf '%b' "$1" >"$scratch/text"
  agrees_on "$scratch/text"
}

refuses() {
  local status=0
  "$program" "$1" 2>"$scratch/message" || status=$?
  echo "$status word_frequency: cannot read $1: $2" | diff -u - <(echo "$status $(<"$scratch/message")")
  ((status == 1))
}

long=$(printf 'a%.0s' {1..300})
agrees_on_text 'The cat, the DOG; tHe end\n'
agrees_on_text ''
agrees_on_text ' ...\n\n'
agrees_on_text 'x'
agrees_on_text 'l k j i h g f e d c b a z z'
agrees_on_text 'abcdefgh abcdefg abcdefghi abcdefghj abcdefgh abcdefghi'
agrees_on_text "${long}c ${long}b $long ${long}c"
agrees_on_text 'caf\303\251 cafe\0caf\303\251\r\n\377 zoo'
agrees_on_text "$(seq 1 7 40000 | cut -c1-3)"
for file in "${@:2}"; do agrees_on "$file"; done

refuses "$scratch/absent" 'No such file or directory'
refuses "$scratch" 'Is a directory'
