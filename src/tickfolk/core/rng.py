"""Random numbers. Each actor and sprite has its own stream, a counter that is scrambled for each draw."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil


@nogil
def mix(value: int) -> int:
    """Scramble the low 32 bits of `value`, one to one."""
    value &= core.LOW_32
    value = ((value ^ (value >> 16)) * core.RNG_FIRST) & core.LOW_32
    value = ((value ^ (value >> 15)) * core.RNG_SECOND) & core.LOW_32
    return value ^ (value >> 15)


@nogil
def stream(seed: int, number: int) -> int:
    """The first state of stream `number` under a seed of up to 63 bits."""
    return mix(mix(mix(seed >> 32) ^ seed) + mix(number + core.RNG_STRIDE))


@nogil
def stride(number: int) -> int:
    """An odd step of 31 bits that no other of 2**30 numbers has.

    As in SplitMix, streams with different steps never pass through the same two states in a row.
    """
    return (core.RNG_STRIDE + 2 * (number & core.LOW_31) * core.RNG_FIRST) & core.LOW_31


@nogil
def advance(state: int) -> int:
    """The state after one draw."""
    return (state + core.RNG_STRIDE) & core.LOW_32


@nogil
def below(state: int, bound: int) -> int:
    """The draw of a state: a number from 0 up to `bound`, which is under 2**62."""
    share = mix(state) >> 1
    return (bound >> 31) * share + ((bound & core.LOW_31) * share >> 31)
