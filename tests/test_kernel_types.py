"""Cython falls back on Python objects in silence where it cannot infer a type. This finds where it did."""

import pkgutil
import re
from importlib import import_module

import pytest
from support import ROOT

import tickfolk

DECLARATIONS = {
    path.relative_to(folder): path
    for folder in (ROOT / "src", ROOT / "build" / "declared")
    for path in sorted(folder.rglob("*.pxd"))
    if path.stem not in ("constants", "widths", "stores", "processor")
}
GENERATED = ROOT / "build" / "cython"
# These handle what Python is given.
WITH_OBJECTS = ("named", "Query_slots", "Commands_give", "Commands_run", "Commands_dispatch")
FUNCTION = re.compile(
    r"^(?:static|CYTHON_INLINE) [^\n;]*?__pyx_f_8tickfolk_(\w+)\([^\n;]*\{\n(.*?)^\}", re.M | re.S
)
OBJECT_LOCAL = re.compile(r"^  PyObject \*__pyx_v_(\w+) = ", re.M)
OBJECT_ARITHMETIC = re.compile(r"= (?:__Pyx_)?(PyNumber_\w+|PyLong_(?:Add|Subtract|Multiply)\w*)\(")
LONG_LOCAL = re.compile(r"^  (?:unsigned )?long __pyx_v_(\w+);", re.M)
C_METHOD = re.compile(r"^    cpdef [^(]*?(\w+)\(", re.M)


def c_of(kernel):
    if not GENERATED.exists():
        pytest.skip("needs the C files of `make kernels`")
    rewritten = GENERATED / "build" / "rewritten" / ".".join(kernel.with_suffix("").parts)
    return ((rewritten if rewritten.exists() else GENERATED / "src") / kernel.with_suffix(".c")).read_text(
        "utf-8"
    )


@pytest.mark.parametrize("kernel", DECLARATIONS, ids=lambda p: p.stem)
def test_kernel_arithmetic_is_in_c(kernel):
    functions = FUNCTION.findall(c_of(kernel))
    assert functions or "(" not in DECLARATIONS[kernel].read_text("utf-8"), (
        "the generated C is not laid out as expected"
    )
    slow = {name: OBJECT_LOCAL.findall(body) + OBJECT_ARITHMETIC.findall(body) for name, body in functions}
    slow = {name: found for name, found in slow.items() if not name.endswith(WITH_OBJECTS)}
    assert not any(slow.values()), "\n".join(f"{name}: {found}" for name, found in slow.items() if found)


@pytest.mark.parametrize("kernel", DECLARATIONS, ids=lambda p: p.stem)
def test_no_local_is_a_c_long(kernel):
    """Cython infers that from a literal, and it has 32 bits on Windows and in WebAssembly."""
    found = {name: LONG_LOCAL.findall(body) for name, body in FUNCTION.findall(c_of(kernel))}
    assert {name: names for name, names in found.items() if names and kernel.stem != "pool"} == {}


def test_no_c_method_is_overridden_in_python_or_asks_whether_it_is():
    """setup.py takes the question out, so compiled code would pass an override by."""
    assert [kernel for kernel in DECLARATIONS if "(unlikely(__pyx_skip_dispatch))" in c_of(kernel)] == []
    for module in pkgutil.walk_packages(tickfolk.__path__, "tickfolk."):
        if module.name.split(".")[1] not in ("adapters", "__main__", "__pyinstaller"):
            import_module(module.name)
    seen = 0
    for kernel, path in DECLARATIONS.items():
        module = import_module(".".join(kernel.with_suffix("").parts))
        for part in path.read_text("utf-8").split("\ncdef class ")[1:]:
            for heir in heirs_of(getattr(module, re.match(r"\w+", part)[0])):
                own = {name for name, value in vars(heir).items() if hasattr(value, "__closure__")}
                assert own & set(C_METHOD.findall(part)) == set(), heir
                seen += bool(own)
    assert seen


def test_every_kernel_counts_references_in_place():
    assert [kernel for kernel in DECLARATIONS if "tickfolk/core/counting.h" not in c_of(kernel)] == []


def heirs_of(base):
    return [heir for child in base.__subclasses__() for heir in (child, *heirs_of(child))]
