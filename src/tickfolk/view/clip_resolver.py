"""Resolves an actor's kind to a look, and its action to a clip or program, with fallbacks."""

from __future__ import annotations

from tickfolk.art import colors
from tickfolk.art.attributes import layer_of
from tickfolk.art.clip import Clip
from tickfolk.art.library import Library
from tickfolk.art.look import Look
from tickfolk.core import constants as core
from tickfolk.core import rng
from tickfolk.sim import constants as sim
from tickfolk.view import constants as view
from tickfolk.view.scene import Scene

# What is shown for an action that a look lacks, before falling back on its first clip.
FALLBACKS: dict[str, tuple[str, ...]] = {
    "walk": ("run",),
    "run": ("walk",),
    "idle": ("stand",),
    "stand": ("idle",),
    "fly": ("walk",),
    "walkload": ("walk",),
    "chop": ("hack", "hacking"),
}
FALLBACKS |= dict.fromkeys(("Walk", "Crawl", "Fly", "Swim"), ("walk", "run"))
FALLBACKS |= dict.fromkeys(("FireUp", "FireProne", "FireFly"), ("shoot", "fire", "attack"))
FALLBACKS |= dict.fromkeys(("Die1", "Die2", "Die5"), ("Die1", "death", "die"))
FALLBACKS |= {"Ready": ("idle", "stand"), "fall": ("run", "walk")}
FALLBACKS |= {"jump": ("fall", "run", "walk"), "climb": ("walk", "run"), "hang": ("climb", "walk", "run")}


def clip_name_for(look: Look, action: str) -> str | None:
    """The name that plays an action in a look, or None if it has nothing for it."""
    return next((name for name in (action, *FALLBACKS.get(action, ())) if look.find(name)), None)


class ClipResolver:
    """The look-ups behind `SpriteSync`, which caches them. Kinds, actions and teams are one world's numbers."""

    def __init__(self, scene: Scene, library: Library) -> None:
        self.looks: list[Look] = []
        self.ware_point = library.names.number("ware")
        self.deck_layers = scene._deck_layers
        self._scene = scene
        self._library = library
        self.compiler = scene.world._simulation.compiler
        self.kind_names = self.compiler.kind_names
        self._choices: dict[str, list[int]] = {}

    def renumber(self) -> tuple[list[int], list[int]]:
        """Take the world's new compiler. Returns its number for each kind and name of the old one, or else LOST."""
        old, new = self.compiler, self._scene.world._simulation.compiler
        self.compiler, self.kind_names = new, new.kind_names
        kinds, names = (
            {text: n for n, text in enumerate(texts)} for texts in (new.kind_names, new.names.texts)
        )
        return (
            [kinds.get(text, view.LOST) for text in old.kind_names],
            [names.get(text, view.LOST) for text in old.names.texts],
        )

    def is_same(self, kind: int, other: int) -> bool:
        """A kind gets a new number when its rules are changed."""
        return kind >= 0 and self.kind_names[kind] == self.kind_names[other]

    def forget_looks(self) -> None:
        self.looks.clear()
        self._choices.clear()

    def look(self, kind: int, serial: int) -> int:
        """The number of an actor's look, or NONE."""
        name = self.kind_names[kind]
        if name not in self._choices:
            looks = self._scene.looks_of(name)
            self._choices[name] = list(range(len(self.looks), len(self.looks) + len(looks)))
            self.looks += looks
        choices = self._choices[name]
        return choices[rng.below(serial, len(choices))] if choices else core.NONE

    @property
    def has_layers(self) -> bool:
        return bool(self._scene.layers)

    def layer(self, kind: str) -> int:
        return layer_of(self._scene.layers.get(kind, 0), f"The layer of {kind!r}")

    def resolve(self, look: int, action: int) -> tuple[int, int]:
        """The node for an action, or NONE to hide the sprite, and how it is timed. NONE asks for the usual one."""
        if action == sim.NOTHING:
            return core.NONE, view.LOOPING
        current = self._library.newest(self.looks[look])
        wanted = "idle" if action == core.NONE else self.compiler.names.texts[action]
        name = clip_name_for(current, wanted) or clip_name_for(current, "idle")
        node = self._library.node(current, name)
        asked = self._library.nodes[node].asked
        if not isinstance(asked, Clip):
            return node, view.LOOPING
        timed = {"stretch": view.STRETCHED, "stage": view.STAGED}.get(asked.timing, 0)
        return node, timed | (view.FINITE if asked.passes else view.LOOPING)

    def team_color(self, team: int) -> int:
        return 0 if team == core.NONE else colors.pack(self._scene._color_of(self.compiler.names.texts[team]))
