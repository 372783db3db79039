"""Time every public function and command on one core, cold and warm, beside its fastest peer.

python benchmarks/timings.py [--stars 1 1000 100000] [--points 30 1000 1000000] [--seconds 20]

All times are processor seconds. A size that would take longer than `--seconds` is timed on the
`timed_on` stars that fit, and the cost per star is scaled up; peers likewise, in `peer_timed_on`.
Cold is a new process with nothing compiled, imports included, on the case's smallest input.
"""

import pickle
import sys
import tempfile
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import RESULTS, core_seconds, save
from shell import run_command, run_python
from timing_cases import CASES, Case, Inputs

from varstar_imb.crts import load_crts
from varstar_imb.curves import LightCurves
from varstar_imb.threads import single_threaded

_COLD = """
import pickle, sys
sys.path.insert(0, sys.argv[1])
from timing_cases import CASES
from varstar_imb.threads import single_threaded
with single_threaded():
    CASES[sys.argv[2]].ours(pickle.load(open(sys.argv[3], "rb")))()
"""
crts = cache(load_crts)


def survey_of(n: int) -> LightCurves:
    """`n` CRTS stars at random. Repeats are shifted a little, so that no cache knows them."""
    stars = crts()[np.resize(np.random.default_rng(0).permutation(len(crts())), n)]
    stars.mag += np.repeat(np.arange(n) // len(crts()), stars.counts) * 1e-3
    return stars.assign(id=np.arange(n).astype(str))


def one_curve(points: int) -> LightCurves:
    """A simulated pulsating star, seen at random times over eight years as in CRTS."""
    rng = np.random.default_rng(0)
    time, error = 54000 + rng.uniform(0, 2900, points), np.full(points, 0.03)
    angle = 2 * np.pi * time / 0.57
    mag = rng.normal(15 + 0.3 * np.sin(angle) + 0.12 * np.sin(2 * angle), error)
    return LightCurves.from_points(time, mag, error).assign(period=0.57, label="RRab")


def warm(make: Callable[[Inputs], Any], inputs: Inputs) -> float:
    if isinstance(call := make(inputs), list):
        return run_command(*call, "--jobs", 1).core_seconds
    first = core_seconds(call, repeats=1)
    return first if first > 1 else core_seconds(call, repeats=3 if first > 0.05 else 9)


def cold(name: str, inputs: Inputs) -> float:
    call = CASES[name].ours(inputs)
    with tempfile.TemporaryDirectory() as empty:
        if isinstance(call, list):
            return run_command(*call, "--jobs", 1, NUMBA_CACHE_DIR=empty).core_seconds
        (saved := inputs.folder / "inputs.pickle").write_bytes(pickle.dumps(inputs))
        return run_python(
            "-c", _COLD, Path(__file__).parent, name, saved, NUMBA_CACHE_DIR=empty
        ).core_seconds


def by_stars(
    make: Callable[[Inputs], Any],
    sizes: list[int],
    limit: float,
    inputs: Callable[[int], Inputs],
    fewest: int = 1000,  # stars to time, however slow they are
) -> Iterator[tuple[float, int]]:
    """For each size, its seconds and the stars that it was timed on."""
    timed = {sizes[0]: warm(make, inputs(sizes[0]))}
    if timed[sizes[0]] < 4 * limit:  # again, now that everything is imported and compiled
        timed[sizes[0]] = warm(make, inputs(sizes[0]))
    for size in sizes:
        while (n := max(timed)) < size:
            below = timed[sorted(timed)[-2]] if len(timed) > 1 else 0
            slow = n >= fewest and timed[n] + 10 * (timed[n] - below) > limit
            if slow and len(timed) > 1:
                break
            larger = min(size, 2 * n if slow else 10 * n)
            timed[larger] = warm(make, inputs(larger))
        (a, at_a), (b, at_b) = sorted(timed.items())[-2:][0], max(timed.items())
        yield timed.get(size) or at_b + (size - b) * max(at_b - at_a, 0) / (b - a), min(size, b)


def time_case(
    name: str, case: Case, args: Namespace, inputs: Callable[..., Inputs]
) -> pd.DataFrame:
    sizes = [n for n in sorted(args.stars) if n >= case.least] or [case.least]
    sizes = sizes if case.grows else [case.least]
    table = pd.DataFrame({"what": name, "stars": sizes, "points": None})
    table[["warm", "timed_on"]] = list(by_stars(case.ours, sizes, args.seconds, inputs))
    if case.theirs:
        # A peer gets longer, so that a close race is timed on the same stars.
        peer = by_stars(case.theirs, sizes, 3 * args.seconds, inputs, fewest=100)
        table[["peer_warm", "peer_timed_on"]] = list(peer)
    if not args.no_cold:
        table.loc[0, "cold"] = cold(name, inputs(sizes[0]))
    for points in args.points if case.grows and case.least == 1 else []:
        row = {"what": name, "stars": 1, "points": points, "timed_on": 1}
        row["warm"] = warm(case.ours, inputs(1, points))
        if case.theirs and points <= case.peer_points:
            row |= {"peer_warm": warm(case.theirs, inputs(1, points)), "peer_timed_on": 1}
        table = pd.concat([table, pd.DataFrame([row])], ignore_index=True)
    return table.assign(peer=case.peer)


def record(table: pd.DataFrame, args: Namespace) -> None:
    """Save the table. Rows from `--only` replace those of a saved run with the same options."""
    sizes = ["--stars", *args.stars, "--points", *args.points, "--seconds", f"{args.seconds:g}"]
    words = ["python benchmarks/timings.py", *sizes, *["--no-cold"] * args.no_cold]
    command, path = " ".join(map(str, words)), RESULTS / "timings.csv"
    if args.only:
        if not path.exists() or not path.read_text().startswith(f"# {command}\n"):
            print(table.to_string(index=False))
            return
        saved = pd.read_csv(path, comment="#")
        table = pd.concat([saved[~saved["what"].isin(args.only)], table])
        table = table.sort_values("what", key=lambda x: x.map(list(CASES).index), kind="stable")
    counts = dict.fromkeys(["points", "timed_on", "peer_timed_on"], "Int64")
    save(table.astype(counts), "timings", command)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--stars", type=int, nargs="+", default=[1, 1000, 100_000])
    parser.add_argument("--points", type=int, nargs="*", default=[30, 1000, 1_000_000])
    parser.add_argument("--seconds", type=float, default=20, help="the longest single timing")
    parser.add_argument("--no-cold", action="store_true")
    parser.add_argument("--only", nargs="+", choices=CASES, help="time only these again")
    args, tables = parser.parse_args(), []
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, single_threaded():

        @cache
        def inputs(stars: int, points: int = 0) -> Inputs:
            curves = one_curve(points) if points else survey_of(stars)
            return Inputs(curves, Path(folder, f"{stars}_{points}"))

        for name in args.only or CASES:
            tables.append(time_case(name, CASES[name], args, inputs))
            print(tables[-1].to_string(index=False, header=False), file=sys.stderr)
    columns = ["what", "stars", "points", "cold", "warm", "timed_on", "peer", "peer_warm"]
    table = pd.concat(tables).reindex(columns=[*columns, "peer_timed_on"])
    table["speedup"] = table["peer_warm"] / table["warm"]
    record(table, args)


if __name__ == "__main__":
    main()
