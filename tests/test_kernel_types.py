"""Cython falls back on Python objects in silence where it cannot infer a type. This finds where it did."""

import re

import pytest
from support import ROOT

KERNELS = [p for p in sorted((ROOT / "src").rglob("*.pxd")) if p.stem not in ("constants", "widths")]
FUNCTION = re.compile(
    r"^(?:static|CYTHON_INLINE) [^\n;]*?__pyx_f_8tickfolk_(\w+)\([^\n;]*\{\n(.*?)^\}", re.M | re.S
)
OBJECT_LOCAL = re.compile(r"^  PyObject \*__pyx_v_(\w+) = ", re.M)
OBJECT_ARITHMETIC = re.compile(r"= (?:__Pyx_)?(PyNumber_\w+|PyLong_(?:Add|Subtract|Multiply)\w*)\(")


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda p: p.stem)
def test_kernel_arithmetic_is_in_c(kernel):
    generated = ROOT / "build" / "cython" / kernel.relative_to(ROOT).with_suffix(".c")
    if not generated.exists():
        pytest.skip("needs the C files of `make kernels`")
    functions = FUNCTION.findall(generated.read_text())
    assert functions or "(" not in kernel.read_text(), "the generated C is not laid out as expected"
    slow = {name: OBJECT_LOCAL.findall(body) + OBJECT_ARITHMETIC.findall(body) for name, body in functions}
    assert not any(slow.values()), "\n".join(f"{name}: {found}" for name, found in slow.items() if found)
