"""Shows a scene's cosmetics for health and statuses: it draws the bars, and puts tints and looks on and off."""

from __future__ import annotations

from functools import reduce

import numpy as np

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.frame import Frame, Patch
from tickfolk.art.lettering import INK
from tickfolk.art.sprite import Sprite
from tickfolk.art.sprites import mixed
from tickfolk.core import constants as core
from tickfolk.view.conditions import Conditions
from tickfolk.view.cosmetics import ANYONE, Bar, Dressing, entry_for, names_in
from tickfolk.view.scene import Scene
from tickfolk.view.sprite_sync import SpriteSync

_TROUGH = (72, 68, 80)
_LOW_SHARE = 0.3


class Wardrobe:
    def __init__(self, scene: Scene, animator: Animator, sync: SpriteSync) -> None:
        self._cosmetics, self._animator, self._sync = scene._cosmetics, animator, sync
        self._simulation = scene.world._simulation
        self._conditions = Conditions(sync, self._dress)
        self._bits = {name: 1 << i for i, name in enumerate(sorted(names_in(self._cosmetics.statuses)))}
        self._empty_bars: dict[Bar, int] = {}
        self._worn: dict[int, dict[str, Sprite]] = {}  # by the wearer's slot, and then by status
        self._numbered: object = None

    def follow(self) -> None:
        """Call it when the world has changed."""
        compiler = self._simulation.compiler
        if self._numbered != (numbered := (compiler, len(compiler.kind_names), len(compiler.names.texts))):
            self._numbered = numbered
            self._fill_tables()
        self._conditions.update(bool(self._cosmetics.bars), bool(self._bits))

    def _fill_tables(self) -> None:
        compiler, kinds, names = self._simulation.compiler, self._conditions.kinds, self._conditions.names
        kinds.length = names.length = 0
        names.append(
            len(compiler.names.texts), bit=[self._bits.get(name, 0) for name in compiler.names.texts]
        )
        actors, bars = self._simulation.actors, self._cosmetics.bars
        for number, kind in enumerate(compiler.kind_names):
            is_someone = not actors.states.arrays["passable"][actors.kinds.arrays["start"][number]]
            if (bar := bars.get(kind, bars.get(ANYONE) if is_someone else None)) is None:
                kinds.append(1, empty_bar=core.NONE)
                continue
            if bar not in self._empty_bars:
                self._empty_bars[bar] = min(map(self._animator._library.still, _frames_of(bar)))
            first, pixels = self._empty_bars[bar], bar.size[0] - 2
            kinds.append(1, empty_bar=first, bar_pixels=pixels, hide_full=bar.hide_full, above=bar.above)
        self._conditions.bind()

    def _dress(self, slot: int, bits: int) -> None:
        sprite = Sprite(self._animator, self._sync.sprite_of(slot))
        kind = self._simulation.compiler.kind_names[self._simulation.columns["kind"][slot]]
        held = (name for name, bit in self._bits.items() if bits & bit)
        dressings = {name: one for name in held if (one := entry_for(self._cosmetics.statuses, kind, name))}
        tints = (colors.pack(dressing.tint) for dressing in dressings.values() if dressing.tint)
        sprites = self._animator._sprites
        sprites.adorn(sprite._slot)
        tint = reduce(mixed, tints, art.RGB)
        sprites.adornments.arrays["status_tint"][sprite._slot] = colors.pack(colors.unpack(tint))
        before = {name: worn for name, worn in self._worn.pop(sprite._slot, {}).items() if worn.alive}
        for name in before.keys() - dressings.keys():
            before[name].remove()
        for name in (name for name, dressing in dressings.items() if dressing.look):
            worn = before.get(name) or self._put_on(dressings[name], sprite)
            worn.team_color = sprite.team_color
            self._worn.setdefault(sprite._slot, {})[name] = worn

    def _put_on(self, dressing: Dressing, wearer: Sprite) -> Sprite:
        assert dressing.look is not None
        worn = self._animator.add(dressing.look, dressing.play)
        has_point = dressing.point and dressing.point in wearer.look._markings("points")
        worn.attach(wearer, dressing.point if has_point else None, behind=dressing.behind and not has_point)
        return worn


def _frames_of(bar: Bar) -> list[Frame]:
    """From empty to full, in an outline."""
    (width, height), frames = bar.size, []
    for filled in range(width - 1):
        pixels = np.full((height, width, 4), (*INK, 255), np.uint8)
        pixels[1:-1, 1:-1, :3] = _TROUGH
        pixels[1:-1, 1 : 1 + filled, :3] = bar.low if filled <= _LOW_SHARE * (width - 2) else bar.color
        team = Patch(np.full((height - 2, filled, 2), 255, np.uint8), 1, 1) if bar.of_team else None
        frames.append(Frame(bar.size, Patch(pixels), (width // 2, height), team=team))
    return frames
