"""usage: layers.py

Fails if a header of the library includes one from a later layer than its own, or belongs to no layer.
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# From the bottom up. A header is named as it follows `tandem/` in an include, and belongs to the longest entry that
# its name begins with. VENDOR stands for each vendor's folder.
LAYERS = [
    ["config.hpp", "system_numbers.hpp"],
    ["backends/VENDOR/values.hpp"],
    ["utility/"],
    ["random/"],
    ["execution/memory_kind.hpp"],
    ["backends/VENDOR/runtime.hpp", "backends/VENDOR/tuning.hpp"],
    ["execution/alignment.hpp"],
    ["backends/gpu/runtime/", "backends/openmp/allocations.hpp", "backends/openmp/device.hpp"],
    ["execution/runtime.hpp", "execution/stream.hpp", "execution/system.hpp"],
    ["iterator/traits.hpp"],
    ["execution/call_order.hpp"],
    ["iterator/"],
    ["container/memory_resource.hpp", "container/pointer_traits.hpp", "container/resource_allocator.hpp"],
    ["execution/"],
    ["backends/common/"],
    ["backends/sequential/"],
    ["backends/openmp/"],
    ["backends/VENDOR/"],
    ["backends/gpu/runtime/call.hpp"],
    ["backends/gpu/blocks/"],
    ["backends/gpu/primitives/"],
    ["backends/primitives/"],
    ["signature/"],
    ["checked/"],
    ["entry/"],
    ["algorithm/", "container/", "enqueue.hpp"],
    ["tandem.hpp"],
    ["dropin/"],
    ["backends/VENDOR/mpi.hpp", "mpi/", "mpi.hpp"],  # Last, so that nothing else needs MPI.
]
HEIGHTS = {entry: height for height, layer in enumerate(LAYERS) for entry in layer}

CONFIG = (ROOT / "include/tandem/config.hpp").read_text()
VENDORS = re.findall(r"#define TANDEM_VENDOR_HEADER\(file\) <tandem/backends/(\w+)/file>", CONFIG)


def entry_of(header: str) -> str | None:
    for vendor in VENDORS:
        header = header.replace(f"backends/{vendor}/", "backends/VENDOR/")
    return max(filter(header.startswith, HEIGHTS), key=len, default=None)


def included(header: str, operand: str) -> str | None:
    """The library's header that `#include operand` names in `header`, or None for one from outside."""
    if found := re.match(r"TANDEM_VENDOR_HEADER\(\s*(\S+?)\s*\)", operand):
        return f"backends/VENDOR/{found[1]}"
    if found := re.match(r'[<"]tandem/(\S+)[>"]', operand):
        return posixpath.normpath(found[1])
    if found := re.match(r'[<"](thrust/\S+)[>"]', operand):
        return f"dropin/{found[1]}"
    if found := re.match(r'"(\S+)"', operand):
        return posixpath.normpath(posixpath.join(posixpath.dirname(header), found[1]))
    # Another macro could name anything, so it is reported as being in no layer.
    return None if operand.startswith("<") else operand


def faults(header: str, text: str) -> Iterator[str]:
    own = entry_of(header)
    if own is None:
        yield f"{header}: is in no layer"
        return
    for number, line in enumerate(text.splitlines(), 1):
        directive = re.match(r"\s*#\s*include(?:_next)?\s*(.*)", line)
        target = directive and included(header, directive[1])
        if not target:
            continue
        other = entry_of(target)
        if other is None:
            yield f"{header}:{number}: includes {target}, which is in no layer"
        elif HEIGHTS[other] > HEIGHTS[own]:
            yield f"{header}:{number}: includes {target}, but {other} is a later layer than {own}"


def headers() -> Iterator[tuple[str, Path]]:
    for folder, prefix in ("include/tandem", ""), ("backends", "backends/"), ("include/dropin", "dropin/"):
        for path in sorted((ROOT / folder).rglob("*.hpp")):
            yield prefix + path.relative_to(ROOT / folder).as_posix(), path


if __name__ == "__main__":
    texts = {header: path.read_text() for header, path in headers()}
    found = [fault for header, text in texts.items() for fault in faults(header, text)]
    print(*found, f"{len(texts)} headers in {len(LAYERS)} layers: {len(found)} faults", sep="\n")
    sys.exit(bool(found))
