"""NumPy's default integer has 32 bits in WebAssembly, and on Windows before NumPy 2. No result may depend on it.

`make ports` also runs this file on those platforms, so it needs nothing but tickfolk and pytest.
"""

import ast
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from narrow_numpy import narrow_numpy

import tickfolk as tf
from tickfolk.formats.stock import stock_names

CELL, FAR = (
    1000,
    125,
)  # the far corner is near the end of the largest grid, which takes 34 bits in fixed point
ROOM = ["......", ".##...", "..#.#.", "..#...", "......"]


def alike(work):
    """What it gives, which is the same with either width."""
    wide = work()
    with narrow_numpy():
        assert work() == wide
    return wide


def far_room():
    blocked = np.ones((FAR + len(ROOM), FAR + len(ROOM[0])), bool)
    blocked[FAR:, FAR:] = tf.Grid.from_text(ROOM).blocked
    return tf.Grid(blocked, cell=CELL)


def test_the_stand_in_overflows_as_webassembly_does():
    with narrow_numpy():
        made = (np.arange(3), np.array([0, 1, 2]), np.flatnonzero([1, 1, 1]), np.ogrid[:3], np.full(3, 2))
        assert [(numbers * (1 << 30))[2] for numbers in made] == [-(1 << 31)] * len(made)
        assert (np.arange(3, dtype=np.int64) * (1 << 30))[2] == 1 << 31


def test_no_array_is_asked_for_in_the_default_integer():
    """The stand-in cannot see these, and the tests below do not reach every line."""
    found = []
    for path in Path(tf.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(node, ast.Call):
                continue
            name = ast.unparse(node.func)
            given = [key.value for key in node.keywords if key.arg == "dtype"]
            given += node.args * (name.startswith("np.") or name.endswith((".astype", ".view")))
            if {"int", "np.int_", "np.uint", "np.long", "'l'", "'L'"} & set(map(ast.unparse, given)):
                found.append(f"{path}:{node.lineno}")
    assert not found, "name a width, such as np.int64"


@pytest.mark.parametrize("name", stock_names("scene"))
def test_a_demo_loads_and_plays_alike(name):
    def play():
        view = tf.View(tf.load_scene(name))
        view.advance(0.1)
        return view.world.hash(), view.sprites(view.world.actors()).x.tolist()

    assert alike(play)[1]


@pytest.mark.parametrize("name", ["hunters", "animals"])
@pytest.mark.parametrize("compiled", [True, False])
def test_a_view_from_afar_is_drawn_alike(name, compiled):
    def draw():
        view = tf.View(tf.load_scene(name))
        view.camera.zoom, view.camera.rotation = 0.02, 20
        with ExitStack() as stack:
            for module in () if compiled else ("painter", "plane", "words"):
                stack.enter_context(mock.patch(f"tickfolk.view.{module}.COMPILED", False))
            return view.image((400, 300)).tobytes()

    assert len(set(alike(draw))) > 20


@pytest.mark.parametrize("radius", [0, 300])
def test_a_route_in_the_far_corner_is_that_of_the_near_one(radius):
    ends = np.array([(0.5, 3.5), (5.5, 2.5)]) * CELL
    near = tf.Navigator(tf.Grid.from_text(ROOM, cell=CELL), radius=radius).path(*ends.tolist())
    far = alike(
        lambda: np.asarray(
            tf.Navigator(far_room(), radius=radius).path(*(ends + FAR * CELL).tolist())
        ).tolist()
    )
    assert len(near) > 2
    assert (np.array(far) - FAR * CELL).tolist() == np.asarray(near).tolist()


@pytest.mark.parametrize("x", [100.0, 32_760.0, 120_000.0])  # 32,768 is the first that takes 33 bits
def test_a_formation_and_its_replay_are_alike_anywhere(x):
    def play():
        world = tf.World(tf.Grid(np.zeros((2, FAR), bool), cell=CELL))
        group = world.spawn_many("chaser", x + 30 * np.arange(6.0), 300)
        recording = world.record()
        group[0].hurt(1, by=group[1])
        group.go_to(x, 900, formation=True)
        for _ in range(30):
            world.step()
        assert recording.verify() is None
        return world.hash(), group.y.min()

    assert alike(play)[1] > 300


def test_a_terrain_predicts_aims_and_lines_up_alike():
    def play():
        world = tf.World(tf.Terrain(np.arange(120)[:, None].repeat(400, axis=1) >= 100))
        walker = tf.make_kind("walker", {"radius": 3, "states": {"walk": {"move": "steer", "speed": 50}}})
        stone = tf.make_kind("stone", {"radius": 1, "states": {"fly": {"move": "fly", "speed": 300}}})
        world.spawn_many(walker, [50, 70, 90], 99).go_to(200, 99, formation=True)
        world.step()
        path = world.predict(stone, 100, 50, ticks=5).path.tolist()
        return world.hash(), path, world.aim(stone, (100, 50), (150, 60))

    assert len(alike(play)[1]) == 6


def test_a_scene_scatters_actors_in_the_far_corner(tmp_path):
    (tmp_path / "far.txt").write_text("#" * FAR + "..\n")
    (tmp_path / "far.scene.toml").write_text(
        f'[grid]\nfile = "far.txt"\ncell = {CELL}\n[[spawn]]\nkind = "chaser"\ncount = 3\n'
    )
    assert (
        min(alike(lambda: tf.load_scene(tmp_path / "far.scene.toml").world.actors().x.tolist())) > FAR * CELL
    )
