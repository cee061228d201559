"""Selecting soldiers, and ordering them. What a soldier does on the way is in the state that he is given."""

import math

import numpy as np

from tickfolk import Camera, Group, World
from tickfolk.templates.towers.building import TEAM
from tickfolk.templates.widgets import Spot

SOLDIERS = ("musketeer", "ballista")
DRAG_PIXELS = 5  # a click that moves farther draws a box
PICK_REACH = 20  # round a click, in the world's units


def squad(world: World) -> Group:
    realm = world.actors(team=TEAM)
    return realm[np.isin(realm.kind, SOLDIERS)]


def picked(world: World, camera: Camera, box_from: Spot, pointer: Spot) -> list[int]:
    """The ids of those in a box from a point of the world, or of the one at a click, by where their bodies show."""
    soldiers, start = squad(world), camera.to_screen(*box_from)
    spots = np.column_stack(camera.to_screen(soldiers.x, soldiers.y, soldiers.z + 10))
    if math.dist(start, pointer) > DRAG_PIXELS:
        low, high = np.sort([start, pointer], axis=0) + np.array([[-8], [8]]) * camera.zoom
        return list(soldiers.id[((low <= spots) & (spots <= high)).all(axis=1)])
    away = np.hypot(*(spots - pointer).T)
    nearest = np.argsort(away)[:1]
    return list(soldiers.id[nearest[away[nearest] <= PICK_REACH * camera.zoom]])


def send(soldiers: Group, x: float, y: float, fighting: bool) -> None:
    soldiers.state = "advance" if fighting else "march"
    soldiers.go_to(x, y, formation=True, nearest=True)
