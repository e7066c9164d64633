#!/usr/bin/env bash
# usage: word_frequency.sh PROGRAM [FILE...]
#
# Compares the example with the standard text tools, on awkward texts and on any FILE given. Those tools
# know no punctuation beyond ASCII.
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

counts_alike() {
  printf '%b' "$1" >"$scratch/plain"
  printf '%b' "$2" >"$scratch/text"
  agrees_on "$scratch/plain"
  "$program" "$scratch/text" | diff -u "$scratch/expected" -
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

counts_alike 'the cat the' '\xef\xbb\xbfthe cat the'
counts_alike '' '\xef\xbb\xbf'
counts_alike "\"it's\" 'it' it" '\xe2\x80\x9cit\xe2\x80\x99s\xe2\x80\x9d \xe2\x80\x98it\xe2\x80\x99 \xc2\xabit\xc2\xbb'
counts_alike '10 km 10 km 10 km' '10\xc2\xa0km\xe2\x80\xaf10\xe2\x80\x94km\xe3\x80\x8010 km\xe2\x80\xa6'
# These letters end in the same bytes as separators do, and the last is cut short.
agrees_on_text 'voil\xc3\xa0 \xc2\xb5m \xe4\x80\x9cx \xf0\xa0\x80\x80 x\xe2\x80'

for text in '\xff\xfeh\x00i\x00' '\xfe\xff\x00h\x00i' 'h\x00i\x00' '\x00h\x00i'; do
  printf '%b' "$text" >"$scratch/wide"
  refuses "$scratch/wide" 'it is UTF-16; convert it to UTF-8'
done
printf '\xff\xfe\x00\x00h\x00\x00\x00' >"$scratch/wide"
refuses "$scratch/wide" 'it is UTF-32; convert it to UTF-8'
refuses "$scratch/absent" 'No such file or directory'
refuses "$scratch" 'Is a directory'
