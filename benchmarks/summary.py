"""usage: summary.py DIR

Prints the few ratios of the last run in DIR that a bug report needs.
"""

import statistics
import sys
from collections import defaultdict

import report

MOST_LISTED = 5


def summarise(folder: str) -> None:
    (tandem, our_errors), (thrust, their_errors) = (report.read(folder, side) for side in ("tandem", "thrust"))
    speed_ups = report.speed_ups(tandem, thrust)
    by_size = defaultdict(list)
    for case, ratio in speed_ups.items():
        by_size[case.size].append(ratio)
    for size, ratios in sorted(by_size.items()):
        mean = statistics.geometric_mean(ratios)
        print(f"Speed-up at {size}: {mean:.2f}x, the geometric mean of {len(ratios)} from", end=" ")
        print(f"{min(ratios):.2f}x to {max(ratios):.2f}x")

    slower, errors = report.slower(speed_ups), our_errors + their_errors
    for case in slower[:MOST_LISTED]:
        print(f"Slower: {speed_ups[case]:.2f}x {'/'.join(case)}")
    for error in errors[:MOST_LISTED]:
        print(f"Failed: {error}")
    print(f"Timings: {len(speed_ups)} compared, {len(slower)} slower, {len(errors)} failed")


summarise(sys.argv[1])
