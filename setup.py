"""Compiles the kernels: every module that has a .pxd beside it, and those for which `building` writes one.

TICKFOLK_PURE=1 skips them. TICKFOLK_STRICT_BUILD=1 makes a failed compile an error; otherwise the package
installs without kernels and runs interpreted.

Every build keeps to the stable ABI, so one wheel serves each Python from 3.11 on, and it is what the tests run.
"""

import gc
import os
import re
import sys
import sysconfig
from functools import cache
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

sys.path.insert(0, str(Path(__file__).parent))
from building.declarations import DECLARED, DIRECTIVES, SOURCE, declare_all

GENERATED = Path("build/cython")
STORES = Path("tickfolk/sim/state/stores")
RUNTIME = "tickfolk.core._cython"  # Cython's support code, compiled once instead of into every kernel
COUNTING = Path("tickfolk/core/counting.h")
# Changes to the generated C, which undo what the stable ABI would cost in every call between kernels.
SHORTCUTS = {
    b"if (unlikely(__pyx_skip_dispatch)) ;": b"if (1) ;",  # no Python class overrides a kernel's C method
    b'#include "Python.h"': f'#include "{COUNTING.as_posix()}"'.encode(),
}
GCC_FLAGS = [
    "-g0",
    "-fwrapv",  # Python's own flags have it, but CFLAGS replaces those
    "-ffp-contract=off",  # no fused multiply-add: floats must round as they do in the interpreter
    "-fno-math-errno",
    # GCC 12 may index one array from address 0 by way of another's, take that for a null pointer, and drop the call.
    "-fno-delete-null-pointer-checks",
]
MSVC_FLAGS = ["/fp:precise"]  # from Visual Studio 2022 on, that fuses nothing either
IS_STABLE = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")


def declarations_of(module: Path) -> Path | None:
    """Its .pxd: written by hand, or else by `declare_all`."""
    paths = (folder / module.with_suffix(".pxd") for folder in (SOURCE, DECLARED))
    return next((path for path in paths if path.exists()), None)


@cache
def cimported(module: Path) -> frozenset[Path]:
    """A module's .pxd and all that it cimports, directly or not."""
    if (own := declarations_of(module)) is None:
        return frozenset()
    found = {own}
    for package, names in re.findall(r"^from (tickfolk\S*) cimport (.+)", own.read_text("utf-8"), re.M):
        base = Path(*package.split("."))
        found.update(*map(cimported, (base, *(base / name.split()[0] for name in names.split(",")))))
    return frozenset(found)


def headers_of(module: Path) -> list[str]:
    beside = (
        SOURCE / path.relative_to(SOURCE if path.is_relative_to(SOURCE) else DECLARED)
        for path in cimported(module)
    )
    return [str(path.with_suffix(".h")) for path in beside if path.with_suffix(".h").exists()]


def drop_if_stale(source: Path, module: Path) -> None:
    """Cython misses `from package cimport module`, and would keep C code with an outdated struct in it."""
    generated = GENERATED / source.with_suffix(".c")
    newest = max(path.stat().st_mtime for path in cimported(module))
    if generated.exists() and generated.stat().st_mtime < newest:
        generated.unlink()


def take_shortcuts(generated: Path) -> None:
    text = changed = generated.read_bytes()
    for slow, quick in SHORTCUTS.items():
        changed = changed.replace(slow, quick)
    if changed != text:
        generated.write_bytes(changed)


def is_python(path: Path) -> bool:
    return path.suffix == ".py"


def extension(name: str, source: Path, headers: list[str]) -> Extension:
    return Extension(
        name,
        [str(source)],
        [str(SOURCE)],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if IS_STABLE else [],
        # This only names the file, and would overrule the ending that a cross-build asks for.
        py_limited_api=IS_STABLE and "SETUPTOOLS_EXT_SUFFIX" not in os.environ,
        depends=[*headers, str(SOURCE / COUNTING)],
    )


def kernels() -> list[Extension]:
    from Cython.Build import cythonize

    gc.set_threshold(200_000)  # or else a quarter of Cython's time goes to the collector
    by_hand = [p.relative_to(SOURCE) for p in sorted(SOURCE.rglob("*.pxd")) if p.stem != "widths"]
    # A .pyx stands in for a module that only C can do; its .py does without.
    sources = {
        p.with_suffix(""): min(SOURCE.glob(f"{p.with_suffix('')}.py*"), key=is_python) for p in by_hand
    }
    sources |= {module.with_suffix(""): source for module, source in declare_all().items()}
    sources[STORES] = DECLARED / STORES.with_suffix(".pyx")
    for module, source in sources.items():
        drop_if_stale(source, module)
    modules = [extension(".".join(m.parts), source, headers_of(m)) for m, source in sources.items()]
    modules.append(extension(RUNTIME, GENERATED / "_cython.c", []))
    GENERATED.mkdir(parents=True, exist_ok=True)
    modules = cythonize(
        modules,
        build_dir=str(GENERATED),
        include_path=[str(SOURCE), str(DECLARED)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=RUNTIME,
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,
        quiet=True,
    )
    for compiled in modules:
        take_shortcuts(Path(compiled.sources[0]))
    # Cython 3.1 drops the options of its support code, and the stable ABI with them.
    return [extension(RUNTIME, Path(m.sources[0]), []) if m.name == RUNTIME else m for m in modules]


class BuildAllOrNone(build_ext):
    """Kernels call each other in C, so a half-compiled set would not import."""

    def build_extension(self, ext: Extension) -> None:
        ext.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(ext)

    def copy_extensions_to_source(self) -> None:
        super().copy_extensions_to_source()
        self.drop_others(SOURCE)

    def drop_others(self, folder: Path) -> None:
        """Python prefers an old kernel to its module's source, and one for its own version to ours."""
        built = {folder / self.get_ext_filename(ext.name) for ext in self.extensions}
        for file in set(folder.glob("tickfolk/**/*.*")) - built:
            if file.suffix in (".so", ".pyd"):
                file.unlink()

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if os.environ.get("TICKFOLK_STRICT_BUILD") == "1":
                raise
            self.extensions = []
            print(
                f"tickfolk: the kernels will run interpreted, as compiling failed: {error}", file=sys.stderr
            )
        self.drop_others(Path(self.build_lib))


if __name__ == "__main__":
    setup(
        ext_modules=[] if os.environ.get("TICKFOLK_PURE") == "1" else kernels(),
        cmdclass={"build_ext": BuildAllOrNone},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if IS_STABLE else {},
    )
