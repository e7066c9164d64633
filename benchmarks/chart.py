"""usage: chart.py DIR ITEMS OUTPUT.svg

Draws the speed-ups for one kind of items, such as u32, from the reports that compare.py left in DIR.
"""
import sys

import matplotlib.pyplot as plt

import report

folder, items, output = sys.argv[1:]
(tandem, _), (thrust, _) = report.read(folder, "tandem"), report.read(folder, "thrust")
speed_ups = {
    case: thrust[case].microseconds / ours.microseconds
    for case, ours in tandem.items()
    if case.items == items and case in thrust
}
if not speed_ups:
    sys.exit(f"The reports in {folder} have no case with {items} items.")

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tandem"})
figure, axes = plt.subplots(figsize=(8, 8), layout="constrained")
for size in dict.fromkeys(case.size for case in speed_ups):
    cases = [case for case in speed_ups if case.size == size]
    axes.scatter([speed_ups[case] for case in cases], [case.name for case in cases], label=f"{size} items")
axes.axvline(1, color="black", linewidth=0.8)
axes.set_xscale("log", base=2)
axes.xaxis.set_major_formatter("{x:g}x")
axes.set_xlabel(f"Thrust's time over Tandem's, on {items} items")
axes.invert_yaxis()
axes.grid(alpha=0.3)
axes.legend()
figure.savefig(output, metadata={"Date": None, "Creator": None})
