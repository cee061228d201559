"""Worlds on a terrain as a whole: state, forecasts, real maps, scenes and the demo."""

import numpy as np
import pytest
from support import real_file, run_python
from terrain.ledges import FLOOR, flat, px, timeline, world_with

import tickfolk as tf
from tickfolk import Controls, Pen
from tickfolk.formats.checks import check
from tickfolk.formats.scenes.terrain_level import standing_places
from tickfolk.space.terrain.land import Land
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.demos.animals import ANIMALS
from tickfolk.tools.shows.launcher import open_show


def island(tick_rate=50):
    world = tf.World(tf.load_terrain("island", water=660), tick_rate, seed=3)
    for i, animal in enumerate(ANIMALS):
        world.spawn(animal, 560 + 150 * i, 150, 180 * (i % 2))
    return world


def test_the_world_has_its_own_land():
    terrain = tf.Terrain(flat())
    world = tf.World(terrain)
    before = world.hash()
    terrain.carve(50, FLOOR, 9)
    assert world.hash() == before and (world.space.solid == flat()).all()
    assert world.space.carve(300, FLOOR, 9) > 0
    assert world.hash() != before and terrain.overlap(300, FLOOR)


def test_snapshots_and_recordings_hold_the_land():
    world = island()
    start, solid = world.snapshot(), world.space.solid
    recording = world.record()
    world.space.carve(700, 420, 30)
    timeline(world, 80)
    world.space.add(900, 300, np.ones((9, 60), bool), hard=True)
    world.space.water = 600
    world.signal("fire")
    timeline(world, 150)
    end, digest, holed = world.snapshot(), world.hash(), world.space.solid
    other = tf.World(world.space, 50)
    assert len(list(recording.replay(other))) == 230 and other.hash() == digest
    world.restore(start)
    assert (world.space.solid == solid).all() and world.space.water == 660 and world.hash() == island().hash()
    world.restore(end)
    assert (world.space.solid == holed).all() and world.hash() == digest


def test_a_snapshot_holds_only_what_changed():
    sizes = []
    for side in (256, 2048):
        world = tf.World(tf.Terrain(np.ones((side, side), bool)))
        world.space.carve(100, 100, 30)
        sizes.append(len(world.snapshot()._changes))
    assert sizes[0] == sizes[1] < 10_000


@pytest.mark.parametrize("tick_rate", [50, 60])
@pytest.mark.parametrize("animal", ANIMALS)
def test_a_forecast_comes_true_and_changes_nothing(animal, tick_rate):
    world = tf.World(tf.load_terrain("island", water=660), tick_rate, seed=5)
    timeline(world, 7)
    before = world.hash()
    early = world.predict(animal, 900, 300, ticks=700)
    assert world.hash() == before and world.space.changed() == []
    actor = world.spawn(animal, 900, 300)
    forecast = actor.predict(700)
    assert forecast.events == early.events
    path, events = [(actor.x, actor.y)], []
    while world.tick < 707 and not actor.gone:
        events += [
            (e.name, world.tick, e.x, e.y, e.reason, e.pixel) for e in world.step() if e.actor == actor
        ]
        path += [] if actor.gone else [(actor.x, actor.y)]
    assert forecast.events == events and len(events) > 2
    assert np.array_equal(forecast.path[: len(path)], path)


def test_the_bands_show_the_pixel_that_cancels_a_jump():
    sheep = world_with(px(200, 1), px(180, 51)).spawn("sheep", 177, FLOOR - 1)
    assert sheep.bands == [
        ("body", (174, FLOOR - 5, 7, 5), None),
        ("roof", (174, FLOOR - 53, 7, 5), (180, FLOOR - 51)),
        ("far_probe", (224, FLOOR - 13, 7, 5), None),
        ("close_probe", (194, FLOOR - 5, 7, 5), (200, FLOOR - 1)),
    ]


@pytest.mark.skipif(not tf.COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("name", ["castle_map", "mushrooms_map", "cave_map", "ropes_map", "blizzard_mask"])
def test_on_real_maps_no_body_overlaps_land_and_no_walker_freezes(name):
    """Over a million actor-ticks in all, among fresh craters."""
    world = tf.World(tf.load_terrain(real_file(f"terrain/{name}.png")), 50, seed=2)
    terrain = world.space
    for x, y in standing_places(terrain, tf.load_kind("sheep"), 60, 9):
        terrain.carve(x, y, 30)
    for luck, animal in enumerate(ANIMALS):
        points = standing_places(terrain, tf.load_kind(animal), 10 if animal == "cow" else 398, luck)
        world.spawn_many(animal, *points.T, np.arange(len(points)) % 2 * 180)
    cells, columns = terrain._land.cells, world._simulation.columns
    dx, dy = (part.ravel() for part in np.mgrid[-3:4, -4:1])
    animals = [k.number for k in world._simulation.compiler.kinds if k.kind.name in ANIMALS]
    total, still, last = 0, np.zeros(2000, int), np.zeros((3, 2000))
    while world.tick < 240:
        world.step()
        here = (columns["serial"][:2000] != 0) & np.isin(columns["kind"][:2000], animals)
        now = np.array([columns[name][:2000] for name in ("x", "y", "heading")])
        xs, ys = (((now[axis, here] + 32768) >> 16)[:, None] + d for axis, d in enumerate((dx, dy)))
        on_map = (xs >= 0) & (xs < terrain.width) & (ys >= 0) & (ys < terrain.height)
        assert not (cells[ys[on_map], xs[on_map]] & 1).any()
        still, last = np.where(here & (now == last).all(axis=0), still + 1, 0), now
        assert still.max() < 25
        total += here.sum()
    assert total > 200_000


@pytest.mark.skipif(not tf.COMPILED, reason="needs the compiled kernels")
def test_compiled_and_interpreted_agree():
    code = """
from terrain.test_whole import *
world = island(60)
world.space.wind = -33
world.spawn_many("sheep", np.arange(30) * 30 + 500, 150)
world.spawn("goat", 1290, 300).control((-0.7, -1))
for tick in range(400):
    if tick in (130, 330):
        world.signal("fire")
    print([e[:1] + e[2:5] + e[6:] for e in world.step()])
print(world.hash())
"""
    assert run_python(code, pure=True) == run_python(code, pure=False)


def test_routine_beats_are_the_same_as_the_whole_rule(monkeypatch):
    """With no ready answers for its size of body, every beat of an actor goes through the whole rule."""

    def hashes():
        world = tf.World(tf.load_terrain("island", water=660), 60, seed=4)
        world.space.add(500, 340, np.ones((2, 300), bool))
        for luck, animal in enumerate(ANIMALS):
            points = standing_places(world.space, tf.load_kind(animal), 30, luck)
            world.spawn_many(animal, *points.T, np.arange(30) % 2 * 180)
        return [timeline(world, 40) and world.hash() for _ in range(5)]

    quick = hashes()
    monkeypatch.setattr(Land, "prepare", lambda *size: None)
    assert hashes() == quick


def test_the_view_follows_craters_water_and_restores():
    world = world_with()
    view = tf.View(tf.Scene(world))
    start, first = world.snapshot(), view.image((600, 400))
    world.space.carve(240, FLOOR + 10, 40)
    world.space.water = 250
    holed = view.image((600, 400))
    assert holed.tobytes() == tf.View(tf.Scene(world)).image((600, 400)).tobytes()
    for spot in ((240, FLOOR + 20), (20, 280), (-30, 280)):
        assert holed.getpixel(at := tuple(map(int, view.camera.to_screen(*spot)))) != first.getpixel(at)
    world.restore(start)
    assert view.image((600, 400)).tobytes() == first.tobytes()


def test_scene_files(tmp_path):
    path = tmp_path / "bay.scene.toml"
    path.write_text('[terrain]\nimage = "island"\nwater = 660\n\n[[spawn]]\nkind = "sheep"\ncount = 30\n')
    world = tf.load_scene(path).world
    assert len(world.actors("sheep")) == 30 and not world.step().named("drown", "land")
    assert check(path) == []
    for text, line, words in [
        ('[terrain]\nimage = "nowhere.png"', 2, "no file"),
        ('[terrain]\nimage = "island"\nrule = "blak"', 3, "black"),
        ('[grid]\nsize = [2, 2]\n[terrain]\nimage = "island"', 3, "one space"),
        ('[terrain]\nimage = "island"\n[[spawn]]\nkind = "castle"\nat = [9, 9]', 3, "needs a Grid"),
    ]:
        path.write_text(text)
        (finding,) = check(path)
        assert finding.line == line and words in finding.message


def test_the_demo_plays_itself_and_takes_hands():
    counts = run_unseen(open_show("animals", None, None, {}), 800)
    assert {"leap", "fall", "land", "bounce", "explode", "drown"} <= counts.keys()
    show = open_show("animals", None, None, {})
    show.on_input(Controls(frozenset({"left"}), ("3", "mouse1"), (700, 300)))
    show.on_input(Controls(frozenset({"left"}), ("space",), (620, 200)))
    show.step(scripted=False)
    assert show.world.actors("mole")[0].state == "dig" and show.world.actors("goat")[0].x < 1290
    before, image = show.world.hash(), show.view.image()
    bare = image.copy()
    show.draw(Pen(image))
    assert show.world.hash() == before
    assert image.crop((610, 200, 630, 240)).tobytes() != bare.crop((610, 200, 630, 240)).tobytes()


def test_run_takes_a_picture_of_a_map(tmp_path):
    tf.Terrain(flat()).image().save(tmp_path / "field.png")
    assert run_unseen(open_show(str(tmp_path / "field.png"), None, None, {}), 400)["explode"] > 0
