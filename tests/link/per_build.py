"""usage: per_build.py A.o B.o

Fails if two unoptimised builds of one file, with a section for each function, both define a function of Tandem's that
calls different things in each. The linker would keep only one of the two.
"""

import re
import subprocess
import sys


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def callees(path):
    """The symbols that each shared function of Tandem's refers to."""
    weak = set(re.findall(r" W (_ZZ?N[KVRO]*6tandem\S+)", output("nm", path)))
    sections = re.findall(r"RECORDS FOR \[\.text\.(\S+)\]:\n((?:.+\n)*)", output("objdump", "--reloc", path))
    return {name: set(re.findall(r" ([A-Za-z_]\w*)[-+]0x", records)) for name, records in sections if name in weak}


first, second = map(callees, sys.argv[1:])
shared = first.keys() & second.keys()
# Two functions call another form of a runtime function, but never for the default stream. Any code, the standard
# library's too, may read a device_reference, and either default stream waits for the other.
harmless = re.compile(r"find_in_driver|is_named_stream_capturing|9referenceI.*EcvT?\w*B\d+build_|_Unwind_Resume")
differences = {name: [each for each in first[name] ^ second[name] if not harmless.search(each)] for name in shared}
mixed = sorted(name for name in shared if differences[name] and not harmless.search(name))
for name in mixed:
    print(output("c++filt", name), "  calls", output("c++filt", min(differences[name])))
print(f"{len(shared)} functions have one name in both builds, and {len(first) - len(shared)} do not")
sys.exit(bool(mixed) or not shared or len(shared) == len(first))
