"""Sprites in bulk, flashes and labels."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from screens import require
from support import field, look_of, refusal
from view.shows import BLUE, DUMMY, GREEN, GREY, RED, WHITE, block, box_of, color_at, pixels, staged

import tickfolk as tf

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def test_the_sprites_of_a_group_are_in_its_order_without_the_unseen_and_may_differ_in_look():
    world = field()
    looks = {"dummy": look_of(clips={"a": {"frames": [0]}, "b": {"frames": [1]}}), "guard": None}
    looks["chaser"] = look_of(clips={"b": {"frames": [5]}, "c": {"frames": [6]}})
    view = tf.View(tf.Scene(world, looks))
    actors = [world.spawn(kind, 50 * n, 90) for n, kind in enumerate((DUMMY, "guard", "chaser", DUMMY), 1)]
    sprites = view.sprites(world.actors())
    assert list(sprites) == [view.sprite(actors[i]) for i in (0, 2, 3)]
    assert view.sprites(actors[::-1] * 2).x.tolist() == [200, 150, 50]
    sprites.tint = np.array([RED, GREEN, BLUE], np.uint8)
    sprites.play("b")
    assert "has no clip" in refusal(sprites.play, "a")
    assert (sprites.tint, sprites.frame.tolist()) == ([RED, GREEN, BLUE], [1, 5, 1])
    actors[0].remove()
    view.catch_up()
    assert len(sprites) == 2 and len(view.sprites(world.actors("nobody"))) == 0
    assert "this view's world" in refusal(view.sprites, field().actors())


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("settings", [{}, {"tint": RED}, {"team_color": BLUE}])
def test_a_flash_reaches_its_colour_whatever_the_tint_and_spares_the_shadow(scale, settings):
    shadow = np.zeros((10, 10, 4), np.uint8)
    shadow[:, 5:, 3] = 128
    body = np.full((10, 10, 4), (*GREY, 255), np.uint8)
    body[:, 5:] = 0
    actor, view = staged(
        look=tf.make_look(body, shadow=shadow, team_mask=np.full((10, 10, 4), 255, np.uint8))
    )
    sprite = view.sprite(actor)
    for name, value in (settings | {"scale": scale}).items():
        setattr(sprite, name, value)
    before = pixels(view)
    view.sprites([actor]).flash(WHITE, 0.4)
    assert (color_at(view, 57, 75), color_at(view, 62, 75)) == (WHITE, tuple(before[75, 62]))
    view.advance(0.2)
    assert color_at(view, 57, 75) == pytest.approx((before[75, 57] + 255) / 2, abs=2)
    view.advance(0.2)
    assert (pixels(view) == before).all()


def test_a_new_sprite_in_a_used_slot_is_bare():
    actor, view = staged(bars={"dummy": True})
    sprite = view.sprite(actor)
    sprite.flash(), setattr(sprite, "label", "x")
    actor.remove()
    empty = pixels(view)
    assert view.animator.add(block(GREY), x=60, y=80).label is None
    assert (pixels(view) != empty).any(axis=2).sum() == 100 and color_at(view, 60, 75) == GREY


def test_a_label_is_centred_over_its_sprite_and_its_bar_and_is_sorted_with_it():
    actor, view = staged(bars={"dummy": True})
    sprite = view.sprite(actor)
    sprite.label = label = tf.Label("HHH", RED, 20)
    left, top, right, bottom = box_of(pixels(view), RED)
    assert abs(left + right - 120) <= 3 and 54 <= bottom <= 62 and sprite.label is label
    wall = view.animator.add(block(BLUE, (100, 60)), x=60, y=79)
    assert box_of(pixels(view), RED) == (left, top, right, bottom)
    wall.y = 81
    assert box_of(pixels(view), RED) is None
    wall.remove()
    sprite.label = tf.Label("HHH\nHHH", RED, 20)
    assert box_of(pixels(view), RED) == (left, top - 26, right, bottom)
    sprite.visible = False
    assert box_of(pixels(view), RED) is None


def test_a_label_shows_while_its_sprite_is_off_the_screen_and_does_not_bob():
    frames = [np.full((height, 10, 4), 200, np.uint8) for height in (10, 30)]
    look = tf.make_look(frames, clips={"idle": {"frames": [0]}, "jump": {"frames": [1]}})
    _, view = staged()
    sprite = view.animator.add(look, x=60, y=135, label=tf.Label("H", RED, 30))
    box = box_of(pixels(view), RED)
    sprite.play("jump")
    assert box_of(pixels(view), RED) == box is not None


def lettered(label):
    _, view = staged()
    view.animator.add(block(GREY), x=60, y=60, label=label)
    return view.image((120, 120)).tobytes()


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.text(st.characters()))
@example("\0\ud800\U0010ffff\u202e\t\r\n\ufeff{}%s")
@example("W" * 100_000)
@example("\n" * 5000 + "\ufdfa" * 900)
def test_any_text_is_drawn(text):
    assert lettered(text) != lettered(None) or not any(c.isalnum() for c in text[-2:])


def test_a_letter_that_the_font_lacks_loses_its_accent_or_is_a_box():
    assert lettered("Zoë") == lettered("Zoe\u0308") == lettered("Z\u200bo\xade") == lettered("Zoe")
    assert lettered("Ж") == lettered("兵") == lettered("\0") not in (lettered(None), lettered("?"))
    require(FONT.exists(), "the DejaVu fonts")
    assert len({lettered(tf.Label(text, font=FONT)) for text in ("Ж", "Я", "ë", "e", "兵")}) == 5


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_font_is_refused_or_gives_boxes(tmp_path, seed):
    require(FONT.exists(), "the DejaVu fonts")
    data, dice = np.frombuffer(FONT.read_bytes(), np.uint8).copy(), np.random.default_rng(seed)
    data[dice.integers(50_000, 80_000, 600)] = dice.integers(0, 256, 600)
    (tmp_path / "a.ttf").write_bytes(data.tobytes())
    try:
        label = tf.Label("Hello wörld 0123", font=tmp_path / "a.ttf")
    except tf.TickfolkError as error:
        assert ".ttf" in str(error)
    else:
        assert lettered(label) != lettered(None)


def test_text_that_changes_for_ever_takes_no_more_memory():
    animator = tf.Animator()
    group = animator.add_many(block(GREY), None, [0, 1], 0, label=["0123456789", None])
    poses = len(animator._library.poses)
    for count in range(300):
        group.label = [str(count), str(count + 1)]
    assert (len(animator._library.poses), group.label) == (poses, ["299", "300"])
    group.remove()
    assert animator._sprites.letters == {}


def test_refusals_say_what_to_give():
    sprite = (animator := tf.Animator()).add(block(GREY, points={"hand": [0, 0]}))
    assert "Give text" in refusal(setattr, sprite, "label", 5)
    assert "list of 2" in refusal(animator.add_many, block(GREY), None, [0, 1], 0, label=["a"])
    assert ".ttf" in refusal(tf.Label, "a", font="nowhere/DejaVuSans.ttf")
    assert "colour" in refusal(sprite.flash, "reed")
    assert "Leave out" in refusal(animator.add(block(GREY)).attach, sprite, "hand", behind=True)
