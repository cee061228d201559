"""The scripted player of `survivors`. It remembers nothing, and counts in whole numbers so that machines agree."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk import Actor, Group, World
from tickfolk.templates.survivors.game import Game
from tickfolk.templates.survivors.hud import CARDS, menu_is_open, offer
from tickfolk.tools.viewer.director import PlayedByHand

THINK_TICKS = 8  # about a person's reaction time
MONSTERS = ("bat", "ghoul", "slime", "slimelet", "boar", "lich")
_QUARTER = np.array([(100, 0), (92, 38), (71, 71), (38, 92)])
_WAYS = np.concatenate([_QUARTER, _QUARTER[:, ::-1] * (-1, 1), -_QUARTER, _QUARTER[:, ::-1] * (1, -1)])
_STEP, _STRIDE = 30, 80  # how far along each way it looks for what is close, and for crowds
_SIGHT = 360
_LURES = {"gem": 1, "ruby": 6, "heart": 6}
_LIKING = {  # an upgrade is chosen for its liking, less its rank
    "pellets": 4,
    "arrows": 5,
    "blades": 6,
    "aura": 6,
    "missiles": 4,
    "grenades": 5,
    "haste": 4,
    "boots": 2,
    "vigour": 3,
}


class Survivors(PlayedByHand, Game):
    seconds = 30

    def script(self) -> None:
        if menu_is_open(self.hero):
            self.card = best_card(self.hero)
        elif self.hero.alive and self.world.tick % THINK_TICKS == 0:
            heading, move = best_way(self.world, self.hero)
            self.hero.control(move, aim=heading)


def best_card(hero: Actor) -> int:
    return max(CARDS, key=lambda card: _LIKING[offer(hero, card)] - hero.vars[offer(hero, card)])


def best_way(world: World, hero: Actor) -> tuple[float, tuple[float, float]]:
    """A heading and its step, out of 16: away from monsters, bullets and walls, and toward loot and the lich."""
    here = np.array([hero.x, hero.y]).astype(np.int64)
    step, stride = here + _WAYS * _STEP // 100, here + _WAYS * _STRIDE // 100

    def near(kind: str, state: str | None = None) -> Group:
        return world.near(hero.x, hero.y, _SIGHT, kind, state=state)

    around = world.near(hero.x, hero.y, 2 * _STRIDE)
    monsters = _places(around[np.isin(around.kind, MONSTERS)])
    cost = 12 * _closeness(step, monsters, 45) + _closeness(stride, monsters, _STRIDE) // 4
    for missiles, reach in ((near("hex_orb"), 30), (near("boar", "charge"), 50)):
        for seconds in (0.1, 0.25, 0.4):
            then = here + _WAYS * round(130 * seconds) // 100
            cost += 40 * _closeness(then, _places(missiles, seconds), reach)
    for kind, lure in _LURES.items():
        cost -= lure * _closeness(step, _places(near(kind, "lie")[:6]), _SIGHT + _STEP) // 30
    if len(lich := world.actors("lich")):
        cost += 30 * np.abs(_distances(step, _places(lich))[:, 0] - 130)
    middle = np.array([[world.space.width, world.space.height]]).astype(np.int64) // 2
    cost += np.maximum(_distances(step, middle)[:, 0] - middle.min() // 2, 0) ** 2 // 40
    cost -= 2 * _WAYS @ _WAYS[round(hero.heading / 22.5) % 16] // 100  # it would rather keep going
    best = next((way for way in np.argsort(cost, kind="stable") if _clear(world, here, _WAYS[way])), 0)
    return 22.5 * int(best), (int(_WAYS[best, 0]) / 100, int(_WAYS[best, 1]) / 100)


def _clear(world: World, here: NDArray[np.int64], way: NDArray[np.int64]) -> bool:
    """Whether there is room for both shoulders."""
    side = way[::-1] * (1, -1) * 12 // 100
    ends = (here + way * _STEP // 100 + shoulder for shoulder in (side, -side))
    return not any(world.ray(tuple(here.tolist()), tuple(end.tolist()), hits=[]) for end in ends)


def _places(group: Group, seconds: float = 0) -> NDArray[np.int64]:
    """Where they will be after so long."""
    places = np.array([group.x, group.y])
    return (places + np.array(group.velocity) * seconds if seconds else places).T.astype(np.int64)


def _distances(points: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.int64]:
    apart: NDArray[np.int64] = np.sqrt(((points[:, None] - others) ** 2).sum(2)).astype(np.int64)
    return apart


def _closeness(points: NDArray[np.int64], others: NDArray[np.int64], reach: int) -> NDArray[np.int64]:
    """For each point, the sum of the squares of how far within reach the others are."""
    total: NDArray[np.int64] = (np.maximum(reach - _distances(points, others), 0) ** 2).sum(1)
    return total
