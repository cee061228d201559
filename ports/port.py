"""What is done for every port: install its libraries, build its wheel, and run that."""

import json
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ports import workshop
from ports.workshop import DEPENDENCIES, HOME, SOURCE, Failure, Words, is_made, making, pip

Results = dict[str, dict[str, str]]  # for each subject, the hash of each case


class Port:
    """This one is the machine itself."""

    name = "linux"
    platform = sysconfig.get_platform()  # as setuptools names it
    tags: Sequence[str] = ()  # of the wheels that it takes, if it is another platform
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    libraries: Sequence[str] = (*DEPENDENCIES, "pytest")
    tests: Sequence[str] = (
        "tests/trust/test_fixtures.py",
        "tests/test_narrow_integers.py",
        "tests/core/test_counting.py",
    )

    def __init__(self) -> None:
        self.home = HOME / self.name
        self.checkout = self.home / "checkout"  # whose `src` is the installed wheel
        self.path = [self.checkout / "src", self.home / "libraries"]

    def set_up(self) -> None:
        """Fetch its Python and its compiler."""

    def compiler(self) -> dict[str, str]:
        """The variables by which setuptools builds for it."""
        return {"CFLAGS": "-O2 -DNDEBUG"}

    def python(self, *words: str | Path) -> str:
        path = {"PYTHONPATH": ":".join(map(str, self.path))}
        return workshop.run([workshop.builder(), "-S", *words], path, self.checkout)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Round the calls of `python`."""
        yield

    def install(self, folder: Path, *what: str | Path) -> None:
        foreign: Words = [*(f"--platform={tag}" for tag in self.tags), f"--python-version={self.version}"]
        pip("install", "--no-compile", "--only-binary=:all:", f"--target={folder}", *foreign, *what)

    def build(self, project: Path, folder: Path, *options: str, **variables: str) -> Path:
        """A wheel, by the project's own setup.py."""
        shutil.rmtree(folder, ignore_errors=True)
        env = {**self.compiler(), "_PYTHON_HOST_PLATFORM": self.platform, **variables}
        pip("wheel", "--no-deps", "--no-build-isolation", f"--wheel-dir={folder}", *options, project, env=env)
        return next(folder.glob("*.whl"))

    def prepare(self) -> Path:
        """Returns the wheel, which is then installed."""
        self.set_up()
        if not is_made(self.home / "libraries", recipe := (self.version, self.libraries)):
            with making(self.home / "libraries", recipe):
                self.install(self.home / "libraries", *self.libraries)
        wheel = self.wheel()
        shutil.rmtree(self.checkout, ignore_errors=True)
        shutil.copytree(SOURCE, self.checkout, ignore=lambda at, _: ("build", "src") * (Path(at) == SOURCE))
        self.install(self.checkout / "src", "--no-deps", wheel)
        return wheel

    def wheel(self) -> Path:
        """setuptools does not see that a compiler or a flag has changed."""
        built = SOURCE / "build" / f"lib.{self.platform}-{sys.implementation.cache_tag}"
        if not is_made(self.home / "flags", recipe := (self.compiler(), (SOURCE / "setup.py").read_bytes())):
            with making(self.home / "flags", recipe):
                shutil.rmtree(built, ignore_errors=True)
                (self.home / "flags").mkdir()
        return self.build(SOURCE, self.home / "wheel", TICKFOLK_STRICT_BUILD="1")

    def results(self) -> Results:
        found: Results = json.loads(self.python("-m", "ports.probe"))
        if not (found and all(found.values())):
            raise Failure(f"The probe found nothing to compare in {self.checkout}.")
        return found

    def test(self) -> str:
        """pytest's last line."""
        return self.python(
            "-m", "pytest", "-q", "--tb=short", "--color=no", "-p", "no:cacheprovider", *self.tests
        ).splitlines()[-1]
