"""Plays the dungeon example through its own script."""

import runpy
from types import SimpleNamespace

import pytest
from support import ROOT, middle

from tickfolk.formats import checks

FOLDER = ROOT / "examples" / "dungeon"
game = SimpleNamespace(**runpy.run_path(str(FOLDER / "pygame_dungeon.py")))


def empty(room, hero=None):
    """A room's world without its skeletons, and the hero."""
    view, hero = game.enter(room, hero)
    view.world.actors("skeleton").remove()
    return view.world, hero


def play(world, ticks):
    """Step as the script does, and return the names of the events."""
    names = []
    for _ in range(ticks):
        events = world.step()
        game.open_doors(world, events)
        names += [event.name for event in events]
    return names


def walk(world, hero, column, row):
    """Walk to a cell, and return the names of the events on the way."""
    hero.go_to(*middle(column, row))
    names = []
    while "arrive" not in names:
        assert "no_route" not in names and world.tick < 6000
        names += play(world, 1)
    hero.release()
    return names


def test_the_files_are_clean():
    assert [finding.code for finding in checks.check(FOLDER)] == ["unsent-signal"]  # the game sends "slash"


@pytest.mark.parametrize(
    ("place", "lost"),
    [
        ((130, 182), 10),
        ((120, 160), 10),  # 48 degrees to his left
        ((105, 152), 0),  # 80 degrees
        ((70, 182), 0),  # behind
        ((155, 182), 0),  # too far
    ],
)
def test_the_arc_hits_only_those_ahead(place, lost):
    world, hero = empty("hall")
    hero.place(100, 182)
    skeleton = world.spawn(FOLDER / "skeleton.kind.toml", *place)
    hero.signal("slash")
    play(world, 2)
    (arc,) = world.actors("slash")
    assert (arc.x, arc.y, arc.heading) == (hero.x, hero.y, hero.heading)
    play(world, 20)
    assert (30 - skeleton.health, hero.state, arc.gone) == (lost, "free", True)


@pytest.mark.parametrize(("wall", "lost"), [(False, 10), (True, 0)])
def test_the_arc_does_not_pass_a_wall(wall, lost):
    world, hero = empty("hall")
    if wall:
        world.shut(4, 3)  # its corner is between them
    hero.place(118, 110)
    hero.heading = 45
    skeleton = world.spawn(FOLDER / "skeleton.kind.toml", 146, 137)
    hero.signal("slash")
    play(world, 2)
    assert 30 - skeleton.health == lost


def test_a_skeleton_strikes():
    world, hero = empty("hall")
    world.spawn(FOLDER / "skeleton.kind.toml", hero.x + 40, hero.y)
    play(world, 90)
    assert hero.health == 90


def test_a_door_stays_shut_without_a_key_and_uses_one_up():
    world, hero = empty("hall")
    hero.control((1, 0))
    play(world, 150)
    assert world.is_shut(10, 3) and hero.x == 320 - 9
    hero.vars["keys"] = 2
    assert play(world, 30).count("unlock") == 1
    assert not world.is_shut(10, 3) and hero.x > 352 and hero.vars["keys"] == 1


def test_the_trap_hurts_once_each_time_it_rises():
    world, hero = empty("hall")
    hero.place(*middle(4, 6))
    play(world, 85)
    assert hero.health == 100
    play(world, 100)
    assert (hero.health, list(hero.statuses)) == (85, ["lame"])
    play(world, 100)
    assert hero.health == 70


def test_the_hero_keeps_his_health_keys_and_statuses_and_gets_out():
    hall, hero = empty("hall")
    walk(hall, hero, 4, 6)
    play(hall, 150)  # on the spikes
    for cell in [(8, 8), (9, 3), (11, 7), (13, 2)]:  # a key, the door, a spare key and the heart
        assert "leave" not in walk(hall, hero, *cell)
    assert walk(hall, hero, 14, 9).count("leave") == 1

    crypt, arrived = empty("crypt", hero)
    assert [actor.id for actor in crypt.actors("swordsman")] == [arrived.id]
    assert (arrived.x, arrived.y) == middle(2, 2)
    assert arrived.health == hero.health < 100
    assert arrived.vars["keys"] == 1
    assert arrived.statuses == hero.statuses and list(hero.statuses) == ["mending"]
    play(crypt, 60)
    assert arrived.health == hero.health + 2

    assert "unlock" in walk(crypt, arrived, 6, 8)
    assert "leave" in walk(crypt, arrived, 2, 8)
