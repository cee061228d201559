"""The bars, the menu of upgrades and the end, all read from the world's variables."""

from tickfolk import Actor, Camera, Pen, World
from tickfolk.templates.widgets import (
    FAINT,
    GOLD,
    GREEN,
    MIDDLE,
    RED,
    WHITE,
    Spot,
    clock,
    draw_meter,
    draw_outcome,
)

CARDS = (1, 2, 3)
UPGRADES = {  # by the hero's variable, in his order: a title, what it is, and what a further rank gives
    "pellets": ("Spread shot", "A fan of pellets\nthat knock back.", "One more pellet,\nand all hit harder."),
    "arrows": (
        "Venom bow",
        "An arrow that pierces\nand poisons.",
        "Harder arrows, and one\nmore at even ranks.",
    ),
    "blades": ("Whirling blades", "Two blades circle you.", "One more blade,\nand all cut deeper."),
    "aura": ("Aura", "Burns and slows\nall who come close.", "It burns hotter."),
    "missiles": ("Homing missile", "Seeks a monster,\nand bursts on it.", "One more missile."),
    "grenades": ("Grenade", "Blows a hole\nin the crowd.", "A harder blast, and one\nmore at even ranks."),
    "haste": ("Haste", "Weapons fire sooner.", "Weapons fire sooner still."),
    "boots": ("Boots", "Run faster, and pull\ngems from farther.", "Faster and farther still."),
    "vigour": ("Vigour", "More health, which\nslowly comes back.", "More health, which\ncomes back faster."),
}
_XP, _LICH, _CARD = (90, 190, 255), (190, 110, 255), (40, 38, 58)
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 230, 150, 16


def menu_is_open(hero: Actor) -> bool:
    return hero.alive and bool(hero.vars["choosing"])


def offer(hero: Actor, card: int) -> str:
    """The upgrade on a card."""
    return list(UPGRADES)[int(hero.vars[f"offer_{card}"]) - 1]


def on_card(card: int, pointer: Spot, size: tuple[int, int]) -> bool:
    left, top = _card_corner(card, size)
    return 0 <= pointer[0] - left < _CARD_WIDTH and 0 <= pointer[1] - top < _CARD_HEIGHT


def draw(pen: Pen, camera: Camera, world: World, hero: Actor) -> None:
    width, _ = camera.size
    draw_meter(pen, (0, 0), (width, 12), hero.vars["xp"] / hero.vars["next_level"], _XP)
    _draw_hero(pen, hero)
    pen.text((width / 2, 34), clock(world.vars["clock"]), size=28, anchor=MIDDLE)
    pen.text((width - 12, 20), f"Score {world.vars['score']:,.0f}", GOLD, 18, (1, 0))
    pen.text((width - 12, 44), f"{world.vars['kills']:,.0f} kills", anchor=(1, 0))
    for lich in world.actors("lich"):
        draw_meter(pen, (width * 0.3, 56), (width * 0.4, 16), lich.health / lich.max_health, _LICH)
        pen.text((width / 2, 84), "The Lich", anchor=MIDDLE)
    if menu_is_open(hero):
        _draw_menu(pen, camera.size, hero)
    elif world.vars["outcome"]:
        _draw_end(pen, camera.size, world)


def _draw_hero(pen: Pen, hero: Actor) -> None:
    share = hero.health / hero.max_health
    color = WHITE if "safe" in hero.statuses else GREEN if share > 0.3 else RED
    draw_meter(pen, (12, 22), (204, 16), share, color)
    pen.text((224, 30), f"{hero.health:.0f} / {hero.max_health:.0f}", anchor=(0, 0.5))
    pen.text((12, 44), f"Level {hero.vars['level']:.0f}", _XP, 18)
    for row, name in enumerate(name for name in UPGRADES if hero.vars[name]):
        pen.text((12, 70 + 18 * row), f"{UPGRADES[name][0]} {hero.vars[name]:.0f}", size=14)


def _draw_menu(pen: Pen, size: tuple[int, int], hero: Actor) -> None:
    heading = (size[0] / 2, _card_corner(1, size)[1] - 32)
    pen.text(heading, f"Level {hero.vars['level']:.0f}: choose one", GOLD, 30, MIDDLE)
    for card in CARDS:
        name = offer(hero, card)
        (title, first, further), rank = UPGRADES[name], hero.vars[name]
        left, top = _card_corner(card, size)
        pen.box(left, top, _CARD_WIDTH, _CARD_HEIGHT, GOLD)
        pen.box(left + 2, top + 2, _CARD_WIDTH - 4, _CARD_HEIGHT - 4, _CARD)
        pen.text((left + 16, top + 14), f"{card}   {title}", GOLD, 20)
        pen.text((left + 16, top + 48), f"Rank {rank + 1:.0f}" if rank else "New", FAINT if rank else GREEN)
        pen.text((left + 16, top + 80), further if rank else first, size=16)


def _draw_end(pen: Pen, size: tuple[int, int], world: World) -> None:
    words, color = ("The lich is dust!", GOLD) if world.vars["outcome"] > 0 else ("The night took you.", RED)
    tally = f"{clock(world.vars['clock'])}     {world.vars['kills']:,.0f} kills     score {world.vars['score']:,.0f}"
    draw_outcome(pen, size, words, color, tally)


def _card_corner(card: int, size: tuple[int, int]) -> Spot:
    """The cards lie above the hero, so that the player sees what he comes back to."""
    left = (size[0] - _CARD_WIDTH) / 2 + (card - 2) * (_CARD_WIDTH + _CARD_GAP)
    return left, max(size[1] / 2 - _CARD_HEIGHT - 60, 60)
