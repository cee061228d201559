"""A sandbox, the docs' proving ground: a mod's soldier or burning man on the `infantry` field."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from tickfolk import Controls, Pen
from tickfolk.api.loading import load_scene, make_kind
from tickfolk.api.scene import Scene
from tickfolk.api.world import World
from tickfolk.formats.cnc.catalogue import Item
from tickfolk.formats.cnc.drill import CAUSES, FIRST_GENERATION_CAUSES
from tickfolk.formats.cnc.games import TICK_RATE, TS
from tickfolk.formats.cnc.kinds import Kinds
from tickfolk.formats.cnc.soldier import Soldier
from tickfolk.sim.handles.actor import Actor
from tickfolk.tools.viewer.director import Director
from tickfolk.view.backdrop import Backdrop
from tickfolk.view.projection import Projection

_SIZE = (960, 540)
_ZOOM = 3
_POST = (11.5, 13.5)  # in cells: near the cliff, so that a burning man has a way to fall
_PYRES = (_POST, (17.5, 23.5), (16.5, 9.5), (4.5, 8.5))  # then the beach, the bridge, and far from water
_SCRATCH = 0.001
_SLOW = 0.5  # of his speed, at which a jump jet hovers
_DEATH_KEYS = "0123456789x"
_OWN_KEYS = {
    "Ready",
    "Walk",
    "FireUp",
    "Down",
    "Prone",
    "Crawl",
    "FireProne",
    "Up",
    "Fly",
    "Hover",
    "FireFly",
}
_OWN_KEYS |= {"Struggle", "Die1", "Die2"}


def _field(kinds: Kinds, item: Item, seed: int | None) -> Scene:
    """The demo's field with nobody on it, at the game's own rate and scale."""
    look = kinds.catalogue.look(item)
    kinds.kind(item)
    demo = load_scene("infantry")
    world = World(demo.world.space, TICK_RATE, 1 if seed is None else seed)
    looks = {
        name: look if made is item else kinds.catalogue.look(made) for name, (_, made) in kinds.made.items()
    }
    scene = Scene(world, looks, camera=demo.camera, team_colors=demo.team_colors)
    scene.title, scene.sounds, scene._props, scene._ground = item.name, demo.sounds, demo._props, demo._ground
    scene._size = scene.camera.size = _SIZE
    scale = kinds.mod.game.tile_px[0] / TS.tile_px[0]
    lift = demo.camera.projection.lift * scale
    scene.camera.projection = Projection.isometric(kinds.mod.game.tile_px, world.space.cell, lift)
    scene.camera.zoom = _ZOOM
    assert isinstance(scene._ground, Backdrop)
    scene._ground.scale = scale
    return scene


class Sandbox(Director):
    """The base of both sandboxes: the unit respawns once it and all that it left behind are gone."""

    takes_input = True

    def __init__(self, kinds: Kinds, item: Item, seed: int | None) -> None:
        super().__init__(_field(kinds, item, seed))
        self.kind = kinds.made[item.name][0]
        self.remarks = " ".join(self.scene.looks_of(item.name)[0].notes[:1])
        self.man: Actor

    def _spawn(self, cells: tuple[float, float]) -> None:
        x, y = (part * self.world.space.cell for part in cells)
        self.man = self.world.spawn(self.kind, x, y, 45, team="blue")

    def _shown(self) -> Actor | None:
        """The unit, or else what it left behind."""
        left = (actor for actor in self.world.actors() if actor.kind != "post")
        return next(left, None) if self.man.gone else self.man

    def before_draw(self) -> None:
        if (shown := self._shown()) and (sprite := self.view.sprite(shown)):
            p = self.camera.projection
            back = shown.z * p.lift / p.scale_y / math.sqrt(2)  # along x and y, to the ground behind him
            self.camera.x, self.camera.y = sprite.x - back, sprite.y - back

    def draw(self, pen: Pen) -> None:
        if (shown := self._shown()) and (sprite := self.view.sprite(shown)):
            words = f"{shown.kind}   {shown.action}   stage {shown.stage or 0}   frame {sprite.frame}"
            pen.text((12, 8), words, size=20)
        if self.remarks:
            pen.text((12, 36), self.remarks.strip(), size=13)


class BurningSandbox(Sandbox):
    """The burning man spawns on the cliff, the beach, the bridge and dry land in turn."""

    help = "Space next start"
    seconds = 30

    def __init__(self, kinds: Kinds, item: Item, seed: int | None) -> None:
        super().__init__(kinds, item, seed)
        self._pyres = itertools.cycle(_PYRES)
        self._spawn(next(self._pyres))
        self.scripted = False

    def on_input(self, controls: Controls) -> None:
        if "space" in controls.pressed:
            self.world.actors().remove()

    def before_tick(self) -> None:
        if self._shown() is None:
            self._spawn(next(self._pyres))


class SoldierSandbox(Sandbox):
    """The script presses the same keys as a person does."""

    scripted = False

    def __init__(self, kinds: Kinds, item: Item, seed: int | None) -> None:
        super().__init__(kinds, item, seed)
        assert isinstance(item.type, Soldier)
        self._kinds = itertools.cycle([kinds.kind(item, jump_jet=True), self.kind])
        self._playable = [name for name, action in item.type.actions.items() if action.run.count > 0]
        self._others = [name for name in self._playable if name not in _OWN_KEYS]
        self._others += ["Ready"] if self._others else []  # which stands him up again, whatever came before
        self._next_other = itertools.cycle(self._others)
        self._deaths = _DEATH_KEYS[
            : len(CAUSES) if item.type.game.second_generation else FIRST_GENERATION_CAUSES
        ]
        self._flies = item.type.jump_jet
        self._afraid = False
        if item.type.fearless or "Down" not in self._playable:
            self.remarks += " He never lies down, as he is Fearless or has no Down."
        self._controls = Controls()
        self._post = self.world.spawn(make_kind("post", {"radius": 0, "states": {"stand": {}}}), 0, 0)
        self._enlist(_POST)
        self._lesson = [
            Controls(frozenset(held), pressed if tick == 0 else ())
            for held, pressed, ticks in self._input_script()
            for tick in range(ticks)
        ]
        self.seconds = len(self._lesson) / TICK_RATE
        deaths = "0-9, X" if len(self._deaths) > FIRST_GENERATION_CAUSES else "0-5"
        self.help = (
            f"WASD walk   Shift slowly   F fire   C crawl   J fly   B struggle   N next action   {deaths} die"
        )

    def _input_script(self) -> Iterator[tuple[str, tuple[str, ...], int]]:
        """The input script: keys held, keys pressed, and for how many ticks."""
        yield from ((way, (), 9) for way in ("", "wa", "a", "as", "s", "sd", "d", "dw", "w"))
        yield from (("f", (), 30), ("", ("c",), 12), ("a", (), 20), ("f", (), 30), ("", ("c",), 55))
        if "Struggle" in self._playable:
            yield "", ("b",), 85
        if "Fly" in self._playable and not self._flies:
            yield from (("d", ("j",), 30), ("af", (), 30), ("", (), 45), ("", ("j",), 5))
        yield from (("", ("n",), 24) for _ in self._others)
        yield from (
            ("", (key,), 130 if CAUSES[_DEATH_KEYS.index(key)] == "burn" else 32) for key in self._deaths
        )

    def _enlist(self, cells: tuple[float, float]) -> None:
        self._spawn(cells)
        self.man.state = "hold"

    def script(self) -> None:
        if self._shown() is None:
            self._enlist(_POST)
        self.on_input(self._lesson[self.world.tick % len(self._lesson)])

    def on_input(self, controls: Controls) -> None:
        """Input buffering: a tap of F between two ticks is kept for the next."""
        self._controls = replace(
            controls, pressed=("f",) if "f" in controls.pressed + self._controls.pressed else ()
        )
        for key in controls.pressed:
            if key in self._deaths and not self.man.alive:
                self._revive(_POST)
            if self.man.alive:
                self._press(key)

    def _revive(self, cells: tuple[float, float]) -> None:
        if not self.man.gone:
            self.man.remove()
        self._enlist(cells)

    def _press(self, key: str) -> None:
        man = self.man
        if key == "c":
            self._afraid = not self._afraid
        elif key == "j":
            self.kind = next(self._kinds)
            self._revive((man.x / self.world.space.cell, man.y / self.world.space.cell))
        elif key == "b" and "webbed" in self.kind.states:
            man.signal("web")
        elif key == "n" and self._others:
            man.play(next(self._next_other))
        elif len(key) == 1 and key in self._deaths:
            man.hurt(man.health, cause=CAUSES[_DEATH_KEYS.index(key)])

    def before_tick(self) -> None:
        if self._shown() is None:
            self._enlist(_POST)
        if self.man.alive:
            self._steer(self.man, self._controls)
        self._controls = replace(self._controls, pressed=())

    def _steer(self, man: Actor, controls: Controls) -> None:
        definition = self.kind._definition
        if man.state == "guard":
            man.state = "hold"
        if self._afraid:
            man.hurt(_SCRATCH, self._post)
            man.health, man.target = definition.health, None
        across = controls.axis("a", "d") or controls.axis("left", "right")
        down = controls.axis("w", "s") or controls.axis("up", "down")
        x, y = down + across, down - across
        speed = definition.speed * (_SLOW if controls.down("left shift", "right shift") else 1)
        if man.state == "webbed" or not (x or y):
            man.velocity = (0, 0)
        else:
            man.velocity = (x * speed / math.sqrt(x * x + y * y), y * speed / math.sqrt(x * x + y * y))
        man.control(fire=controls.down("f"))
        if controls.down("f") and definition.drill and not definition.drill.weapon:
            man.action = "FireProne" if self._afraid else "FireUp"


def open_sandbox(kinds: Kinds, name: str | None, seed: int | None) -> Sandbox | None:
    """None for what is neither a soldier nor a burning man."""
    item = kinds.catalogue.choose(name)
    if isinstance(item.type, Soldier):
        return SoldierSandbox(kinds, item, seed)
    return BurningSandbox(kinds, item, seed) if item.type and item.type.running_frames is not None else None
