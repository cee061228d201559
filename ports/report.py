"""Compares each port's results with Linux's."""

from dataclasses import dataclass, field

from ports.port import Results


@dataclass
class Outcome:
    """As far as a port got."""

    name: str
    results: Results = field(default_factory=dict)
    tests: str = ""  # pytest's counts, if all passed
    failure: str = ""


def report(outcomes: list[Outcome]) -> tuple[str, bool]:
    """A table, with all that is wrong above it, and whether nothing is. The first outcome is the standard."""
    standard = outcomes[0].results
    rows, faults = [["port", *standard, "tests"]], []
    for outcome in outcomes:
        row = [outcome.name]
        for subject, cases in standard.items():
            own = outcome.results.get(subject, {})
            differing = [case for case in cases if own.get(case) != cases[case]]
            row.append(f"{len(cases) - len(differing)}/{len(cases)}" if outcome.results else "not run")
            if differing and outcome.results:
                faults.append(f"{outcome.name}: these {subject} differ: {'; '.join(differing)}")
        rows.append([*row, outcome.tests or ("FAILED" if outcome.results else "not run")])
        if outcome.failure or not (outcome.results and outcome.tests):
            faults.append(f"{outcome.name}: {outcome.failure or 'it did not run'}")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    verdict = "FAILED" if faults else f"All agree with {outcomes[0].name}."
    return "\n".join([*faults, "", *table, "", verdict]), not faults
