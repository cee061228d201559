"""The bar of buttons, the preview of a building, marks on the squad, and the end."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tickfolk import Actor, Camera, Grid, Group, Pen, World
from tickfolk.templates.towers.building import Offer, Route
from tickfolk.templates.towers.ground import Place, lifted
from tickfolk.templates.towers.squad import SOLDIERS
from tickfolk.templates.widgets import FAINT, GOLD, INK, MIDDLE, WHITE, Rgb, Spot, draw_outcome

GOOD, BAD = (120, 236, 110), (255, 104, 92)
BUTTONS = {  # by command: a key, a title, and what it is for
    "wall_block": ("1", "Wall", "Makes the way longer. Drag to build a row."),
    "arrow_tower": ("2", "Arrow", "Shoots quickly at anything, bats too."),
    "cannon_tower": ("3", "Cannon", "Shells a crowd, but cannot hit bats."),
    "frost_tower": ("4", "Frost", "Slows a crowd, and makes it easier to kill."),
    "musketeer": ("5", "Soldier", "Hires a musketeer at the castle."),
    "ballista": ("6", "Ballista", "Hires a ballista, whose bolt goes through a file of raiders."),
    "sell": ("x", "Sell", "Takes a building down, and gives most of its price back."),
}
KEYS = {key: command for command, (key, *_) in BUTTONS.items()} | {"a": "attack", "q": "all", "space": "wave"}
_BUTTON, _CHOSEN = (46, 46, 66), (92, 84, 40)
_ROUTES = (("creeps", WHITE), ("ogres", (255, 150, 50)))
_BAR_HEIGHT, _BUTTON_WIDTH, _BUTTONS_SHARE = 30, 112, 0.6
_PRICED_WIDTH = 80  # a narrower button has no room for a price
_CELL, _DOT_GAP = 32, 20


class Note(NamedTuple):
    at: Place
    words: str
    color: Rgb


def on_bar(pointer: Spot) -> bool:
    return pointer[1] < _BAR_HEIGHT


def button_at(pointer: Spot, size: tuple[int, int]) -> str | None:
    place = int(pointer[0] // _button_width(size))
    return list(BUTTONS)[place] if on_bar(pointer) and 0 <= place < len(BUTTONS) else None


def draw_bar(
    pen: Pen,
    size: tuple[int, int],
    world: World,
    offers: dict[str, Offer],
    tool: str | None,
    pointer: Spot | None,
) -> None:
    numbers, width, middle = world.vars, _button_width(size), _BAR_HEIGHT / 2
    letters = max(round(14 * width / _BUTTON_WIDTH), 8)
    costs = {kind: offer.cost for kind, offer in offers.items()} | {k: numbers[f"{k}_cost"] for k in SOLDIERS}
    pen.box(0, 0, size[0], _BAR_HEIGHT, INK)
    for place, (command, (key, title, _)) in enumerate(BUTTONS.items()):
        left, cost = place * width + 2, costs.get(command, 0)
        pen.box(left, 2, width - 3, _BAR_HEIGHT - 4, GOLD if command == tool else _BUTTON)
        pen.box(left + 1, 3, width - 5, _BAR_HEIGHT - 6, _CHOSEN if command == tool else _BUTTON)
        dear = cost > numbers["gold"]
        pen.text((left + 5, middle), f"{key.upper()}  {title}", FAINT if dear else WHITE, letters, (0, 0.5))
        if cost and width >= _PRICED_WIDTH:
            pen.text((left + width - 8, middle), f"{cost:.0f}", BAD if dear else GOLD, letters, (1, 0.5))
    left = len(BUTTONS) * width + 12
    for share, words, color in (
        (0, f"Gold {int(numbers['gold']):,}", GOLD),
        (0.24, f"Lives {numbers['lives']:.0f}", GOOD if numbers["lives"] > 30 else BAD),
        (0.46, f"Wave {numbers['wave']:.0f} of {numbers['waves']:.0f}", WHITE),
        (0.73, f"{numbers['raiders']:,.0f} raiders", WHITE),
    ):
        pen.text((left + share * (size[0] - left), middle), words, color, letters + 3, (0, 0.5))
    if (pointed_at := pointer and button_at(pointer, size)) or tool in BUTTONS:
        pen.text((8, _BAR_HEIGHT + 4), BUTTONS[pointed_at or tool or ""][2])
    if numbers["outcome"]:
        _draw_end(pen, size, world)
    elif numbers["countdown"] > 0 and numbers["wave"] < numbers["waves"]:
        words = f"Next wave in {numbers['countdown']:.0f} s"
        pen.text((size[0] / 2, _BAR_HEIGHT + 22), words, GOLD, 24, MIDDLE)
        if numbers["wave"] == 0:
            advice = "Raiders will come from the lair in the west. Build along the roads, wherever there is no fog."
            pen.text((size[0] / 2, _BAR_HEIGHT + 48), advice, size=16, anchor=MIDDLE)


def draw_selected(pen: Pen, camera: Camera, selected: Group) -> None:
    turns = np.radians(np.arange(0, 361, 30))
    for one in selected:
        x, y = camera.to_screen(one.x, one.y, one.z)
        reach = camera.zoom * (18 if one.kind == "ballista" else 12)
        pen.line(list(zip(x + reach * np.cos(turns), y + 0.6 * reach * np.sin(turns), strict=True)), WHITE)


def draw_routes(pen: Pen, camera: Camera, grid: Grid, routes: Sequence[Route | None]) -> None:
    """Dotted, with the dots of one between those of the other."""
    for number, (route, (name, color)) in enumerate(zip(routes, _ROUTES, strict=True)):
        pen.text((camera.size[0] - 8, _BAR_HEIGHT + 4 + 18 * number), f"the way of {name}", color, 14, (1, 0))
        if route is not None:
            lengths = np.cumsum([0, *(np.hypot(*(b - a)) for a, b in pairwise(route))])
            along = np.arange(number * _DOT_GAP / 2, lengths[-1], _DOT_GAP)
            xs, ys = (np.interp(along, lengths, part) for part in route.T)
            for x, y in np.column_stack(
                camera.to_screen(xs, ys, [lifted(grid, x, y)[2] for x, y in zip(xs, ys, strict=True)])
            ).tolist():
                pen.box(x - 2, y - 2, 5, 5, INK)
                pen.box(x - 1, y - 1, 3, 3, color)


def draw_site(pen: Pen, camera: Camera, at: Place, reach: float, refusal: str | None) -> None:
    (x, y), zoom, color = camera.to_screen(*at), camera.zoom, BAD if refusal else GOOD
    _draw_cell(pen, camera, at, color)
    if refusal:
        _label(pen, camera, (x, y + _CELL * zoom / 2 + 4), refusal, color)
    elif reach:
        _draw_reach(pen, (x, y), reach * zoom, color)


def draw_pointed_at(pen: Pen, camera: Camera, at: Place, building: Actor | None, selling: bool) -> None:
    x, y = camera.to_screen(*at)
    if selling:
        _draw_cell(pen, camera, at, FAINT if building is None else GOLD)
    if building is not None and building.vars["reach"]:
        _draw_reach(pen, (x, y), building.vars["reach"] * camera.zoom, WHITE)
    if building is not None and selling:
        words = f"Sell for {int(building.vars['cost'] * building.vars['refund'])}"
        _label(pen, camera, (x, y + _CELL * camera.zoom / 2 + 4), words, GOLD)


def draw_sights(pen: Pen, pointer: Spot) -> None:
    pen.circle(pointer, 10, GOLD, 2)
    pen.text((pointer[0], pointer[1] + 14), "Attack-move to here", GOLD, anchor=(0.5, 0))


def draw_box(pen: Pen, one: Spot, other: Spot, color: Rgb = GOOD) -> None:
    for ink, width in ((INK, 4), (color, 2)):
        pen.line([one, (other[0], one[1]), other, (one[0], other[1]), one], ink, width)


def draw_note(pen: Pen, camera: Camera, note: Note) -> None:
    x, y = camera.to_screen(*note.at)
    pen.circle((x, y), 7, note.color, 2)
    _label(pen, camera, (x, y + 12), note.words, note.color)


def _draw_reach(pen: Pen, at: Spot, radius: float, color: Rgb) -> None:
    pen.circle(at, radius + 1, INK, 4)
    pen.circle(at, radius, color, 2)


def _draw_cell(pen: Pen, camera: Camera, at: Place, color: Rgb) -> None:
    (x, y), half = camera.to_screen(*at), _CELL * camera.zoom / 2 + 2
    pen.box(x - half, y - half, 2 * half, 2 * half, (*color, 60))
    draw_box(pen, (x - half, y - half), (x + half, y + half), color)


def _label(pen: Pen, camera: Camera, at: Spot, words: str, color: Rgb) -> None:
    """Below a point. It slides sideways near an edge of the screen, so as to stay on it."""
    half = Pen.measure(words, 16) / 2 + 10
    x = max(min(at[0], camera.size[0] - half), half)
    pen.box(x - half, at[1] + 2, 2 * half, 24, INK)
    pen.text((x, at[1] + 13), words, color, 16, MIDDLE)


def _draw_end(pen: Pen, size: tuple[int, int], world: World) -> None:
    numbers = world.vars
    words, color = ("The castle stands!", GOLD) if numbers["outcome"] > 0 else ("The castle has fallen.", BAD)
    tally = f"wave {numbers['wave']:.0f}     {numbers['kills']:,.0f} kills     {numbers['lives']:.0f} lives"
    draw_outcome(pen, size, words, color, tally)


def _button_width(size: tuple[int, int]) -> int:
    return max(min(_BUTTON_WIDTH, int(size[0] * _BUTTONS_SHARE / len(BUTTONS))), 1)
