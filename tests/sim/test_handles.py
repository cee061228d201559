"""Handles across restores and pickles. After a restore, an id may go to an actor of another kind."""

import pickle

import pytest
from sim.arenas import POST, SLUG, kind
from support import field, refusal

GOAT = kind("goat")


@pytest.fixture(params=[False, True], ids=["new kinds", "known kinds"])
def world(request):
    """A restore keeps the numbers of the kinds that its snapshot knows, and gives the others again."""
    world = field()
    for known in (GOAT, POST) if request.param else ():
        world.spawn(known, 100, 100).remove()
    return world


def test_an_actor_is_gone_while_its_id_is_another_kinds(world):
    empty = world.snapshot()
    post = world.spawn(POST, 100, 100)
    with_post = world.snapshot()
    world.restore(empty)
    goat = world.spawn(GOAT, 100, 100)
    assert (goat.id, post.gone, post.alive) == (post.id, True, False)
    assert post != goat and post not in {goat}
    before = world.hash()
    for use in (lambda: post.state, lambda: post.hurt(1), post.remove, lambda: goat.hurt(1, by=post)):
        assert f"Actor {post.id} is gone" in refusal(use)
    assert world.hash() == before
    world.restore(with_post)
    assert (post.kind, goat.gone) == ("post", True)


def test_variables_that_were_held_do_not_reach_the_newcomer(world):
    empty = world.snapshot()
    variables = world.spawn(POST, 100, 100).vars
    world.restore(empty)
    goat = world.spawn(GOAT, 100, 100)
    assert "is gone" in refusal(variables.__setitem__, "gold", 1)
    assert dict(goat.vars) == {}


def test_a_group_keeps_only_those_who_are_still_of_their_kind(world):
    empty = world.snapshot()
    posts = world.spawn_many(POST, [100, 200, 300], 100)
    tail, with_posts = posts[1:], world.snapshot()
    world.restore(empty)
    assert len(posts) == 0
    newcomers = [world.spawn(k, 100, 100) for k in (GOAT, POST, GOAT)]
    assert list(posts) == list(tail) == [newcomers[1]]
    posts.hurt(10)
    assert world.actors().health.tolist() == [100, 90, 100]
    world.restore(with_posts)
    assert posts.x.tolist() == [100, 200, 300]


@pytest.mark.parametrize("read_first", [True, False])
def test_the_actors_of_an_event_stay_of_their_kinds(world, read_first):
    empty = world.snapshot()
    victim, attacker = world.spawn_many(POST, [100, 200], 100)
    victim.hurt(1, by=attacker)
    events = world.step()
    if read_first:
        assert events[0].other == attacker
    world.restore(empty)
    goats = world.spawn_many(GOAT, [100, 200], 100)
    [hit] = events
    assert [hit.actor.id, hit.other.id] == goats.id.tolist()
    assert (hit.kind, hit.actor.gone, hit.other.gone) == ("post", True, True)


def test_a_shot_that_an_event_names_does_not_become_a_later_spawn(world):
    world.spawn(kind("gun", {"move": "shoot", "shot": "slug"}, SLUG, team="red"), 100, 100)
    world.spawn(POST, 300, 100)
    before = world.snapshot()
    events = world.step()
    world.restore(before)
    goat = world.spawn(GOAT, 100, 100)
    assert (events[0].name, events[0].other.id, events[0].other.gone) == ("shot", goat.id, True)


def test_a_world_pickles_together_with_its_actors_and_groups(world):
    posts = world.spawn_many(POST, [100, 200], 100)
    copy, post, group = pickle.loads(pickle.dumps((world, posts[0], posts)))
    assert list(copy.actors()) == list(group) == [post, group[1]]
    post.hurt(10)
    assert (group.health.tolist(), posts.health.tolist()) == ([90, 100], [100, 100])


@pytest.mark.parametrize("count", [1, 100])
def test_an_actor_that_a_restore_took_away_is_still_gone_when_unpickled(world, count):
    empty = world.snapshot()
    post = world.spawn_many(POST, [100] * count, 100)[-1]
    world.restore(empty)
    world.spawn(GOAT, 100, 100)
    _, copy = pickle.loads(pickle.dumps((world, post)))
    assert (copy.id, copy.gone) == (post.id, True)
