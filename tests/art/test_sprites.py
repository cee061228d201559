import copy
import tracemalloc

import numpy as np
import pytest
from support import look_of, refusal

import tickfolk as tf


def armed():
    """A 20 x 20 canvas with only a few pixels drawn, so that it is trimmed."""
    picture = np.zeros((20, 20, 4), np.uint8)
    picture[5:9, 12:15] = 255
    return tf.make_look(
        [picture, picture],
        hotspot=(8, 18),
        facings=["right"],
        mirror=True,
        boxes={"body": (10, 4, 6, 10)},
        frames={"0": {"points": {"hand": (15, 10)}}, "1": {"hotspot": (9, 18)}},
    )


def test_points_and_boxes_are_on_the_untrimmed_canvas_and_mirror_with_it():
    sprite = tf.Animator().add(armed(), x=100, y=50)
    assert (sprite.point("hand"), sprite.box("body")) == ((107, 42), (102, 36, 6, 10))
    sprite.heading = 180
    assert (sprite.point("hand"), sprite.box("body")) == ((93, 42), (92, 36, 6, 10))
    assert sprite.look.image(0).size == (20, 20)
    assert sprite.look.image(0).getbbox() == (12, 5, 15, 9)


def test_points_follow_scale_and_rotation():
    sprite = tf.Animator().add(armed(), scale=2, rotation=90)
    assert sprite.point("hand") == pytest.approx((16, 14))


def test_a_frame_may_lack_a_point_but_a_look_may_not():
    animator = tf.Animator()
    sprite = animator.add(armed())
    animator.advance(0.1)
    assert sprite.point("hand") is None
    assert sprite.box("body") == (1, -14, 6, 10)
    assert "Did you mean 'hand'?" in refusal(sprite.point, "hnad")


def test_a_frames_hotspot_goes_before_its_clips_and_that_before_the_sheets():
    look = look_of(
        hotspot=(1, 1),
        points={"origin": (0, 0)},
        frames={"1": {"hotspot": (3, 3)}},
        clips={"plain": {"count": 1}, "own": {"count": 2, "hotspot": (2, 2)}},
    )
    animator = tf.Animator()
    plain, own = animator.add(look, "plain"), animator.add(look, "own")
    assert (plain.point("origin"), own.point("origin")) == ((-1, -1), (-2, -2))
    animator.advance(0.1)
    assert own.point("origin") == (-3, -3)


def test_attached_sprites_ride_turn_and_go_with_their_parent():
    animator = tf.Animator()
    knight, sword, flame = (animator.add(armed(), x=100, y=50) for _ in range(3))
    sword.attach(knight, "hand")
    flame.attach(sword, "hand", turn=False)
    knight.heading, knight.x = 180, 200
    assert (sword.x, sword.y, sword.mirrored, sword.parent) == (193, 42, True, knight)
    assert (flame.x, flame.y, flame.mirrored) == (186, 34, False)
    assert "itself" in refusal(knight.attach, flame, "hand")
    flame.detach()
    knight.remove()
    assert (sword.alive, flame.alive, flame.x, len(animator)) == (False, True, 186, 1)


def test_settings_read_back():
    sprite = tf.Animator().add(look_of())
    given = {
        "x": 0.1,
        "y": -7,
        "z": 2.5,
        "heading": 33.3,
        "scale": (1.5, -1),
        "rotation": 10.1,
        "opacity": 0.3,
    }
    given |= {
        "tint": (1, 2, 3),
        "team_color": (0, 0, 0),
        "layer": -3,
        "visible": False,
        "paused": True,
        "speed": 0.1,
    }
    for name, value in given.items():
        setattr(sprite, name, value)
    assert {name: getattr(sprite, name) for name in given} == given


def test_groups_take_one_value_or_many_and_lose_the_removed():
    animator = tf.Animator()
    group = animator.add_many(look_of(), None, [1, 2, 3], [4, 5, 6], team_color=["red", None, (0, 0, 9)])
    group.x = group.x + 10
    group[group.y > 4].heading = 90
    group[0].remove()
    newcomer = animator.add(look_of(), x=99)
    assert (group.x.tolist(), group.heading.tolist(), group.team_color) == (
        [12, 13],
        [90, 90],
        [None, (0, 0, 9)],
    )
    assert newcomer not in list(group)
    with pytest.raises(ValueError, match="read-only"):
        group.x[0] = 1


def test_a_stale_handle_is_refused_even_when_its_slot_is_used_again():
    animator = tf.Animator()
    old = animator.add(look_of())
    old.remove()
    new = animator.add(look_of())
    assert (old.alive, new.alive, old == new) == (False, True, False)
    for use in (lambda: old.x, lambda: old.frame, old.remove, lambda: old.play("default")):
        assert "is gone" in refusal(use)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda a, look: a.add(look, x=float("nan")), "x is nan"),
        (lambda a, look: a.add(look, opacity=255), "from 0 to 1"),
        (lambda a, look: a.add(look, tint="redd"), "Give a colour"),
        (lambda a, look: a.add(look, scael=2), "Did you mean 'scale'?"),
        (lambda a, look: a.add("farmer"), "tickfolk.load"),
        (lambda a, look: a.add_many(look, None, [1, 2], [1, 2, 3]), "ys has the shape (3,)"),
        (lambda a, look: a.add_many(look, None, np.zeros((2, 2)), [1, 2]), "xs has the shape (2, 2)"),
        (lambda a, look: a.add_many(look, None, [1, float("inf")], 0), "xs[1] is inf"),
        (lambda a, look: a.add_many(look, None, ["a"], 0), "Give a number"),
        (lambda a, look: a.advance(-1), "from 0 to"),
        (lambda a, look: a.advance(float("nan")), "is nan"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, words):
    animator = tf.Animator()
    assert words in refusal(call, animator, look_of())
    assert len(animator) == 0


def test_a_sprite_takes_at_most_128_bytes_however_it_is_added():
    look, count, worst = look_of(), 20_000, 0
    animator = tf.Animator()
    animator.add(look)
    tracemalloc.start()
    for added in range(1, count):
        animator.add(look)
        if added > count // 2:
            worst = max(worst, tracemalloc.get_traced_memory()[0] / added)
    tracemalloc.stop()
    assert 64 < worst <= 128


def outcome(holder, name, value):
    try:
        setattr(holder, name, value)
    except tf.TickfolkError:
        return "refused"
    return getattr(holder, name)


@pytest.mark.parametrize("name", ["x", "y", "z", "heading", "scale", "rotation", "opacity", "layer", "speed"])
def test_one_sprite_takes_and_reads_back_numbers_as_a_group_does(name):
    animator = tf.Animator()
    sprite, group = animator.add(look_of()), animator.add_many(look_of(), None, [0], 0)
    usual = [
        0,
        1,
        -1,
        True,
        0.12345,
        0.00005,
        -1e-20,
        127,
        128,
        359.999999,
        -725.5,
        1000,
        1001,
        1e6,
        10**6 + 1,
    ]
    for value in (*usual, 1e12, 2**60, 10**400, np.float32(0.3), np.int8(3), np.nan, -np.inf, "1", None):
        one, many = outcome(sprite, name, value), outcome(group, name, value)
        assert one == (many if isinstance(many, str) else many[0]), value
        assert type(one) in (str, int if name == "layer" else float)


@pytest.mark.parametrize("color", [(1, 2, 256), (-1, 2, 3), (1, 2.5, 3), (1, 2), (1, 2, "3"), "redd", 7])
def test_the_short_cuts_for_colours_refuse_what_is_none(color):
    assert "Give a colour" in refusal(setattr, tf.Animator().add(look_of()), "tint", color)


def test_a_refused_sprite_uses_up_no_number_and_no_luck():
    def crowd(animator):
        return [repr(s) + str(s.frame) for s in (animator.add(look, random_phase=True) for _ in range(9))]

    look, animator = look_of(), tf.Animator()
    assert "opacity is 2" in refusal(lambda: animator.add(look, label="a", paused=True, opacity=2))
    assert crowd(animator) == crowd(tf.Animator())
    assert not any(sprite.label or sprite.paused for sprite in animator)


def test_a_sprite_can_be_subclassed_and_copied():
    class Doubled(tf.Sprite):
        def __init__(self, sprite, name):
            super().__init__(sprite._animator, sprite._slot)
            self.name = name

        @property
        def x(self):
            return 2 * super().x

    sprite = tf.Animator().add(look_of(), x=3)
    twin = copy.copy(Doubled(sprite, "ada"))
    assert (type(twin), twin.name, twin.x, twin, hash(twin)) == (Doubled, "ada", 6, sprite, hash(sprite))
    copy.copy(sprite).remove()
    assert "Doubled 1 is gone" in refusal(lambda: twin.y)


def test_children_keep_their_order_however_they_come_and_go():
    animator, dice = tf.Animator(), np.random.default_rng(1)
    parent, *others = (animator.add(look_of()) for _ in range(7))
    columns, expected = animator._sprites.table.arrays, []
    for sprite in (others[i] for i in dice.integers(0, 6, 200)):
        expected = [slot for slot in expected if slot != sprite._slot]
        if dice.random() < 0.5:
            sprite.attach(parent)
            expected.append(sprite._slot)
        else:
            sprite.detach()
        line = [columns["child"][parent._slot], *(columns["sibling"][slot] for slot in expected)]
        assert line == [*expected, -1]


def test_attachments_nest_32_deep_and_no_more():
    animator = tf.Animator()
    chain = [animator.add(look_of()) for _ in range(34)]
    for i in (*range(1, 16), *range(17, 33), 16):
        chain[i].attach(chain[i - 1])
    assert "32 deep" in refusal(chain[33].attach, chain[32])
    assert "32 deep" in refusal(chain[0].attach, chain[33])
