"""Reads the JSON reports of the two benchmark programs."""
import json
import statistics
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

# A speed-up from here to 1 counts as a tie.
SLOWER_BELOW = 0.95


class Case(NamedTuple):
    name: str
    items: str
    size: str


class Figures(NamedTuple):
    microseconds: float
    traffic: float
    scratch: float


def read(folder: str, library: str) -> tuple[dict[Case, Figures], list[str]]:
    """The figures of the cases that ran, with the median time of their repetitions, and the others' errors."""
    repetitions, errors = defaultdict(list), []
    for entry in json.loads(Path(folder, f"benchmark_{library}.json").read_text())["benchmarks"]:
        if entry.get("error_occurred"):
            errors.append(f"{library}: {entry['name']}: {entry['error_message']}")
        elif entry["run_type"] == "iteration":
            repetitions[Case(*entry["name"].split("/")[:3])].append(entry)
    figures = {
        case: Figures(statistics.median(run["real_time"] for run in runs), runs[0]["bytes"], runs[0]["scratch"])
        for case, runs in repetitions.items()
    }
    return figures, errors


def speed_ups(tandem: dict[Case, Figures], thrust: dict[Case, Figures]) -> dict[Case, float]:
    """Thrust's time over Tandem's, for the cases that both ran."""
    return {case: thrust[case].microseconds / ours.microseconds for case, ours in tandem.items() if case in thrust}


def slower(ratios: dict[Case, float]) -> list[Case]:
    """The cases in which Tandem is slower, the worst first."""
    return sorted((case for case in ratios if ratios[case] < SLOWER_BELOW), key=ratios.__getitem__)
