"""Cython falls back on Python objects in silence where it cannot infer a type. This finds where it did."""

import re

import pytest
from support import ROOT

DECLARATIONS = {
    path.relative_to(folder): path
    for folder in (ROOT / "src", ROOT / "build" / "declared")
    for path in sorted(folder.rglob("*.pxd"))
    if path.stem not in ("constants", "widths", "stores", "processor")
}
GENERATED = ROOT / "build" / "cython"
WITH_OBJECTS = ("named", "Query_slots")  # these build what Python is given
FUNCTION = re.compile(
    r"^(?:static|CYTHON_INLINE) [^\n;]*?__pyx_f_8tickfolk_(\w+)\([^\n;]*\{\n(.*?)^\}", re.M | re.S
)
OBJECT_LOCAL = re.compile(r"^  PyObject \*__pyx_v_(\w+) = ", re.M)
OBJECT_ARITHMETIC = re.compile(r"= (?:__Pyx_)?(PyNumber_\w+|PyLong_(?:Add|Subtract|Multiply)\w*)\(")


@pytest.mark.parametrize("kernel", DECLARATIONS, ids=lambda p: p.stem)
def test_kernel_arithmetic_is_in_c(kernel):
    if not GENERATED.exists():
        pytest.skip("needs the C files of `make kernels`")
    rewritten = GENERATED / "build" / "rewritten" / ".".join(kernel.with_suffix("").parts)
    generated = (rewritten if rewritten.exists() else GENERATED / "src") / kernel.with_suffix(".c")
    functions = FUNCTION.findall(generated.read_text())
    assert functions or "(" not in DECLARATIONS[kernel].read_text(), (
        "the generated C is not laid out as expected"
    )
    slow = {name: OBJECT_LOCAL.findall(body) + OBJECT_ARITHMETIC.findall(body) for name, body in functions}
    slow = {name: found for name, found in slow.items() if not name.endswith(WITH_OBJECTS)}
    assert not any(slow.values()), "\n".join(f"{name}: {found}" for name, found in slow.items() if found)
