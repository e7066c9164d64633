"""Holds the manual to the tree: its code is cut from tested files, its links resolve, and it names every algorithm."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CODE_BLOCK = re.compile(r"^ *```(\S*)\n(.*?)^ *```", re.M | re.S)


def texts(folder, *patterns):
    return [path.read_text() for pattern in patterns for path in (ROOT / folder).rglob(pattern)]


def unindented(text):
    return "\n" + "".join(line.strip() + "\n" for line in text.splitlines())


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def untested_code():
    patterns = "*.cpp", "*.cu", "*.hpp", "CMakeLists.txt"
    sources = [unindented(text) for folder in ("examples", "include", "tests") for text in texts(folder, *patterns)]
    for page in PAGES:
        for language, code in CODE_BLOCK.findall(page.read_text()):
            if language not in ("sh", "text") and not any(unindented(code) in source for source in sources):
                yield f"{page.name}: no file of examples/, include/ or tests/ holds this block:\n{code}"


def broken_links():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.name}: the link {link} leads nowhere"


def missing_algorithms(marker, text):
    headers = "\n".join(texts("include/tandem/algorithm", "*.hpp"))
    declared = {name for name, rest in re.findall(r"^TANDEM_(?:QUALIFIED_)?ALGORITHM\((\w+)(.*?)->", headers, re.M | re.S) if marker in rest}
    if not declared:
        yield f"found no algorithm with {marker!r}"
    for name in sorted(declared - set(re.findall(r"`(\w+)[`(]", text))):
        yield f"reference.md lacks {name} {marker}"


waiting, _, never_waiting = (ROOT / "docs/reference.md").read_text().partition("## Calls that never wait")
faults = [
    *untested_code(),
    *broken_links(),
    *missing_algorithms("", waiting),
    *missing_algorithms("TANDEM_ANSWER", never_waiting),
]
print(*faults, f"{len(PAGES)} pages, {len(faults)} faults", sep="\n")
sys.exit(bool(faults))
