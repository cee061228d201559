"""python -m ports [NAME...]: Linux, and the named ports or else all."""

import sys
import time

from ports import workshop
from ports.arm64 import Arm64
from ports.port import Port
from ports.report import Outcome, report
from ports.webassembly import WebAssembly
from ports.windows import Windows, WindowsWithOldNumpy

OTHERS = {port.name: port for port in (Arm64, WebAssembly, WindowsWithOldNumpy, Windows)}


def attempt(port: Port) -> Outcome:
    outcome, start = Outcome(port.name), time.monotonic()

    def say(words: str) -> None:
        print(f"{port.name}, {time.monotonic() - start:.0f} s: {words}", file=sys.stderr)

    try:
        say("building")
        say(f"running {port.prepare().name}")
        with port.running():
            outcome.results = port.results()
            say("testing")
            outcome.tests = port.test()
        say("done")
    except workshop.Failure as failure:
        outcome.failure = str(failure)
        say("failed")
    return outcome


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in OTHERS]:
        print(f"There is no port {unknown[0]!r}. Choose from {', '.join(OTHERS)}.", file=sys.stderr)
        return 2
    workshop.HOME.mkdir(parents=True, exist_ok=True)
    (workshop.HOME / "failures.log").unlink(missing_ok=True)
    workshop.copy_checkout()
    text, agree = report([attempt(port()) for port in (Port, *(OTHERS[name] for name in names or OTHERS))])
    print(text)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
