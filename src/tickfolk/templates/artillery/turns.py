"""Whose turn it is. All of that is in the world's variables, so it rewinds with the world."""

from tickfolk import Actor, World

RED, BLUE = TEAMS = ("red", "blue")
_CALM_TICKS = 50  # between turns; the umpire has judged by then


def active(world: World) -> Actor | None:
    """The puffin whose turn it is, while it lives."""
    puffins = world.actors("puffin")
    return next(iter(puffins[puffins.id == world.vars["active"]]), None)


def team_to_play(world: World) -> str:
    return TEAMS[int(world.vars["turn"] - 1) % len(TEAMS)]


def is_over(world: World) -> bool:
    """Whether the turn is, with the game still to be decided."""
    return world.vars["calm"] >= _CALM_TICKS and not world.vars["outcome"]


def begin_next(world: World) -> None:
    """The teams take turns, and so do the puffins of each. The wind changes, and late in the game the sea rises."""
    numbers = world.vars
    numbers["turn"] = numbers.get("turn", 0) + 1
    team = team_to_play(world)
    puffins = world.actors("puffin", team=team)
    puffin = next(iter(puffins[puffins.id > numbers.get(f"last_{team}", 0)]), puffins[0])
    numbers.update({"active": puffin.id, f"last_{team}": puffin.id, "calm": 0, "weapon": 0})
    world.space.wind = round(numbers["most_wind"] * (2 * world.random() - 1))
    if numbers["turn"] > numbers["tide_turn"]:
        world.space.water = max(world.space.water - int(numbers["tide"]), 0)
    puffin.signal("your_turn")
