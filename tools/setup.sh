# shellcheck shell=bash
# Chooses a preset for this machine, and supplies what it needs. Source this file from bash.
#
# Only Debian gets packages installed and fetched. Elsewhere CMake uses what is installed or in .deps/, or else
# downloads it.

# shellcheck source=tools/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

PATH=$PATH:/usr/local/cuda/bin:/opt/rocm/bin

has() { command -v "$1" >/dev/null; }
has_nvidia_gpu() { [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]]; }
has_amd_gpu() { [[ -e /dev/kfd ]]; }
is_debian() { grep -qsx ID=debian /etc/os-release; }

# Prints the comment at the top of the calling script, and stops.
usage() {
  sed -n '2,/^[^#]/ { /shellcheck/d; s/^# \?//p }' "$0" >&2
  exit 2
}

# Prints the preset for the GPU if there is one, else for the CPU.
default_preset() {
  if has_nvidia_gpu && has nvcc; then
    echo cuda
  elif has_amd_gpu && has hipcc; then
    echo hip
  else
    has_nvidia_gpu && echo "To use the NVIDIA GPU, install the CUDA Toolkit." >&2
    has_amd_gpu && echo "To use the AMD GPU, install hipcc and rocPRIM." >&2
    echo host
  fi
}

# provide catch2|benchmark|rocprim...: puts dependencies in .deps/, in forms that other machines can use too.
provide() {
  is_debian || return 0
  local name
  for name; do
    case $name in
      catch2) debian_unpack "$tandem_root/.deps/catch2" bookworm-backports libcatch2-dev ;;
      benchmark) debian_source "$tandem_root/.deps/benchmark" bookworm benchmark ;;
      rocprim) debian_unpack "$tandem_root/.deps/rocprim" bookworm librocprim-dev ;;
    esac
  done
}

# provide_rocm 6.4|7.2: unpacks that ROCm's rocPRIM, HIP headers and device libraries as build/rocm-X.Y, and prints
# rocPRIM's version. The Debian suites that have them move on, so this returns 77 if none has that ROCm any more.
provide_rocm() {
  local dir=$tandem_root/build/rocm-$1 wanted llvm suites suite found
  case $1 in
    6.4) wanted=3.4 llvm=21 suites=(forky) ;;
    7.2) wanted=4.2 llvm=22 suites=(experimental unstable) ;;
    *) echo "There is no recipe for ROCm $1; choose 6.4 or 7.2." >&2 && return 2 ;;
  esac
  for suite in "${suites[@]}"; do
    # A mirror that does not answer is a failure. A suite that lacks a package has moved on.
    [[ -d $dir ]] || debian_apt deb "$suite" check || return 1
    debian_unpack "$dir" "$suite" librocprim-dev libamdhip64-dev "rocm-device-libs-$llvm" || continue
    found=$(awk '$2 ~ /^ROCPRIM_VERSION_(MAJOR|MINOR|PATCH)$/ { print $3 }' \
      "$dir/usr/include/rocprim/rocprim_version.hpp" | paste -sd .)
    if [[ $found == "$wanted".* ]]; then
      echo "ROCm $1: rocPRIM $found" >&2
      return 0
    fi
    echo "Found rocPRIM $found, where ROCm $1 has $wanted." >&2
    rm -rf "$dir"
  done
  echo "SKIPPED: ROCm $1 is not in Debian's ${suites[*]}. Update provide_rocm in tools/setup.sh." >&2
  return 77
}

# need COMMAND PACKAGE: makes sure that a command exists.
need() {
  has "$1" && return
  is_debian && debian_install "$2" && return
  echo "This needs $1. Install it, then try again." >&2
  exit 1
}

# configure PRESET DIR [CMAKE_ARGUMENT...]: says where the code will run, and prepares the build folder DIR.
configure() {
  local preset=$1 dir=$2 device options=()
  need g++ g++
  need cmake cmake
  need ninja ninja-build
  case $preset in
    mpich) is_debian && debian_install libmpich-dev mpich ;;
    *mpi) need mpicxx libopenmpi-dev ;;
  esac
  case ${preset%-mpi} in
    cuda | hip-on-cuda*)
      if has_nvidia_gpu; then
        device="the GPU, $(nvidia-smi --query-gpu=name --format=csv,noheader --id=0)"
        export CUDAARCHS=${CUDAARCHS:-native}
      else
        export CUDAARCHS=${CUDAARCHS:-90}
      fi
      ;;
    hip)
      is_debian && ! has hipcc && [[ ! ${ROCM_PATH-} ]] && debian_install hipcc librocprim-dev
      if has_amd_gpu; then device="the AMD GPU"; else local GPU_TARGETS=${GPU_TARGETS:-gfx90a}; fi
      options=(-DGPU_TARGETS="${GPU_TARGETS-}")
      ;;
    hip-sim*)
      is_debian && debian_install libboost-context-dev
      is_debian && [[ $preset == *-rocm* ]] && debian_install clang-22 libclang-rt-22-dev python3
      device="a GPU simulated on the CPU"
      ;;
    host-clang*)
      is_debian && debian_install clang libomp-dev
      device="the CPU"
      ;;
    host* | mpi | mpich) device="the CPU" ;;
    *)
      echo "There is no preset '$preset'." >&2
      cmake -S "$tandem_root" --list-presets >&2
      exit 2
      ;;
  esac
  case $preset in
    hip-*-rocm*) provide_rocm "${preset##*-rocm}" || exit ;;
    hip-mpi) ;;
    hip-*) provide rocprim ;;
  esac
  has ccache && export CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache

  echo "Preset $preset: ${device:+running on }${device:-its GPU is absent, so code compiles but cannot run}." >&2
  mkdir -p "$dir"
  cmake -S "$tandem_root" --preset "$preset" -B "$dir" "${options[@]}" "${@:3}" >"$dir/configure.log" 2>&1 || {
    cat "$dir/configure.log" >&2
    exit 1
  }
}

# build DIR [TARGET...]: builds all that it can, with one job for each core.
build() {
  ninja -C "$1" -k 0 -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}" 2>&1 | tee "$1/build.log" >&2
  return "${PIPESTATUS[0]}"
}
