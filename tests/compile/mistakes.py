"""usage: mistakes.py COMPILER [OPTION...]

Makes each kind of mistake in each form of each algorithm, all in one file. Each must give one error, which names the
algorithm and the argument.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

ALGORITHMS = Path(__file__).resolve().parents[2] / "include/tandem/algorithm"
DECLARATION = re.compile(r"^TANDEM_(?:QUALIFIED_)?ALGORITHM\((\w+),(.*?)\)\s*->", re.M | re.S)
PARAMETER = re.compile(r"TANDEM_ANSWER|\((\w+), (?:&&, )?(\w+)(?:\)|, (\w+)(?:\([^)]*\))?(,)?)")
FUNCTIONS = {"function", "selector", "rejector", "bisector", "comparator", "equality", "combiner"}
VALUES = {"value", "count", "initial", "matched", "sought", "sought_past"}
READ_ONLY = {"input", "values", "stencil", "map", "source", "second", "sorted", "sorted_second", "visited", "ranked"}
SEGMENTS = {"segments": "tandem::by_head_flags(items)", "offsets": "tandem::by_offsets(items, items)"}
OPERATORS = {"comparator", "equality", "matched", "combiner"}
PROLOGUE = """
#include <tandem/tandem.hpp>
struct bare { bare(int = 0); };
struct any_function { template <class... Args> int operator()(Args...) const; };
struct takes_text { bool operator()(const char*) const; };
void mistakes(int* items, const int* constants, bare* bares) {
"""


class Parameter:
    def __init__(self, match):
        self.name = match[2] or "answer"
        self.role = match[3] or ("end" if match[2] else "answer")
        self.is_optional = bool(match[4])
        self.is_range = self.role not in FUNCTIONS | VALUES | set(SEGMENTS)

    def right(self, iterator="items"):
        if self.role in SEGMENTS:
            return SEGMENTS[self.role]
        return iterator if self.is_range else "any_function{}" if self.role in FUNCTIONS else "1"


def forms():
    for header in sorted(ALGORITHMS.glob("*.hpp")):
        for name, text in DECLARATION.findall(header.read_text()):
            parameters = [Parameter(match) for match in PARAMETER.finditer(" ".join(text.split()))]
            if "TANDEM_NO_ANSWER" in text:
                continue  # A mistake in it reads as one in the form beside it.
            yield name, [p for p in parameters if p.role != "answer"]
            if any(p.role == "answer" for p in parameters):
                yield "enqueue::" + name, parameters


def mistakes(parameters, is_shortest):
    """Yields wrong argument lists, each with what its message must say."""
    required = [p for p in parameters if not p.is_optional]
    if is_shortest and required[-1].role != "answer":
        yield [p.right() for p in required[:-1]], f"the argument '{required[-1].name}' is missing"
    for position, wrong in enumerate(parameters):
        given = parameters[: max(position + 1, len(required))]

        def call(argument, given=given, wrong=wrong):
            return [argument if p is wrong else p.right() for p in given]

        if wrong.role == "answer":
            yield call("any_function{}"), "'answer', for the result or count, must be an iterator"
        elif wrong.role == "end":
            yield call("constants"), f"'{wrong.name}' must be an iterator of the type of the one before it"
        elif wrong.role in SEGMENTS:
            yield call("items"), "'segments' must come from by_offsets"
        elif wrong.role == "count":
            yield call("items"), "'count' must be a number"
        elif wrong.role == "initial":
            yield call("tandem::plus<>{}"), "the argument 'init' is missing"
        elif wrong.role in FUNCTIONS:
            yield call("takes_text{}"), f"'{wrong.name}' must be a function that can take the items"
        elif wrong.is_range and position > 0 and "end" not in [p.role for p in parameters[position + 1 :][:1]]:
            yield call("1"), f"'{wrong.name}' must be an iterator"
            if wrong.role not in READ_ONLY:
                yield call("constants"), f"'{wrong.name}' must be an iterator that can write"

    applied = [p for p in parameters if p.role in OPERATORS and (p.is_optional or p.role == "matched")]
    if applied:
        arguments = ["bare{}" if p.role in VALUES - {"count"} else p.right("bares") for p in required]
        yield arguments, f"the items lack the operator <, == or + that '{applied[0].name}' needs"


calls, expected, seen = [], Counter(), set()
for name, parameters in forms():
    # A compiler reports a fault of one form only once.
    by_message = {words: arguments for arguments, words in mistakes(parameters, is_shortest=name not in seen)}
    for words, arguments in by_message.items():
        if name.startswith("enqueue::") and "'answer'" not in words:
            continue  # The other arguments are judged, and reported, as the blocking form's.
        calls.append(f"tandem::{name}({', '.join(['tandem::seq', *arguments])});")
        expected[f"tandem::{name}: {words}"] += 1
    seen.add(name)
calls.append("tandem::sort(items, items, any_function{}, 1);")
expected["tandem::sort: these arguments fit no form"] += 1
for call in (
    "sort(items, END)",
    "enqueue::reverse(items, END)",
    "enqueue::reverse_copy(tandem::seq, items, END, items)",
    "enqueue::shuffle(items, END, 1)",
    "enqueue::merge(items, END, items, items, items)",
    "enqueue::set_union(items, items, items, END, items, items)",
    "enqueue::segmented_sort(items, END, tandem::by_head_flags(items))",
):
    calls.append(f"tandem::{call.replace('END', 'tandem::up_to(items, items)')};")
    expected[f"{call.partition('(')[0].removeprefix('enqueue::')}: up_to cannot stand here"] += 1
calls.append("tandem::fill_n(items, 1);")
expected["tandem::fill_n: these arguments fit no form"] += 1

Path("mistakes.cpp").write_text(PROLOGUE + "\n".join(calls) + "\n}\n")
output = subprocess.run([*sys.argv[1:], "mistakes.cpp"], capture_output=True, text=True, check=False).stderr
errors = re.findall(r": (?:fatal )?error.*", output)
unsaid = [words for words, count in expected.items() if sum(words in error for error in errors) < count]
others = [error for error in errors if not any(words in error for words in expected)]
print(*(f"No error says: {words}" for words in unsaid), *(f"Unexpected{error}" for error in others), sep="\n")
print(f"{len(calls)} mistakes in {len(seen)} algorithms gave {len(errors)} errors")
sys.exit(bool(unsaid or others or len(errors) != len(calls) or len(seen) < 100))
