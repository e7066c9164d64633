# shellcheck shell=bash
# Fetches Debian packages from the mirror that apt already uses. Source this file from bash.

tandem_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# debian_install PACKAGE...: installs those of the packages that the system lacks.
debian_install() {
  local missing=() as_root=() package
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# debian_apt deb|deb-src SUITE ARGUMENT...: runs apt-get on one suite, with a state of its own, so
# that the system's sources stay as they are.
debian_apt() {
  local state=$tandem_root/build/apt/$1-$2 mirror
  local options=(-qq -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$state"
    -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$state/lists" -o Dir::State::status=/dev/null)
  # shellcheck disable=SC2016 # apt expands $(REPO_URI).
  mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk -v suite="$(. /etc/os-release && echo "$VERSION_CODENAME")" '$1 == suite && !seen++ { print $2 }')
  mkdir -p "$state/lists/partial"
  echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" \
    >"$state/sources.list"
  apt-get "${options[@]}" --error-on=any update && apt-get "${options[@]}" "${@:3}"
}

# debian_unpack DIR SUITE PACKAGE...: unpacks binary packages as DIR, unless DIR exists.
debian_unpack() (
  [[ -d $1 ]] && exit
  echo "Fetching ${*:3} from Debian $2" >&2
  debian_enter_scratch "$1" && debian_apt deb "$2" download "${@:3}" || exit
  for package in *.deb; do dpkg -x "$package" tree || exit; done
  mv tree "$destination"
)

# debian_source DIR SUITE PACKAGE: unpacks a source package's upstream tree as DIR, unless DIR exists.
debian_source() (
  [[ -d $1 ]] && exit
  echo "Fetching the source of $3 from Debian $2" >&2
  debian_enter_scratch "$1" && debian_apt deb-src "$2" source --download-only "$3" >/dev/null &&
    mkdir tree && tar -xf ./*.orig.tar.?z -C tree --strip-components=1 && mv tree "$destination"
)

# Work happens beside the destination, so that an interrupted fetch never looks finished.
debian_enter_scratch() {
  destination=$(realpath -m "$1")
  mkdir -p "$(dirname "$destination")" && scratch=$(mktemp -d "$destination.XXXXXX") || return
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch" || return
}
