import numpy as np
import pytest

import tickfolk as tf

SCENE = """
[grid]
rows = ["^=^", "...", "ro."]
playable = [0, 1, 3, 2]
level = 10
[grid.legend]
"^" = { height = 4 }
"=" = { land = "water", bridge = true }
o = { occupant = "ground" }
r = "rock"
[[spawn]]
kind = "soldier"
on = "="
"""


def test_a_scene_file_and_python_give_the_same_level(tmp_path):
    (tmp_path / "level.toml").write_text(SCENE)
    world = tf.load_scene(tmp_path / "level.toml").world
    land = np.array([[0, 2, 0], [0, 0, 0], [4, 0, 0]])
    occupants = np.arange(9).reshape(3, 3) == 7
    heights = [[4, 0, 4], [0, 0, 0], [0, 0, 0]]
    grid = tf.Grid(np.zeros((3, 3), bool)).replace(
        land=land, heights=heights, bridges=land == 2, occupants=occupants, playable=(0, 1, 3, 2), level=10
    )
    own = tf.World(grid)
    assert own.spawn("soldier", 48, 16).z == 40
    assert own.hash() == world.hash()
    assert grid.blocked.tolist() == [[False] * 3, [False] * 3, [True, True, False]]


@pytest.mark.parametrize(
    "change",
    [
        {"heights": [[1, 0]]},
        {"bridges": [[1, 0]]},
        {"occupants": [[2, 0]]},
        {"playable": (0, 0, 1, 1)},
        {"level": 5},
    ],
)
def test_each_part_of_the_relief_is_in_the_hash(change):
    grid = tf.Grid.from_text([".."])
    assert tf.World(grid.replace(**change)).hash() != tf.World(grid).hash() == tf.World(grid.replace()).hash()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"heights": [[1, 2, 3]]}, r"shape \(1, 3\)"),
        ({"heights": [[0.5, 0]]}, "whole numbers from 0 to 255"),
        ({"land": [[6, 0]]}, "from 0 to 5"),
        ({"bridges": [["a", "b"]]}, "from 0 to 1"),
        ({"playable": (1, 0, 2, 1)}, "width"),
        ({"playable": 3}, "column, row, columns, rows"),
    ],
)
def test_a_faulty_layer_is_refused(change, words):
    with pytest.raises(tf.TickfolkError, match=words):
        tf.Grid.from_text([".."]).replace(**change)


def test_a_misspelt_legend_key_is_refused():
    with pytest.raises(tf.TickfolkError, match=r"'hieght'.*height"):
        tf.Grid.from_text(["^"], legend={"^": {"hieght": 1}})


def test_a_shadow_lies_on_the_plateau():
    def picture(height):
        world = tf.World(tf.Grid.from_text(["^"], 32, {"^": {"height": height}}).replace(level=10))
        world.spawn("soldier", 16, 16)
        return np.array(tf.View(tf.Scene(world)).image((64, 200)))

    assert (np.roll(picture(0), -40, axis=0) == picture(4)).all()
