# shellcheck shell=bash
# The short report with which tools/test and tools/benchmark end. Source this file from bash.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

amd_cards() {
  rocminfo 2>/dev/null | awk -F ': +' '
    { sub(/ +$/, "", $2) }
    $1 == "  Name" { target = $2 }
    $1 == "  Marketing Name" { name = $2 }
    $1 == "  Device Type" && $2 == "GPU" { print name " (" target ")" }'
}

nvidia_cards() { has_nvidia_gpu && nvidia-smi --query-gpu=name,driver_version --format=csv,noheader | sed 's/, /, driver /'; }

# report_machine PRESET DIR: begins the report, with what the code in that build folder was built with and ran on.
report_machine() {
  local cards
  case ${1%-mpi} in
    hip) cards=$(amd_cards) || true ;;
    cuda | hip-on-cuda*) cards=$(nvidia_cards) || true ;;
    *) cards="none used" ;;
  esac
  printf '\n%s\n' "---- Report, to paste into a bug ----"
  echo "Tandem: $(git -C "$tandem_root" describe --always --dirty 2>/dev/null || echo "not from git"), preset $1"
  uniq -c <<<"${cards:-none found}" | sed -E 's/^ *1 /Card: /; s/^ *([0-9]+) /Card: \1 x /'
  echo "System: $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release), $(uname -srm)"
  sed -n 's/^-- Tandem: /Build: /p' "$2/configure.log"
}

# report_build DIR: the first error of each file that did not compile.
report_build() {
  awk '/^FAILED: / { file = $NF; if (++files <= 10) print "Did not build: " file; else file = "" }
       file && /error|undefined reference/ && !/ -o / { print "  " substr($0, 1, 200); file = "" }
       END { if (files > 10) print "Did not build: " files - 10 " more" }' "$1/build.log"
}

# report_tests DIR: CTest's counts, and where each test that failed first did so.
report_tests() {
  [[ -e $1/results.xml ]] || { echo "Tests: none ran" && return; }
  awk -F '"' -v root="$tandem_root/" '
    /<testcase / {
      ++count[$(NF - 1)]
      shown = $(NF - 1) == "fail" && count["fail"] <= 10
      if (shown) print "Failed: " $2
    }
    shown && /: FAILED:/ { print "  " (index($0, root) == 1 ? substr($0, length(root) + 1) : $0); shown = 0 }
    END { printf "Tests: %d passed, %d failed, %d did not run\n", count["run"], count["fail"], count["notrun"] }
  ' "$1/results.xml"
}
