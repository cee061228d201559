"""Artillery. Its rules are all in the scene and the kinds: this passes on the keys, and hands out turns."""

import tickfolk as tf
from tickfolk.templates.artillery import computer, hud, turns, weapons
from tickfolk.templates.artillery.girder import Girder
from tickfolk.templates.widgets import Spot

_FIRE = ("space", "mouse1")
_AIM_SPEED = 1.2  # degrees a tick
_FOLLOWED = ("bomblet", *(weapon.kind for weapon in (*weapons.CHARGED, *weapons.ANIMALS)))
_SLACK = 0.4  # the most of the screen by which the camera lets its subject stray from the middle
_EASE = 0.12  # the share of the rest that it makes up in a tick


class Game(tf.Game):
    help = (
        "A, D or left, right: walk   |   W or Enter: jump   |   mouse or up, down: aim   |   "
        "Space or click: fire   |   1-5, Z-N or the menu: weapon"
    )
    people: tuple[str, ...] = ("red",)  # the teams that are played by hand
    whim = 12  # how much the computer likes a weapon that it has not yet used

    def enter(self, scene: tf.Scene) -> None:
        super().enter(scene)
        self._controls: tf.Controls | None = None  # None until a person plays
        self._girder = Girder(scene)
        self._held = self.view.animator.add(scene.looks_of("puffin_kit")[0], layer=1, visible=False)
        self.world.prepare(self.world.kinds["puffin"])
        turns.begin_next(self.world)

    def on_input(self, controls: tf.Controls) -> None:
        before, self._controls = self._controls, controls
        world, puffin = self.world, turns.active(self.world)
        if turns.team_to_play(world) not in self.people:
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
                self._girder = Girder(self.scene, self._girder.slant + (1 if key == "down" else -1))
        if puffin is None or puffin.state not in ("act", "retreat"):
            return
        across = controls.axis("a", "d") or controls.axis("left", "right")
        puffin.control((across, 0), use=controls.down("w", "return"))
        if puffin.state == "act" and before and before.pointer != controls.pointer and not (across or on_bar):
            (x, y), (to_x, to_y) = weapons.middle(puffin), self.camera.to_world(*controls.pointer)
            weapons.aim(puffin, to_x - x, weapons.elevation_of(to_x - x, to_y - y))

    def before_tick(self) -> None:
        world = self.world
        if turns.is_over(world):
            turns.begin_next(world)
        puffin = turns.active(world)
        if turns.team_to_play(world) not in self.people:
            computer.play(self.scene, puffin, self.whim)
        elif puffin is not None:
            self._obey_held_keys(puffin, self._controls or tf.Controls())

    def after_tick(self, events: tf.Events[tf.Event]) -> None:
        self._follow(turns.active(self.world))

    def before_draw(self) -> None:
        """Put the weapon in the wings of the puffin who is aiming."""
        puffin = self._aiming()
        body = None if puffin is None else self.view.sprite(puffin)
        self._held.visible = body is not None and weapons.chosen(self.world) in weapons.AIMED
        if puffin is not None and body is not None and self._held.visible:
            self._held.play(weapons.chosen(self.world).name)
            self._held.x, self._held.y = body.x, body.y - weapons.MIDDLE + 2
            self._held.heading = puffin.vars["bearing"]

    def draw(self, pen: tf.Pen) -> None:
        world, camera, puffin = self.world, self.camera, self._aiming()
        pointer = None if self._controls is None else self._controls.pointer
        hud.draw_field(pen, camera, world)
        if puffin is not None and weapons.chosen(world) in weapons.AIMED:
            hud.draw_aim(pen, camera, world, puffin)
        elif puffin and pointer and puffin.team in self.people and weapons.chosen(world) == weapons.GIRDER:
            hud.draw_girder(pen, camera, self._girder, puffin, camera.to_world(*pointer))
        hud.draw_bar(pen, self.scene, pointer if turns.team_to_play(world) in self.people else None)

    def _aiming(self) -> tf.Actor | None:
        puffin = turns.active(self.world)
        return puffin if puffin is not None and puffin.state in ("act", "charge") else None

    def _fire(self, puffin: tf.Actor | None, pointer: Spot) -> None:
        weapon = weapons.chosen(self.world)
        if puffin is None or puffin.state != "act":
            self.world.signal("fire")
        elif weapon == weapons.GIRDER:
            self._girder.lay(puffin, self.camera.to_world(*pointer))
        else:
            puffin.signal("charge" if weapon in weapons.CHARGED else weapon.name)

    def _obey_held_keys(self, puffin: tf.Actor, controls: tf.Controls) -> None:
        weapon, lift = weapons.chosen(self.world), controls.axis("down", "up")
        if puffin.state == "ready":
            puffin.control((0, 0))
        elif puffin.state == "act" and lift and weapon in weapons.AIMED:
            weapons.aim(puffin, weapons.facing(puffin), puffin.vars["elevation"] + lift * _AIM_SPEED)
        elif puffin.state == "charge":
            is_full = puffin.vars["power"] >= self.world.vars["most_power"]
            if is_full or not controls.held.intersection(_FIRE):
                puffin.signal(weapon.name)

    def _follow(self, puffin: tf.Actor | None) -> None:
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
