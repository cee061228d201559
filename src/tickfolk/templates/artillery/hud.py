"""The teams, the clock, the menu and the wind; health, aim and power; and the end."""

import math
from functools import lru_cache

from PIL import Image

from tickfolk import Actor, Camera, Pen, Scene, World
from tickfolk.templates.artillery import turns, weapons
from tickfolk.templates.artillery.girder import REACH, Girder
from tickfolk.templates.artillery.weapons import MENU, Weapon
from tickfolk.templates.widgets import FAINT, GOLD, INK, MIDDLE, WHITE, Rgb, Spot, draw_outcome

COLORS: dict[str | None, Rgb] = {turns.RED: (255, 110, 96), turns.BLUE: (116, 176, 255)}
_ENDS = {
    1: ("The island is yours!", GOLD),
    -1: ("Blue takes the island.", COLORS["blue"]),
    2: ("A draw.", WHITE),
}
_SLOT, _CHOSEN, _TRACK, _WIND = (70, 84, 120), (150, 128, 56), (52, 54, 76), (130, 232, 220)
_WARNING = (255, 104, 92)
_BAR_HEIGHT, _SLOT_WIDTH, _MENU_SHARE, _ICON = 52, 50, 0.42, 44
_SIGHT = 76  # from the puffin, in the world's units


def weapon_at(pointer: Spot, size: tuple[int, int]) -> Weapon | None:
    left, width = _menu(size)
    place = int((pointer[0] - left) // width)
    return MENU[place] if on_bar(pointer) and 0 <= place < len(MENU) else None


def on_bar(pointer: Spot) -> bool:
    return pointer[1] < _BAR_HEIGHT


def draw_bar(pen: Pen, scene: Scene, pointer: Spot | None) -> None:
    world, size = scene.world, scene.camera.size
    numbers, (left, _), team = world.vars, _menu(size), turns.team_to_play(world)
    pen.box(0, 0, size[0], _BAR_HEIGHT, INK)
    _draw_team(pen, world, turns.RED, 12, left * 0.55)
    _draw_team(pen, world, turns.BLUE, size[0] - 12 - left * 0.55, left * 0.55)
    puffin = turns.active(world)
    has_time = puffin is not None and puffin.state in ("ready", "act", "charge")
    color = FAINT if not has_time else _WARNING if numbers["clock"] <= 5 else WHITE
    pen.text((left * 0.8, 11), f"Turn {numbers['turn']:.0f}", COLORS[team], 13, MIDDLE)
    pen.text((left * 0.8, 32), f"{numbers['clock']:.0f}", color, 26, MIDDLE)
    _draw_wind(pen, size[0] - left * 0.8, left * 0.15, world.space.wind / max(numbers["most_wind"], 1))
    _draw_menu(pen, scene, next(iter(world.actors("puffin", team=team)), None))
    below = (size[0] / 2, _BAR_HEIGHT + 16)
    if numbers["outcome"]:
        left_standing = len(world.actors("puffin"))
        draw_outcome(
            pen,
            size,
            *_ENDS[int(numbers["outcome"])],
            f"{numbers['turn']:.0f} turns     {left_standing} standing",
        )
    elif puffin is not None and puffin.state == "ready":
        pen.text((below[0], below[1] + 14), f"{team.capitalize()}'s turn", COLORS[team], 32, MIDDLE)
        if numbers["turn"] > numbers["tide_turn"]:
            pen.text((below[0], below[1] + 46), "The tide is rising", WHITE, 18, MIDDLE)
    elif pointer is not None:
        weapon = weapon_at(pointer, size) or weapons.chosen(world)
        pen.text(below, f"{weapon.name.replace('_', ' ').capitalize()}.   {weapon.advice}", WHITE, 16, MIDDLE)


def draw_field(pen: Pen, camera: Camera, world: World) -> None:
    """Each puffin's health, a mark over the one to play, a grenade's fuse, and a high shot."""
    tags: dict[int, Spot] = {}
    for puffin in world.actors("puffin"):
        x, y = camera.to_screen(puffin.x, puffin.y - 32)
        while any(abs(x - other[0]) < 28 and abs(y - other[1]) < 15 for other in tags.values()):
            y -= 1
        tags[puffin.id] = x, y
        pen.box(x - 13, y - 14, 27, 14, INK)
        pen.text((x + 1, y - 7), f"{math.ceil(puffin.health)}", COLORS[puffin.team], 12, MIDDLE)
        if puffin.id == world.vars["active"] and puffin.state in ("ready", "act"):
            _draw_arrow(pen, (x, y - 19 - 5 * abs(math.sin(world.tick / 8))), -1, COLORS[puffin.team])
    for grenade in world.actors(weapons.GRENADE.kind):
        x, y = camera.to_screen(grenade.x, grenade.y - 10)
        pen.text((x, y), f"{grenade.vars['fuse']:.0f}", GOLD, 16, (0.5, 1))
    for weapon in weapons.CHARGED:
        for shot in world.actors(weapon.kind):
            x, y = camera.to_screen(shot.x, shot.y)
            if y < _BAR_HEIGHT:
                _draw_arrow(pen, (x, _BAR_HEIGHT + 4), 1, GOLD)


def draw_aim(pen: Pen, camera: Camera, world: World, puffin: Actor) -> None:
    """The sight, and toward it a cone of the power."""
    (x, y), bearing = camera.to_screen(*weapons.middle(puffin)), math.radians(puffin.vars["bearing"])
    across, down = (_SIGHT * camera.zoom * part(bearing) for part in (math.cos, math.sin))
    if puffin.state == "charge":
        shares = [
            step / 24 for step in range(math.ceil(24 * puffin.vars["power"] / world.vars["most_power"]))
        ]
        for rim in (1.5, 0):
            for share in shares:
                color = INK if rim else (255, round(236 - 190 * share), round(110 - 70 * share))
                along = 0.26 + 0.62 * share
                pen.circle(
                    (x + across * along, y + down * along), (1.5 + 5 * share) * camera.zoom + rim, color, 0
                )
    x, y = round(x + across), round(y + down)
    for color, rim in ((INK, 1), (WHITE, 0)):
        pen.circle((x, y), 7 + rim, color, 2 + 2 * rim)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            pen.line(
                [(x + dx * (4 - rim), y + dy * (4 - rim)), (x + dx * (11 + rim), y + dy * (11 + rim))],
                color,
                1 + 2 * rim,
            )


def draw_girder(pen: Pen, camera: Camera, girder: Girder, puffin: Actor, at: Spot) -> None:
    refusal, picture = girder.refusal(puffin, at), girder.picture.copy()
    picture.putalpha(picture.getchannel("A").point(lambda alpha: alpha // 3 if refusal else alpha * 4 // 5))
    pen.circle(camera.to_screen(*weapons.middle(puffin)), REACH * camera.zoom, WHITE)
    corner = camera.to_screen(*girder.corner(at))
    pen.image(*corner, picture.width * camera.zoom, picture.height * camera.zoom, picture)
    if refusal:
        pen.text(camera.to_screen(*at), refusal, _WARNING, 16, (0.5, 1.5))


def _menu(size: tuple[int, int]) -> tuple[int, int]:
    """Its left edge, and the width of a slot."""
    width = max(min(_SLOT_WIDTH, int(size[0] * _MENU_SHARE / len(MENU))), 1)
    return (size[0] - width * len(MENU)) // 2, width


@lru_cache(1)
def _icons(scene: Scene) -> Image.Image:
    """A strip of them all, as wide as the menu at its widest."""
    kit, strip = scene.looks_of("puffin_kit")[0], Image.new("RGBA", (_SLOT_WIDTH * len(MENU), _ICON))
    for place, weapon in enumerate(MENU):
        if weapon in weapons.AIMED:
            icon = kit.image(kit.clips[weapon.name].frames(heading=326)[0])
        elif weapon == weapons.GIRDER:
            icon = Girder(scene).picture.crop((0, 0, 36, 12))
        else:
            icon = scene.looks_of(weapon.kind)[0].image(0)
        icon = icon.crop(icon.getbbox())
        if max(icon.size) < 18:
            icon = icon.resize((2 * icon.width, 2 * icon.height), Image.Resampling.NEAREST)
        strip.paste(icon, (place * _SLOT_WIDTH + (_SLOT_WIDTH - icon.width) // 2, (_ICON - icon.height) // 2))
    return strip


def _draw_menu(pen: Pen, scene: Scene, keeper: Actor | None) -> None:
    """With the stores of the team to play, which any of its puffins knows."""
    world, (left, width) = scene.world, _menu(scene.camera.size)
    stores = [0 if keeper is None else weapons.stock_of(keeper, weapon) for weapon in MENU]
    for place, (weapon, store) in enumerate(zip(MENU, stores, strict=True)):
        is_chosen, fill = weapon == weapons.chosen(world), _SLOT if store else INK
        pen.box(left + place * width + 1, 3, width - 2, _BAR_HEIGHT - 6, GOLD if is_chosen else _TRACK)
        pen.box(left + place * width + 3, 5, width - 6, _BAR_HEIGHT - 10, _CHOSEN if is_chosen else fill)
    height = _ICON * width / _SLOT_WIDTH
    pen.image(left, (_BAR_HEIGHT - height) // 2, width * len(MENU), height, _icons(scene))
    for place, (weapon, store) in enumerate(zip(MENU, stores, strict=True)):
        x = left + place * width
        if not store:
            pen.box(x + 3, 5, width - 6, _BAR_HEIGHT - 10, (*INK, 180))
        elif store < math.inf:
            pen.text((x + width - 3, _BAR_HEIGHT - 3), f"{store:.0f}", GOLD, 12, (1, 1))
        pen.text((x + 4, 3), weapon.key.upper(), WHITE if store else FAINT, 11)


def _draw_team(pen: Pen, world: World, team: str, left: float, width: float) -> None:
    """A piece of its bar for each puffin."""
    healths = world.actors("puffin", team=team).health.tolist()
    pen.text((left, 15), team.capitalize(), COLORS[team], 16, (0, 0.5))
    pen.text((left + width, 15), f"{sum(map(math.ceil, healths))}", WHITE, 16, (1, 0.5))
    pen.box(left, 29, width, 14, _TRACK)
    scale = (width - 2) / max(sum(healths), 400)
    for health in healths:
        pen.box(round(left) + 2, 31, max(round(health * scale) - 2, 1), 10, COLORS[team])
        left += health * scale


def _draw_wind(pen: Pen, x: float, half: float, share: float) -> None:
    pen.text((x, 15), "Wind", WHITE, 14, MIDDLE)
    pen.box(x - half, 29, 2 * half, 14, _TRACK)
    way = math.copysign(1, share)
    for along in range(4, round(min(abs(share), 1) * (half - 8)) + 5 if share else 0, 6):
        pen.line([(x + way * along, 31), (x + way * (along + 4), 35.5), (x + way * along, 40)], _WIND, 2)
    pen.box(x - 1, 27, 2, 18, WHITE)


def _draw_arrow(pen: Pen, tip: Spot, back: int, color: Rgb) -> None:
    """A triangle that widens downward from its tip, or upward if `back` is -1."""
    x, y = tip
    corners = [(x, y), (x - 8, y + 8 * back), (x + 8, y + 8 * back)]
    pen.polygon(corners, color)
    pen.line([*corners, tip], INK)
