"""The scripted player of `towers`. It remembers nothing: it works down a plan, and gives orders by the clock."""

from __future__ import annotations

from collections.abc import Iterator

from tickfolk import World
from tickfolk.templates.towers.building import TEAM, Builder
from tickfolk.templates.towers.game import Game
from tickfolk.templates.towers.ground import Cell
from tickfolk.templates.towers.squad import squad
from tickfolk.tools.viewer.director import PlayedByHand

THINK_TICKS, LOOK_TICKS = 15, 3
_WALL, _ARROW, _CANNON, _FROST = "wall_block", "arrow_tower", "cannon_tower", "frost_tower"

SIEVE = [(29, 20), (31, 20), (33, 20)]  # below the bridge: creeps get through, and ogres must go round
SLUICE = [(30, 20), (32, 20)]  # stops the sieve for a while, and so turns the whole horde
_SLUICE_SECONDS, _SLUICE_SHUT = 50, range(30, 40)  # of every so many seconds, those in which it is shut
# Round the door.
RAMPART = [
    *((column, 21) for column in range(61, 53, -1)),
    *((54, row) for row in range(22, 26)),
    *((column, 29) for column in range(61, 53, -1)),
    *((54, row) for row in range(28, 25, -1)),
]
GAP = RAMPART[-2:]  # these would close the maze, and are refused
_TOWERS = [
    (_CANNON, (34, 20)), (_CANNON, (36, 15)), (_ARROW, (28, 20)), (_ARROW, (37, 19)), (_ARROW, (56, 24)),
    (_CANNON, (35, 23)), (_ARROW, (40, 14)), (_ARROW, (23, 14)), (_FROST, (30, 23)), (_CANNON, (37, 13)),
    (_ARROW, (43, 25)), (_ARROW, (49, 14)), (_CANNON, (37, 25)), (_ARROW, (16, 12)), (_ARROW, (15, 21)),
    (_CANNON, (41, 13)), (_FROST, (40, 16)), (_CANNON, (33, 26)), (_ARROW, (52, 24)), (_ARROW, (57, 22)),
    (_CANNON, (53, 23)), (_CANNON, (40, 26)), (_CANNON, (46, 13)), (_FROST, (50, 25)), (_CANNON, (56, 28)),
    (_CANNON, (46, 26)), (_ARROW, (46, 21)), (_ARROW, (44, 19)), (_CANNON, (52, 14)), (_CANNON, (48, 25)),
    (_CANNON, (51, 29)), (_CANNON, (44, 30)), (_CANNON, (53, 19)), (_FROST, (39, 29)), (_CANNON, (57, 15)),
    (_CANNON, (37, 29)), (_ARROW, (50, 22)), (_ARROW, (48, 22)), (_CANNON, (48, 30)), (_CANNON, (42, 25)),
    (_CANNON, (58, 28)), (_CANNON, (49, 9)), (_CANNON, (51, 23)), (_CANNON, (53, 29)), (_CANNON, (41, 30)),
    (_CANNON, (45, 24)), (_CANNON, (57, 18)), (_CANNON, (39, 24)), (_CANNON, (60, 28)), (_CANNON, (35, 28)),
]  # fmt: skip
_PLAN = [
    *((_WALL, cell) for cell in SIEVE),
    *_TOWERS[:10],
    *((_WALL, cell) for cell in RAMPART),
    *_TOWERS[10:],
]
_HURRIED_WAVES = 4  # it calls these early
_SQUAD_SIZE, _ORDER_SECONDS = 10, 20
# It marches to the first, and fights on to the rest.
_POSTS = ((1330, 770), (850, 700), (1420, 660), (1620, 700))


class Towers(PlayedByHand, Game):
    seconds = 45

    def script(self) -> None:
        if self.world.vars["outcome"]:
            return
        wait = -self.world.tick % THINK_TICKS
        if wait == LOOK_TICKS:
            look_ahead(self.world, self.builder)
        elif wait == 0:
            think(self.world, self.builder, self)


def think(world: World, builder: Builder, game: Game) -> None:
    seconds, beat = divmod(world.tick, world.tick_rate)
    if beat == 0 and seconds % _ORDER_SECONDS == 0:
        post = seconds // _ORDER_SECONDS % len(_POSTS)
        game.order(squad(world), *_POSTS[post], fighting=post > 0)
    if world.vars["wave"] < _HURRIED_WAVES:
        world.actors("warband").signal("hurry")
    if beat == 0 and len(squad(world)) < _SQUAD_SIZE:
        world.actors("castle").signal("hire_musketeer")
    for cell in SLUICE:
        if world.is_shut(*cell) and not _wants_sluice_shut(world, world.tick):
            builder.sell(cell)
    for kind, cell in _sites(world, builder, world.tick):
        if game.build(kind, cell) is None or cell in GAP:
            break


def look_ahead(world: World, builder: Builder) -> None:
    """Surveys its next site, as a person's pointer does, so that the work is not all in one frame."""
    next(_sites(world, builder, world.tick + LOOK_TICKS), None)


def _wants_sluice_shut(world: World, tick: int) -> bool:
    return world.vars["wave"] >= 4 and tick // world.tick_rate % _SLUICE_SECONDS in _SLUICE_SHUT


def _sites(world: World, builder: Builder, tick: int) -> Iterator[tuple[str, Cell]]:
    """What it would build at a tick, the first choice first."""
    seen, spare = world.visible(TEAM, world.vars["sight"]), len(SLUICE) * builder.offers[_WALL].cost
    sluice = [(_WALL, cell) for cell in SLUICE if _wants_sluice_shut(world, tick)]
    # What closes the maze is tried only now and then, since a refusal shows on the screen.
    insists = tick % (30 * world.tick_rate) == 15 * world.tick_rate
    for kind, cell in (*sluice, *_PLAN):
        if not seen[cell[1], cell[0]] or world.is_shut(*cell) or (cell in GAP and not insists):
            continue
        if world.vars["gold"] < builder.offers[kind].cost + spare * (cell not in SLUICE):
            return
        if all(route is not None for route in builder.survey(cell)) or insists:
            yield kind, cell
