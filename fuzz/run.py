"""Fuzzes tickfolk's readers with atheris, one after another. See docs/limits.md.

Only TickfolkError may come out of a reader. The first input to cause each other fault is kept, with its traceback.
"""

import argparse
import importlib
import os
import pkgutil
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["tickfolk.formats"], enable_loader_override=False):
    from hardening.damage import damaged, with_right_checksums
    from hardening.targets import TARGETS

    from tickfolk import TickfolkError, formats

    for module in pkgutil.walk_packages(
        formats.__path__, "tickfolk.formats."
    ):  # some are imported on first use
        importlib.import_module(module.name)

MEMORY_BYTES = 4 << 30
SECONDS_AN_INPUT = 3  # of processor time
SECONDS_IN_A_KERNEL = 20  # which no signal interrupts, so libFuzzer ends the run


class TooSlow(BaseException):
    pass


def too_slow(*_):
    raise TooSlow


def mutate(data, most, seed):
    dice = random.Random(seed)
    changed = damaged(data, dice) if dice.random() < 0.7 else atheris.Mutate(data, most)
    return (with_right_checksums(changed) if dice.random() < 0.9 else changed)[:most]


def fuzz(name, seconds, out, folder):
    """Ends the process when the time is up."""
    target, corpus = TARGETS[name], out / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(target.prepare(folder)):
        (corpus / f"sound-{number}").write_bytes(data)
    faults, runs, start = set(), 0, time.monotonic()

    def one(data):
        nonlocal runs
        runs += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_INPUT)
            target.read(folder, data)
        except TickfolkError:
            pass
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if "tickfolk" in frame.filename] or frames
            fault = f"{name}-{type(error).__name__}-{Path(last[-1].filename).stem}-{last[-1].lineno}"
            if fault not in faults:
                faults.add(fault)
                (out / f"{fault}.input").write_bytes(data)
                (out / f"{fault}.txt").write_text(traceback.format_exc())
        signal.setitimer(signal.ITIMER_PROF, 0)
        if (spent := time.monotonic() - start) > seconds:
            print(f"{name}: {spent:.0f} s, {runs} runs, {len(faults)} faults", *sorted(faults), flush=True)
            os._exit(bool(faults))

    signal.signal(signal.SIGPROF, too_slow)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    os.dup2(os.open(out / f"{name}.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    flags = [f"-timeout={SECONDS_IN_A_KERNEL}", f"-artifact_prefix={out}/{name}-", "-rss_limit_mb=0"]
    atheris.Setup([sys.argv[0], str(corpus), "-max_len=131072", *flags], one, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; all if none is given")
    parser.add_argument("--seconds", type=float, default=120, help="for each target")
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="for the corpus and the faults")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)!r}")
    failed = []
    for name in options.targets or TARGETS:
        with tempfile.TemporaryDirectory() as folder:
            if not (child := os.fork()):
                fuzz(name, options.seconds, options.out, Path(folder))
            if os.waitpid(child, 0)[1]:
                failed.append(name)
    return f"Faults in {', '.join(failed)}: see {options.out}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
