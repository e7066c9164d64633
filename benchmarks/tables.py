"""usage: tables.py DIR

Prints the tables of docs/performance.md, from the reports that compare.py left in DIR.
"""

import statistics
import sys
from collections.abc import Iterable

import report


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    for cells in (headings, ["---"] + ["--:"] * (len(headings) - 1), *rows):
        print("|", " | ".join(cells), "|")
    print()


def main(folder: str) -> None:
    (tandem, _), (thrust, _) = report.read(folder, "tandem"), report.read(folder, "thrust")
    speed_ups = report.speed_ups(tandem, thrust)
    sizes = list(dict.fromkeys(case.size for case in speed_ups))

    def timings(case: report.Case) -> list[str]:
        if case not in speed_ups:
            return ["", "", ""]
        times = [side[case].microseconds for side in (tandem, thrust)]
        mark = "**" if speed_ups[case] < report.SLOWER_BELOW else ""
        return [f"{time:,.{0 if time >= 300 else 1}f}" for time in times] + [f"{mark}{speed_ups[case]:.2f}x{mark}"]

    def mean(items: str, size: str) -> str:
        chosen = [ratio for case, ratio in speed_ups.items() if (case.items, case.size) == (items, size)]
        return f"{statistics.geometric_mean(chosen):.2f}x" if chosen else ""

    shown = ("2^20", "2^28")
    for items in ("u32", "awkward"):
        print(f"Microseconds, on `{items}`:\n")
        names = dict.fromkeys(case.name for case in speed_ups if case.items == items)
        print_table(
            ["Case"] + [heading for size in shown for heading in (f"Tandem, {size}", "Thrust", "Speed-up")],
            (
                [f"`{name}`"] + [cell for size in shown for cell in timings(report.Case(name, items, size))]
                for name in names
            ),
        )

    print("The geometric mean of the speed-ups:\n")
    kinds = dict.fromkeys(case.items for case in speed_ups)
    print_table(["Items", *sizes], ([f"`{items}`"] + [mean(items, size) for size in sizes] for items in kinds))

    slower = report.slower(speed_ups)
    print(f"Tandem is under {report.SLOWER_BELOW}x in {len(slower)} of {len(speed_ups):,} timings:\n")
    print_table(
        ["Case", "Items", "Size", "Tandem", "Thrust", "Speed-up"],
        ([f"`{case.name}`", f"`{case.items}`", case.size, *timings(case)] for case in slower),
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
