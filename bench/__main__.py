"""Runs every benchmark, or those named, and prints the table of docs/benchmarks.md."""

import importlib
import os
import pkgutil
import sys

import bench
import tickfolk
from bench.measure import Row

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "s":
        factor, unit = next(
            ((f, u) for f, u in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if value * f >= 1), (1e9, "ns")
        )
        value *= factor
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def line(row: Row) -> str:
    times = "\N{MULTIPLICATION SIGN}"
    bar = f"{row.at_least:.3g}{times}" if row.at_least else amount(row.at_most, row.unit)
    cells = (
        row.work,
        amount(row.ours, row.unit),
        row.peer,
        amount(row.theirs, row.unit),
        amount(row.ratio, "").strip() + times * (row.ratio is not None),
        bar + {None: "", True: " met", False: " MISSED"}[row.met],
    )
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    if not tickfolk.COMPILED:
        sys.exit("The kernels are not compiled. Run `make kernels`.")
    known = [m.name for m in pkgutil.iter_modules(bench.__path__) if m.name not in ("__main__", "measure")]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Use: {', '.join(known)}.")
    tickfolk.set_threads(1)
    print("| work | tickfolk | peer | its cost | ratio | bar |\n|---|---|---|---|---|---|")
    for name in names or known:
        rows = importlib.import_module(f"bench.{name}").run()
        print(
            "\n".join(map(line, rows)) or f"| {name}: needs sample files; set TICKFOLK_TEST_DATA |",
            flush=True,
        )


main(sys.argv[1:])
