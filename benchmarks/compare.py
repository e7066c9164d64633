"""usage: compare.py DIR FILTER [GOOGLE_BENCHMARK_OPTION...]

Runs the two benchmark programs in DIR, keeps their reports there as JSON, and prints them side by side.
"""
import json
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LEGEND = """
speed-up: Thrust's time over Tandem's.
of copy:  the bytes that the call must move, per second, as a share of those of the vendor's copy at the same size."""

failures = []


def run(program, pattern, options):
    """Maps (case, type, size) to its median microseconds and its bytes."""
    print(f"Running {program.name}", file=sys.stderr)
    command = [program, f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=0.1", *options]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0 or not result.stdout.strip():
        sys.exit(f"{program.name}: {result.stderr.strip()}")
    program.with_suffix(".json").write_text(result.stdout)

    repetitions = defaultdict(list)
    for entry in json.loads(result.stdout)["benchmarks"]:
        if entry.get("error_occurred"):
            print(f"{program.name}: {entry['name']}: {entry['error_message']}", file=sys.stderr)
            failures.append(entry["name"])
        elif entry["run_type"] == "iteration":
            repetitions[tuple(entry["name"].split("/")[:3])].append(entry)
    return {
        key: (statistics.median(entry["real_time"] for entry in entries), entries[0]["bytes"])
        for key, entries in repetitions.items()
    }


def print_table(tandem, thrust):
    print(f"{'case':<20}{'type':<6}{'size':<6}{'Tandem us':>12}{'Thrust us':>12}{'speed-up':>10}", end="")
    print(f"{'Tandem of copy':>16}{'Thrust of copy':>16}")
    cases = [case for case, _, _ in tandem]
    for key in sorted(tandem, key=lambda key: cases.index(key[0])):
        case, item_type, size = key
        if key not in thrust or ("copy", item_type, size) not in thrust:
            continue
        (ours, traffic), (theirs, _) = tandem[key], thrust[key]
        copy_time, copy_traffic = thrust["copy", item_type, size]
        at_copy_speed = copy_time * traffic / copy_traffic
        print(f"{case:<20}{item_type:<6}{size:<6}{ours:>12.1f} {theirs:>11.1f} {theirs / ours:>8.2f}x", end="")
        print(f"{at_copy_speed / ours:>16.0%}{at_copy_speed / theirs:>16.0%}")
    print(LEGEND)


folder, pattern, *options = sys.argv[1:]
tandem = run(Path(folder, "benchmark_tandem"), pattern, options)
copies = {f"^copy/{item_type}/{size}/".replace("2^", "2.") for _, item_type, size in tandem}
thrust = run(Path(folder, "benchmark_thrust"), "|".join([pattern, *copies]), options)
print_table(tandem, thrust)
sys.exit(1 if failures else 0)
