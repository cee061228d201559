"""The folder that holds the tools, and the steps that all ports share."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = Path(os.environ.get("PORTS_DIR") or ROOT / ".ports").resolve()
SOURCE = HOME / "source"  # a copy of the checkout, in which all ports compile the same generated C
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
DEPENDENCIES: list[str] = PROJECT["project"]["dependencies"]
Words = Sequence[str | Path]

_NOT_INHERITED = ("PYTHON", "TICKFOLK_PURE", "DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS", "CI")
_SHOWN_LINES = 30
_MOST_HOURS = 2  # for one step; Wine can hang


class Failure(Exception):
    """A step that could not be done."""


def environment(own: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)} | {
        **own
    }


def run(command: Words, env: Mapping[str, str] = {}, cwd: Path = HOME) -> str:
    """What it prints. Wine's Python needs pipes for its output, and no input."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=environment(env),
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_MOST_HOURS * 3600,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"This still ran after {_MOST_HOURS} hours: {shlex.join(map(str, command))}") from None
    except FileNotFoundError:
        raise Failure(f"There is no {command[0]}. Install it, and put it on the PATH.") from None
    if done.returncode:
        log = HOME / "failures.log"
        with log.open("a", encoding="utf-8") as file:
            file.write(f"$ {shlex.join(map(str, command))}\n{done.stderr}{done.stdout}\n")
        last = "\n".join((done.stderr + done.stdout).splitlines()[-_SHOWN_LINES:])
        raise Failure(f"{last}\n{Path(command[0]).name} ended with {done.returncode}. All of it is in {log}.")
    return done.stdout


def is_made(folder: Path, recipe: object) -> bool:
    """Whether `making` has finished it, by the same recipe."""
    stamp = folder / ".made"
    return stamp.exists() and stamp.read_text("utf-8") == repr(recipe)


@contextmanager
def making(folder: Path, recipe: object) -> Iterator[None]:
    print(f"  making {folder}", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    yield
    (folder / ".made").write_text(repr(recipe), "utf-8")


def debian(*packages: str) -> None:
    try:
        run(["dpkg", "-s", *packages])
    except Failure:
        install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
        if os.geteuid() != 0:
            raise Failure(f"It needs Debian's packages. Run: sudo {shlex.join(install)}") from None
        run(["apt-get", "update"])
        run(install, {"DEBIAN_FRONTEND": "noninteractive"})


def conda(folder: Path, platform: str, *packages: str) -> None:
    systems = {"CONDA_OVERRIDE_WIN": "10"} if platform == "win-64" else {"CONDA_OVERRIDE_GLIBC": "2.36"}
    where = ["--prefix", str(folder), "--platform", platform, "--override-channels", "-c", "conda-forge"]
    run(["micromamba", "create", "--yes", *where, *packages], systems)


def builder() -> Path:
    """A Python of this machine, with what builds a wheel."""
    folder, needs = HOME / "builder", ["pip>=25", *PROJECT["build-system"]["requires"]]
    if not is_made(folder, needs):
        with making(folder, needs):
            run([sys.executable, "-m", "venv", folder])
            run([folder / "bin/pip", "install", *needs])
    return folder / "bin/python"


def pip(*words: str | Path, env: Mapping[str, str] = {}) -> None:
    run([builder(), "-m", "pip", *words], env)


def copy_checkout() -> None:
    """With its uncommitted changes. Files keep their times, so that only what has changed is compiled again."""
    listed = run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT).split(
        "\0"
    )
    SOURCE.mkdir(exist_ok=True)
    for old in SOURCE.iterdir():
        if old.name != "build":
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    for name in listed:
        if (ROOT / name).is_file():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, SOURCE / name)
    for old in SOURCE.glob("build/lib.*/**/*.*"):  # setuptools would pack a file that has since been removed
        if old.is_file() and old.suffix not in (".so", ".pyd"):
            old.unlink()
