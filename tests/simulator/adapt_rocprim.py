"""usage: adapt_rocprim.py FROM TO

Copies rocPRIM's headers, and rewrites the two things that a CPU's compiler cannot take: launches that are not plain
calls of hipLaunchKernelGGL, and the assembly for 128-bit atomics.
"""

import re
import sys
from pathlib import Path

REWRITES = [
    (r"([\w:]+(?:<[^;{}]*?>)?)[\s\\]*<<<([^;]*?)>>>\(", r"hipLaunchKernelGGL(HIP_KERNEL_NAME(\1), \2, "),
    # This one names a member, which the simulator's macro would read only when the kernel runs.
    (r"hipLaunchKernelGGL\(HIP_KERNEL_NAME\(kernel\),", "::hip_simulator::detail::launch(kernel,"),
    (r'asm volatile\(inst .*"=v"\(result\).*', "result = ::hip_simulator::detail::load_wide(ptr)"),
    (r'asm volatile\(inst .*"v"\(value\).*', "::hip_simulator::detail::store_wide(ptr, value)"),
]


def adapt(source: Path, target: Path) -> None:
    for header in source.rglob("*.hpp"):
        text = header.read_text(encoding="utf-8")
        for pattern, replacement in REWRITES:
            text = re.sub(pattern, replacement, text)
        copy = target / header.relative_to(source)
        # An untouched file needs no rebuild.
        if not copy.exists() or copy.read_text(encoding="utf-8") != text:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    adapt(Path(sys.argv[1]), Path(sys.argv[2]))
