"""Compiles the kernels: every module that has a .pxd beside it, and those for which declarations.py writes one.

TICKFOLK_PURE=1 skips them. TICKFOLK_STRICT_BUILD=1 makes a failed compile an error; otherwise the package
installs without kernels and runs interpreted.
"""

import os
import re
import runpy
import sys
from functools import cache
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src")
DECLARED = Path("build/declared")
GENERATED = Path("build/cython")
STORES = Path("tickfolk/sim/state/stores")
RUNTIME = "tickfolk.core._cython"  # Cython's support code, compiled once instead of into every kernel
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "wraparound": False,
    "initializedcheck": False,
    "auto_pickle": False,
}
# No fused multiply-add: drawing positions must round as they do in the interpreter.
FLAGS = [] if sys.platform == "win32" else ["-g0", "-ffp-contract=off"]


def declarations_of(module: Path) -> Path | None:
    """Its .pxd: written by hand, or else by declarations.py."""
    paths = (folder / module.with_suffix(".pxd") for folder in (SOURCE, DECLARED))
    return next((path for path in paths if path.exists()), None)


@cache
def cimported(module: Path) -> frozenset[Path]:
    """A module's .pxd and all that it cimports, directly or not."""
    if (own := declarations_of(module)) is None:
        return frozenset()
    found = {own}
    for package, names in re.findall(r"^from (tickfolk\S*) cimport (.+)", own.read_text(), re.M):
        base = Path(*package.split("."))
        found.update(*map(cimported, (base, *(base / name.split()[0] for name in names.split(",")))))
    return frozenset(found)


def drop_if_stale(source: Path, module: Path) -> None:
    """Cython misses `from package cimport module`, and would keep C code with an outdated struct in it."""
    generated = GENERATED / source.with_suffix(".c")
    newest = max(path.stat().st_mtime for path in cimported(module))
    if generated.exists() and generated.stat().st_mtime < newest:
        generated.unlink()


def kernels() -> list[Extension]:
    from Cython.Build import cythonize

    by_hand = [p.relative_to(SOURCE) for p in sorted(SOURCE.rglob("*.pxd")) if p.stem != "widths"]
    annotated = runpy.run_path("declarations.py")["declare_all"]()
    sources = {p.with_suffix(""): SOURCE / p.with_suffix(".py") for p in by_hand + annotated}
    sources[STORES] = DECLARED / STORES.with_suffix(".pyx")
    for module, source in sources.items():
        drop_if_stale(source, module)
    modules = [Extension(".".join(m.parts), [str(s)], extra_compile_args=FLAGS) for m, s in sources.items()]
    modules.append(Extension(RUNTIME, [f"{GENERATED}/_cython.c"], extra_compile_args=FLAGS))
    GENERATED.mkdir(parents=True, exist_ok=True)
    return cythonize(
        modules,
        build_dir=str(GENERATED),
        include_path=[str(SOURCE), str(DECLARED)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=RUNTIME,
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,
        quiet=True,
    )


class BuildAllOrNone(build_ext):
    """Kernels call each other in C, so a half-compiled set would not import."""

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if os.environ.get("TICKFOLK_STRICT_BUILD") == "1":
                raise
            for built in Path(self.build_lib).rglob("*"):
                if built.suffix in (".so", ".pyd"):
                    built.unlink()
            self.extensions = []
            print(
                f"tickfolk: the kernels will run interpreted, as compiling failed: {error}", file=sys.stderr
            )


if __name__ == "__main__":
    setup(
        ext_modules=[] if os.environ.get("TICKFOLK_PURE") == "1" else kernels(),
        cmdclass={"build_ext": BuildAllOrNone},
    )
