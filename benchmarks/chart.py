"""usage: chart.py DIR ITEMS OUTPUT.svg

Draws the speed-ups for some kinds of items, such as u32,awkward, from the reports that compare.py left in DIR.
"""
import sys

import matplotlib.pyplot as plt

import report

folder, items, output = sys.argv[1:]
(tandem, _), (thrust, _) = report.read(folder, "tandem"), report.read(folder, "thrust")
kinds = items.split(",")
speed_ups = {case: ratio for case, ratio in report.speed_ups(tandem, thrust).items() if case.items in kinds}
if not speed_ups:
    sys.exit(f"The reports in {folder} have no case with {items} items.")

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tandem"})
figure, axes = plt.subplots(figsize=(8, 9), layout="constrained")
names = {case: case.name if case.items == kinds[0] else f"{case.name} ({case.items})" for case in speed_ups}
rows = list(dict.fromkeys(names.values()))
for size in dict.fromkeys(case.size for case in speed_ups):
    cases = [case for case in speed_ups if case.size == size]
    axes.scatter([speed_ups[case] for case in cases], [rows.index(names[case]) for case in cases], label=f"{size} items")
axes.axvline(1, color="black", linewidth=0.8)
axes.set_xscale("log", base=2)
# A factor of two looks the same on either side of 1x, and the losing side shows even if it is empty.
axes.set_xlim(min(0.5, *speed_ups.values()) / 1.2, max(2, *speed_ups.values()) * 1.2)
axes.axvspan(axes.get_xlim()[0], 1, color="tab:red", alpha=0.08, linewidth=0)
axes.set_title("Tandem is slower", loc="left", color="tab:red")
axes.set_title("Tandem is faster", loc="right")
axes.xaxis.set_major_formatter("{x:.3g}x")
axes.set_xlabel(f"Thrust's time over Tandem's, on {kinds[0]} items unless noted")
axes.set_yticks(range(len(rows)), rows)
losers = {names[case] for case in report.slower(speed_ups)}
for label in axes.get_yticklabels():
    label.set_color("tab:red" if label.get_text() in losers else "black")
axes.set_ylim(len(rows), -1)
axes.grid(alpha=0.3)
figure.legend(loc="outside lower center", ncols=5)
figure.savefig(output, metadata={"Date": None, "Creator": None})
