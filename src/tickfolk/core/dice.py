"""Random numbers. Each actor and sprite has its own stream, whose whole state is one 32-bit counter."""

from __future__ import annotations

from tickfolk.core import constants as core


def mix(value: int) -> int:
    """Scramble the low 32 bits of `value`, one to one."""
    value &= core.LOW_32
    value = ((value ^ (value >> 16)) * core.DICE_FIRST) & core.LOW_32
    value = ((value ^ (value >> 15)) * core.DICE_SECOND) & core.LOW_32
    return value ^ (value >> 15)


def stream(seed: int, number: int) -> int:
    """The first state of stream `number` under a seed of up to 63 bits."""
    return mix(mix(mix(seed >> 32) ^ seed) + mix(number + core.DICE_STRIDE))


def advance(state: int) -> int:
    """The state after one draw."""
    return (state + core.DICE_STRIDE) & core.LOW_32


def below(state: int, bound: int) -> int:
    """The draw of a state: a number from 0 up to `bound`, which is under 2**62."""
    share = mix(state) >> 1
    return (bound >> 31) * share + ((bound & core.LOW_31) * share >> 31)
