"""usage: kernels.py [--allow-spills] REPORT...

Reads what a compiler says of its kernels for one target: the assembly from Clang for AMD (TARGET.s), or the output of
ptxas -v for NVIDIA (TARGET.log). Lists those that spill registers or, on AMD, leave a CU fewer than two blocks.
Fails if one of these is Tandem's own, or if Tandem has none.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

LEAST_BLOCKS = 2


class Kernel(NamedTuple):
    symbol: str
    spill: str  # Empty if there is none.
    blocks: int | None  # That a CU holds at once.

    def is_ours(self) -> bool:
        return self.symbol.startswith("_ZN6tandem") and "10run_kernel" in self.symbol

    def is_crowded(self) -> bool:
        return self.blocks is not None and self.blocks < LEAST_BLOCKS


def amd_kernels(assembly: str, target: str) -> list[Kernel]:
    lds_bytes = (160 if target == "gfx950" else 64) * 1024
    occupancy = dict(re.findall(r"\.amdhsa_kernel (\S+).*?; Occupancy: (\d+)", assembly, re.S))
    kernels = []
    for entry in assembly.partition("amdhsa.kernels:")[2].split("\n  - ")[1:]:
        field = dict(re.findall(r"^    \.(\w+): +(\S+)", entry, re.M))
        if "name" not in field:
            continue
        lanes = int(field["wavefront_size"])
        simds = 4 if lanes == 64 else 2
        wavefronts = -(-int(field["max_flat_workgroup_size"]) // lanes)
        # Older compilers leave LDS out of the occupancy.
        by_lds = lds_bytes // max(int(field["group_segment_fixed_size"]), 1)
        blocks = min(int(occupancy[field["name"]]) * simds // wavefronts, by_lds)
        spills = ((kind, field[f"{kind.lower()}_spill_count"]) for kind in ("SGPR", "VGPR"))
        spill = " and ".join(f"{count} {kind}s" for kind, count in spills if count != "0")
        kernels.append(Kernel(field["name"], spill, blocks))
    return kernels


def nvidia_kernels(log: str) -> list[Kernel]:
    found = re.findall(r"Function properties for (\S+)\n.* (\d+) bytes spill stores", log)
    return [Kernel(symbol, "" if stored == "0" else f"{stored} bytes", None) for symbol, stored in found]


def short_name(symbol: str) -> str:
    name = subprocess.run(["c++filt", "--no-params", symbol], capture_output=True, text=True, check=True).stdout
    return re.sub(r"\b(tandem|tandem_v1\w+|detail|build_\w+|gpu)::|\[abi:\w+\]", "", name.strip())[:160]


def passes(report: Path, allows_spills: bool) -> bool:
    text = report.read_text()
    kernels = amd_kernels(text, report.stem) if report.suffix == ".s" else nvidia_kernels(text)
    ours = [kernel for kernel in kernels if kernel.is_ours()]
    spilling = sum(bool(kernel.spill) for kernel in ours)
    blocks = [kernel.blocks for kernel in ours if kernel.blocks is not None]
    fewest = f", and a CU holds at least {min(blocks)} blocks of each" if blocks else ""
    print(f"{report}: {spilling} of Tandem's {len(ours)} kernels spill{fewest}")
    for kernel in kernels:
        if kernel.spill:
            print(f"  spills {kernel.spill}: {short_name(kernel.symbol)}")
        if kernel.is_ours() and kernel.is_crowded():
            print(f"  {kernel.blocks} to a CU: {short_name(kernel.symbol)}")
    return bool(ours) and not any(kernel.is_crowded() for kernel in ours) and (allows_spills or not spilling)


allows_spills = sys.argv[1] == "--allow-spills"
verdicts = [passes(Path(report), allows_spills) for report in sys.argv[1 + allows_spills :]]
sys.exit(not verdicts or not all(verdicts))
