"""The `artillery` demo. Its rules are all in its scene and kinds: this passes on the keys, and hands out turns."""

from __future__ import annotations

from tickfolk import Actor, Event, Events, Scene, load
from tickfolk.tools.demos import artillery_computer as computer
from tickfolk.tools.demos import artillery_hud as hud
from tickfolk.tools.demos import artillery_turns as turns
from tickfolk.tools.demos import artillery_weapons as weapons
from tickfolk.tools.viewer.director import Director, InputState
from tickfolk.tools.viewer.overlay import Pen, Spot

_FIRE = ("space", "mouse1")
_AIM_SPEED = 1.2  # degrees a tick
_WHIM, _SHOW_WHIM = 12, 150  # of the computer: against a person, and when it is to show every weapon
_FOLLOWED = ("bomblet", *(weapon.kind for weapon in (*weapons.CHARGED, *weapons.ANIMALS)))
_SLACK = 0.4  # the most of the screen by which the camera lets its subject stray from the middle
_EASE = 0.12  # the share of the rest that it makes up in a tick


class Artillery(Director):
    help = (
        "A, D or left, right: walk   |   W or Enter: jump   |   mouse or up, down: aim   |   "
        "Space or click: fire   |   1-5, Z-N or the menu: weapon"
    )
    seconds = 30
    takes_input = True
    waits = True
    plays_itself = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._controls: InputState | None = None  # None until a person plays
        self._slant = 0
        self._held = self.view.animator.add(load("puffin_kit"), layer=1, visible=False)
        self.world.prepare("puffin")
        turns.begin_next(self.world)

    def play(self, controls: InputState) -> None:
        before, self._controls = self._controls, controls
        world, puffin = self.world, turns.active(self.world)
        if turns.team_to_play(world) != turns.PLAYER:
            return
        on_bar = hud.on_bar(controls.pointer)
        for key in controls.pressed:
            clicked = hud.weapon_at(controls.pointer, self.camera.size) if key == "mouse1" else None
            weapon = clicked or next((one for one in weapons.MENU if one.key == key.strip("[]")), None)
            if weapon is not None and puffin is not None:
                weapons.choose(world, puffin, weapon)
            elif key == "space" or (key == "mouse1" and not on_bar):
                self._fire(puffin, controls.pointer)
            elif key in ("up", "down") and weapons.chosen(world) == weapons.GIRDER:
                self._slant = (self._slant + (1 if key == "down" else -1)) % weapons.SLANTS
        if puffin is None or puffin.state not in ("act", "retreat"):
            return
        across = controls.axis("a", "d") or controls.axis("left", "right")
        puffin.control((across, 0), use=controls.down("w", "return"))
        if puffin.state == "act" and before and before.pointer != controls.pointer and not (across or on_bar):
            (x, y), (to_x, to_y) = weapons.middle(puffin), self.camera.to_world(*controls.pointer)
            weapons.aim(puffin, to_x - x, weapons.elevation_of(to_x - x, to_y - y))

    def step(self, scripted: bool) -> Events[Event]:
        world = self.world
        if turns.is_over(world):
            turns.begin_next(world)
        puffin = turns.active(world)
        if scripted or turns.team_to_play(world) == turns.COMPUTER:
            computer.play(world, puffin, _SHOW_WHIM if scripted else _WHIM)
        elif puffin is not None:
            self._obey_held_keys(puffin, self._controls or InputState())
        events = world.step()
        self._follow(None if puffin is None or puffin.gone else puffin)
        return events

    def aim_camera(self) -> None:
        """Put the weapon in the wings of the puffin who is aiming."""
        puffin = self._aiming()
        body = None if puffin is None else self.view.sprite(puffin)
        self._held.visible = body is not None and weapons.chosen(self.world) in weapons.AIMED
        if puffin is not None and body is not None and self._held.visible:
            self._held.play(weapons.chosen(self.world).name)
            self._held.x, self._held.y = body.x, body.y - weapons.MIDDLE + 2
            self._held.heading = puffin.vars["bearing"]

    def draw(self, pen: Pen) -> None:
        world, camera, puffin = self.world, self.camera, self._aiming()
        pointer = None if self._controls is None else self._controls.pointer
        hud.draw_field(pen, camera, world)
        if puffin is not None and weapons.chosen(world) in weapons.AIMED:
            hud.draw_aim(pen, camera, world, puffin)
        elif puffin and pointer and puffin.team == turns.PLAYER and weapons.chosen(world) == weapons.GIRDER:
            hud.draw_girder(pen, camera, world, puffin, camera.to_world(*pointer), self._slant)
        hud.draw_bar(pen, camera.size, world, pointer)

    def _aiming(self) -> Actor | None:
        puffin = turns.active(self.world)
        return puffin if puffin is not None and puffin.state in ("act", "charge") else None

    def _fire(self, puffin: Actor | None, pointer: Spot) -> None:
        weapon = weapons.chosen(self.world)
        if puffin is None or puffin.state != "act":
            self.world.signal("fire")
        elif weapon == weapons.GIRDER:
            weapons.lay_girder(self.world, puffin, self.camera.to_world(*pointer), self._slant)
        else:
            puffin.signal("charge" if weapon in weapons.CHARGED else weapon.name)

    def _obey_held_keys(self, puffin: Actor, controls: InputState) -> None:
        weapon, lift = weapons.chosen(self.world), controls.axis("down", "up")
        if puffin.state == "ready":
            puffin.control((0, 0))
        elif puffin.state == "act" and lift and weapon in weapons.AIMED:
            weapons.aim(puffin, weapons.facing(puffin), puffin.vars["elevation"] + lift * _AIM_SPEED)
        elif puffin.state == "charge":
            is_full = puffin.vars["power"] >= self.world.vars["most_power"]
            if is_full or not controls.held.intersection(_FIRE):
                puffin.signal(weapon.name)

    def _follow(self, puffin: Actor | None) -> None:
        """Keep in view what flies or walks. While a person stands and aims, he may pan where he likes."""
        if puffin is not None and puffin.state == "act" and not any(puffin.velocity):
            return
        camera, land, everyone = self.camera, self.world.space, self.world.actors()
        subject = next((everyone[i] for i, kind in enumerate(everyone.kind) if kind in _FOLLOWED), puffin)
        if subject is not None:
            camera.x = _eased(camera.x, subject.x, camera.size[0] / camera.zoom, land.width)
            camera.y = _eased(camera.y, subject.y, camera.size[1] / camera.zoom, land.height)


def _eased(now: float, goal: float, shown: float, room: float) -> float:
    """The camera's next place along one axis. The more of the map that it shows, the less it needs to move."""
    slack = _SLACK * shown * shown / room
    wanted = min(max(now, goal - slack), goal + slack)
    wanted = max(min(wanted, room - shown / 2), min(shown, room) / 2)
    return now + round((wanted - now) * _EASE)
