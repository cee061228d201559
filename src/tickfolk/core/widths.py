"""What kernels ask of the processor that Python has no word for. Compiled, widths.pxd stands in for this."""

from struct import Struct

_SINGLE = Struct("f")


def single(value: float) -> float:
    """Rounded to 32 bits. After one + - * / or square root of such floats, that is what any processor gives."""
    return _SINGLE.unpack(_SINGLE.pack(value))[0]  # type: ignore[no-any-return]


def prefetch(values: "memoryview[int]", at: int) -> None:
    """Only a hint, that this place will soon be used. It may lie outside the values."""
