"""Compiles the kernels: every module that has a hand-written .pxd beside it.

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
GENERATED = Path("build/cython")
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


def declare_constants(module: Path) -> None:
    """Write the .pxd that turns a `constants.py` into 64-bit C literals."""
    numbers = {k: v for k, v in runpy.run_path(str(module)).items() if k.isupper() and type(v) is int}
    text = "cdef extern from *:\n"
    text += "".join(f'    const long long {name} "({value}LL)"\n' for name, value in numbers.items())
    target = module.with_suffix(".pxd")
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


@cache
def cimported(declarations: Path) -> frozenset[Path]:
    """A .pxd and all that it cimports, directly or not."""
    found = {declarations}
    for package, names in re.findall(r"^from (tickfolk\S*) cimport (.+)", declarations.read_text(), re.M):
        base = SOURCE.joinpath(*package.split("."))
        for path in (base, *(base / name.split()[0] for name in names.split(","))):
            if path.with_suffix(".pxd").exists():
                found |= cimported(path.with_suffix(".pxd"))
    return frozenset(found)


def drop_if_stale(kernel: Path) -> None:
    """Cython misses `from package cimport module`, and would keep C code with an outdated struct in it."""
    generated = GENERATED / kernel.with_suffix(".c")
    newest = max(path.stat().st_mtime for path in cimported(kernel.with_suffix(".pxd")))
    if generated.exists() and generated.stat().st_mtime < newest:
        generated.unlink()


def kernels() -> list[Extension]:
    from Cython.Build import cythonize

    for module in SOURCE.rglob("constants.py"):
        declare_constants(module)
    paths = [
        p.with_suffix("") for p in sorted(SOURCE.rglob("*.pxd")) if p.stem not in ("constants", "widths")
    ]
    for path in paths:
        drop_if_stale(path)
    modules = [Extension(".".join(p.parts[1:]), [f"{p}.py"], extra_compile_args=FLAGS) for p in paths]
    modules.append(Extension(RUNTIME, [f"{GENERATED}/_cython.c"], extra_compile_args=FLAGS))
    GENERATED.mkdir(parents=True, exist_ok=True)
    return cythonize(
        modules,
        build_dir=str(GENERATED),
        include_path=[str(SOURCE)],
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
