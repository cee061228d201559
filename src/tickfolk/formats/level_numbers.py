"""Which first values a level may give to the numbers of an actor and of the world."""

from __future__ import annotations

from collections.abc import Mapping

from tickfolk.sim import constants as sim
from tickfolk.sim.schema.values import MAX_HEALTH

LEAST_HEALTH = 0.001
_ANY = (-sim.MAX_VARIABLE, sim.MAX_VARIABLE)
_RANGES = {
    **dict.fromkeys(sim.SCALES, (0, sim.MAX_SCALE)),
    **dict.fromkeys(("health", "max_health"), (LEAST_HEALTH, MAX_HEALTH)),
}


def actor_fault(name: str, numbers: Mapping[str, float]) -> str | None:
    """What is wrong with one of an actor's numbers, with the cure."""
    if name in sim.NUMBERS[sim.X :]:
        return f"`{name}` is a built-in number that can only be read. Use another name."
    if name == "max_health" and LEAST_HEALTH <= numbers[name] < numbers.get("health", 0):
        return f"{numbers[name]:g} is below its `health` of {numbers['health']:g}. Raise it, or remove it."
    return _range_fault(numbers[name], *_RANGES.get(name, _ANY))


def world_fault(name: str, numbers: Mapping[str, float]) -> str | None:
    """What is wrong with one of the world's variables, with the cure."""
    if name == "time":
        return "In an expression, world.time is the clock. Use another name."
    return _range_fault(numbers[name], *_ANY)


def _range_fault(value: float, least: float, most: float) -> str | None:
    if least <= value <= most:
        return None
    return f"{value} will not do. Give a number from {least:,} to {most:,}."
