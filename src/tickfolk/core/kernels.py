"""Chooses between compiled kernels and their Python source, and marks their functions for the build.

`TICKFOLK_PURE=1` forces the source.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import TypeVar

F = TypeVar("F")


def nogil(function: F) -> F:
    """Marks a kernel's function that any thread may run. Compiled, it checks no bounds and cannot raise."""
    return function


def vectorized(function: F) -> F:
    """The same, for one that has a twin NAME_avx2 in the header beside its module."""
    return function


class _SourceOnly:
    """An import hook that passes over the package's extension modules."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not path or not name.startswith("tickfolk."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


if os.environ.get("TICKFOLK_PURE", "") not in ("", "0"):
    sys.meta_path.insert(0, _SourceOnly)

_sample = find_spec("tickfolk.core.fixed")
COMPILED: bool = _sample is not None and isinstance(_sample.loader, ExtensionFileLoader)
