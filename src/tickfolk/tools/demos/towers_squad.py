"""Orders for the squad of `towers`. What a soldier does on the way is in the state that he is given."""

from __future__ import annotations

import numpy as np

from tickfolk import Group, World
from tickfolk.tools.demos.towers_building import TEAM

SOLDIERS = ("musketeer", "ballista")


def squad(world: World) -> Group:
    realm = world.actors(team=TEAM)
    return realm[np.isin(realm.kind, SOLDIERS)]


def send(soldiers: Group, x: float, y: float, fighting: bool) -> None:
    soldiers.state = "advance" if fighting else "march"
    soldiers.go_to(x, y, formation=True, nearest=True)
