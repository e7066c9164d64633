name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # Every stage of .ci/run but the sample, and the two pairs of compiler and standard that it leaves out.
  without-gpu:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: ${{ matrix.minutes || 60 }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Lint, command: .ci/run format python docs layers workflow tidy, cuda: true}
          - {name: GCC C++17, command: .ci/run host demo}
          - {name: GCC C++20, command: tools/test host-cxx20}
          - {name: Clang C++17, command: tools/test host-clang}
          - {name: Clang C++20, command: .ci/run clang}
          - {name: Simulator, command: .ci/run sim64 sim32}
          - {name: Simulator with ROCm 6 and 7, command: .ci/run sim-rocm6 sim-rocm7 sim-rocm-whole, minutes: 180}
          - {name: CUDA 12, command: .ci/run cuda12}
          - {name: CUDA 13, command: .ci/run nvcc cccl, cuda: true}
          - {name: ROCm, command: .ci/run hipcc rocm6 rocm7}
          - {name: Whole suite with ROCm 6, command: .ci/run compile-rocm6, minutes: 180}
          - {name: Whole suite with ROCm 7, command: .ci/run compile-rocm7, minutes: 180}
          - {name: Whole suite with nvcc, command: .ci/run compile-nvcc, cuda: true, minutes: 180}
          - {name: More targets, command: .ci/run targets, cuda: true}
          - {name: MPI, command: .ci/run mpi mpi-whole, cuda: true}
          - {name: Packages, command: .ci/run package, cuda: true}
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates curl git xz-utils
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - name: Install CUDA 13
        if: matrix.cuda
        run: |
          micromamba create --yes --prefix /opt/cuda --channel conda-forge \
            cuda-version=13.0 cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-cccl cuda-nvtx-dev libcurand-dev
          ln -s /opt/cuda/targets/x86_64-linux /usr/local/cuda
          echo /opt/cuda/bin >>"$GITHUB_PATH"
      - run: ${{ matrix.command }}

  # The same suite on real GPUs. A repository variable switches each job on, and a fork's pull request starts neither.
  nvidia:
    name: NVIDIA GPU
    if: >-
      vars.TANDEM_NVIDIA_RUNNER == 'true' &&
      (github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, linux, nvidia]
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: tools/test cuda
      - run: tools/test cuda-mpi

  amd:
    name: AMD GPU
    if: >-
      vars.TANDEM_AMD_RUNNER == 'true' &&
      (github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: [self-hosted, linux, amd]
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: tools/test hip
      - run: tools/test hip-mpi
