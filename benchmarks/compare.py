"""usage: compare.py DIR FILTER [GOOGLE_BENCHMARK_OPTION...]

Runs the two benchmark programs in DIR, keeps their reports there as JSON, and prints them side by side.
"""
import subprocess
import sys
from pathlib import Path

import report

HEADINGS = ["Tandem us", "Thrust us", "speed-up", "Tandem of copy", "Thrust of copy", "Tandem KiB", "Thrust KiB"]
LEGEND = """
speed-up: Thrust's time over Tandem's.
of copy:  the bytes that the call must move, per second, as a share of those of the vendor's copy at the same size.
KiB:      the most scratch that the call takes at once from a policy's allocator."""


def run(folder, library, pattern, options):
    program = Path(folder, f"benchmark_{library}")
    print(f"Running {program.name}", file=sys.stderr)
    command = [program, f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=0.1", *options]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0 or not result.stdout.strip():
        sys.exit(f"{program.name}: {result.stderr.strip()}")
    program.with_suffix(".json").write_text(result.stdout)
    return report.read(folder, library)


def print_row(case, cells):
    columns = (cell.rjust(len(heading) + 2) for cell, heading in zip(cells, HEADINGS))
    print(f"{case.name:<22}{case.items:<16}{case.size:<4}", *columns, sep="")


def print_table(tandem, thrust):
    print_row(report.Case("case", "items", "size"), HEADINGS)
    names = [case.name for case in tandem]
    for case in sorted(tandem, key=lambda case: names.index(case.name)):
        ours, theirs, copy = tandem[case], thrust.get(case), thrust.get(case._replace(name="copy"))
        if not theirs:
            continue
        at_copy_speed = copy and copy.microseconds * ours.traffic / copy.traffic
        cells = [f"{side.microseconds:.1f}" for side in (ours, theirs)]
        cells.append(f"{theirs.microseconds / ours.microseconds:.2f}x")
        cells += [f"{at_copy_speed / side.microseconds:.0%}" if copy else "-" for side in (ours, theirs)]
        cells += [f"{side.scratch / 1024:.0f}" for side in (ours, theirs)]
        print_row(case, cells)
    print(LEGEND)


def print_losses(tandem, thrust):
    speed_ups = report.speed_ups(tandem, thrust)
    slower = report.slower(speed_ups)
    print(f"\nTandem is slower (under {report.SLOWER_BELOW}x) in {len(slower)} of {len(speed_ups)} timings.")
    for case in slower:
        lost = tandem[case].microseconds - thrust[case].microseconds
        print(f"{speed_ups[case]:6.2f}x  {'/'.join(case)}, by {lost:.1f} us")


folder, pattern, *options = sys.argv[1:]
tandem, our_errors = run(folder, "tandem", pattern, options)
copies = {f"^copy/{case.items}/{case.size}/".replace("2^", "2.") for case in tandem}
thrust, their_errors = run(folder, "thrust", "|".join([pattern, *copies]), options)
print_table(tandem, thrust)
print_losses(tandem, thrust)
sys.exit("\n".join(our_errors + their_errors) or None)
