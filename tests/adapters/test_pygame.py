import tracemalloc

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import look_of, refusal, run_python

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, Speaker

GREY = (100, 100, 100)
BGR = (0xFF, 0xFF00, 0xFF0000, 0)


def square(color, size=4, **keys):
    return tf.make_look(np.full((size, size, 4), color, np.uint8), **keys)


@pytest.fixture(params=["compositor", "pygame's blits", "a browser's order"])
def screen(request):
    formats = {"compositor": (32,), "pygame's blits": (24,), "a browser's order": (32, BGR)}
    surface = pygame.Surface((24, 24), 0, *formats[request.param])
    surface.fill(GREY)
    return surface


def drawn(screen, animator, *others):
    Batch(animator).draw(screen, *others)
    return pygame.surfarray.array3d(screen).swapaxes(0, 1).astype(int)


def covered(pixels):
    rows, columns = np.nonzero((pixels != GREY).any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(
    ("settings", "box"),
    [
        ({}, (13, 7, 15, 10)),
        ({"heading": 180}, (9, 7, 11, 10)),
        ({"scale": (-1, 1)}, (9, 7, 11, 10)),
        ({"scale": 2}, (14, 2, 18, 8)),
        ({"rotation": 90}, (14, 13, 17, 15)),
        ({"z": 5}, (13, 2, 15, 5)),
    ],
)
def test_a_trimmed_frame_lands_where_its_canvas_puts_it(screen, settings, box):
    picture = np.zeros((8, 9, 4), np.uint8)
    picture[2:5, 4:6] = 255
    animator = tf.Animator()
    animator.add(tf.make_look(picture, hotspot=(3, 7), mirror=True), x=12, y=12, **settings)
    assert covered(drawn(screen, animator)) == box


@pytest.mark.parametrize(
    ("settings", "color"),
    [
        ({}, (200, 200, 200)),
        ({"team_color": (255, 0, 51)}, (200, 0, 40)),
        ({"tint": (255, 0, 51)}, (200, 0, 40)),
        ({"opacity": 0.25}, (125, 125, 125)),
        ({"visible": False}, GREY),
    ],
)
def test_colours(screen, settings, color):
    animator = tf.Animator()
    animator.add(
        square((200, 200, 200, 255), team_mask=np.full((4, 4, 4), 255, np.uint8)), x=12, y=12, **settings
    )
    assert drawn(screen, animator)[10, 12] == pytest.approx(color, abs=1)


def test_order_is_by_layer_then_depth_with_shadows_beneath_all(screen):
    animator = tf.Animator()
    shadow = np.full((8, 8, 4), (0, 0, 0, 128), np.uint8)
    front = animator.add(square((255, 0, 0, 255), 8, shadow=shadow), x=12, y=13)
    animator.add(square((0, 255, 0, 255), 8), x=12, y=12)
    assert drawn(screen, animator)[8, 12].tolist() == [255, 0, 0]
    front.layer = -1
    assert drawn(screen, animator)[8, 12].tolist() == [0, 255, 0]
    front.layer, front.z = 0, 50
    screen.fill(GREY)
    pixels = drawn(screen, animator)
    assert (pixels[8, 12].tolist(), pixels[12, 12].tolist()) == ([0, 255, 0], pytest.approx([50] * 3, abs=1))


@pytest.mark.parametrize(("depth", "color"), [(1, [0, 0, 255]), (-1, [255, 0, 0])])
def test_an_attached_sprite_is_drawn_just_before_or_behind_its_parent(screen, depth, color):
    animator = tf.Animator()
    ware = animator.add(square((0, 0, 255, 255)))
    ware.attach(animator.add(square((255, 0, 0, 255), 8, points={"hand": (4, 2, depth)}), x=12, y=16), "hand")
    pixels = drawn(screen, animator)
    assert (pixels[9, 12].tolist(), pixels[6, 12].tolist()) == (color, [0, 0, 255])


def test_a_games_own_sprites_are_sorted_in(screen):
    animator = tf.Animator()
    animator.add(square((255, 0, 0, 255), 8), x=8, y=10)
    animator.add(square((0, 255, 0, 255), 8), x=16, y=14)
    own = pygame.sprite.Sprite()
    own.image = pygame.Surface((8, 8))
    own.rect = own.image.get_rect(midbottom=(12, 12))
    assert drawn(screen, animator, pygame.sprite.Group(own))[8, [6, 10, 14]].tolist() == [
        [255, 0, 0],
        [0, 0, 0],
        [0, 255, 0],
    ]
    assert "image and a rect" in refusal(Batch(animator).draw, screen, [object()])


@settings(deadline=None, max_examples=60)
@given(st.integers(0, 10_000), st.sampled_from([1, 1, 2, -3]), st.sampled_from([0, 0, 90, 180]))
def test_the_compositor_draws_what_pygame_does_and_stays_in_the_clip_area(seed, scale, rotation):
    random = np.random.default_rng(seed)
    pictures = random.integers(0, 256, (3, *random.integers(1, 30, 2), 4), np.uint8)
    pictures[..., 3] = random.choice([0, 255, 255, 90 if seed % 2 else 0], pictures.shape[:3])
    look = tf.make_look(
        pictures,
        team_mask=random.integers(0, 256, pictures.shape, np.uint8) if seed % 3 else None,
        mirror=True,
    )
    animator = tf.Animator(seed)
    xs, ys, headings = random.integers(-20, 80, (3, 6))
    animator.add_many(
        look,
        None,
        xs,
        ys,
        heading=headings * 9,
        team_color="orange",
        scale=scale,
        rotation=rotation,
        random_phase=True,
    )
    frames = []
    for depth in (32, 24):
        whole = pygame.Surface((70, 70), depth=depth)
        whole.fill(GREY)
        part = whole.subsurface((3, 4, 61, 59))
        part.set_clip((2, 1, 57, 55))
        Batch(animator).draw(part)
        frames.append(pygame.surfarray.array3d(whole).astype(int))
        assert not part.get_locked()
    assert abs(frames[0] - frames[1]).max() <= 6
    frames[0][5:62, 5:60] = GREY
    assert (frames[0] == GREY).all()


def test_a_surface_with_alpha_keeps_it():
    animator = tf.Animator()
    animator.add(square((200, 0, 0, 128)), x=2, y=4)
    surface = pygame.Surface((8, 8), pygame.SRCALPHA)
    Batch(animator).draw(surface)
    assert (tuple(surface.get_at((1, 1))), surface.get_at((6, 6)).a) == ((200, 0, 0, 128), 0)


def test_a_view_is_drawn_with_its_ground():
    view = tf.View(tf.load_scene("hunters"))
    surface = pygame.Surface((300, 200), depth=32)
    Batch(view).draw(surface)
    assert pygame.image.tobytes(surface, "RGB") == view.image((300, 200)).tobytes()


def test_the_speaker_plays_each_sound_of_the_scene_once_if_it_is_near():
    view = tf.View(tf.load_scene("hunters"))
    speaker = Speaker(view)
    for x, played in ((600, 1), (90_000, 0)):
        view.camera.x = x
        view.world.actors("hunter").hurt(1)
        assert speaker.play(view.advance(0) + view.world.step()) >= played
        assert pygame.mixer.get_busy() == bool(played)
        pygame.mixer.stop()


def test_importing_the_adapter_does_not_import_pygame():
    code = "import sys, tickfolk.adapters.pygame; print('pygame' in sys.modules, 'PIL' in sys.modules)"
    assert run_python(code, pure=False).split() == ["False", "False"]


def test_bad_arguments():
    assert "Animator or a View" in refusal(Batch, look_of())
    assert "pygame Surface" in refusal(Batch(tf.Animator()).draw, None)


@pytest.mark.parametrize("clip", [(500, 0, 10, 10), (0, 500, 10, 10), (-50, -50, 10, 10), (5, 5, 0, 0)])
def test_a_clip_area_off_the_surface_draws_nothing(screen, clip):
    batch = Batch(tf.View(tf.Scene(tf.World(tf.Terrain(np.ones((40, 40), bool))))))
    screen.set_clip(clip)
    for _ in range(3):
        batch.draw(screen)
    assert (pygame.surfarray.array3d(screen) == GREY).all()


@pytest.mark.parametrize("scale", [0.5, 0.75, 1.5, 2.5, -1.5])
def test_a_pixel_on_the_edge_between_two_texels_takes_the_same_one_on_every_path(scale):
    noise = np.random.default_rng(1).integers(0, 256, (20, 20, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    animator, pictures = tf.Animator(), []
    animator.add(tf.make_look(noise), x=60, y=60, scale=(scale, abs(scale)))
    for depth, left in ((32, 0), (24, 0), (32, 56), (32, 57), (32, 58)):
        surface = pygame.Surface((120, 120), depth=depth)
        surface.set_clip((left, 0, 120, 120))
        pictures.append(drawn(surface, animator)[:, 58:].tobytes())
    assert len(set(pictures)) == 1 and any(pictures[0])


def test_many_small_animators_take_little_memory():
    screen, batches = pygame.Surface((24, 24), depth=32), []
    for count in range(11):
        (animator := tf.Animator()).add(square((9, 9, 9, 255)))
        batches.append(Batch(animator))
        batches[-1].draw(screen)
        if count == 0:
            tracemalloc.start()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 10 * 1e6


@pytest.mark.skipif(not tf.COMPILED, reason="needs the compositor")
@pytest.mark.parametrize("from_layer", [-100, 0])
def test_a_browsers_order_of_colours_gets_the_compositors_picture(monkeypatch, from_layer):
    view, guest = tf.View(tf.load_scene("hunters")), pygame.sprite.Sprite()
    view.camera.zoom *= 1.3
    guest.image, guest.rect = pygame.Surface((40, 40), pygame.SRCALPHA), pygame.Rect(90, 50, 40, 40)
    guest.image.fill((250, 20, 90, 150))
    batch, pictures = Batch(view), []
    monkeypatch.setattr(batch._painter, "blits", lambda *_: pytest.fail("it passed the compositor by"))
    for size in ((240, 160), (301, 200)):
        for screen in (pygame.Surface(size, 0, 32), pygame.Surface(size, 0, 32, BGR)):
            screen.fill((200, 90, 10))
            screen.set_clip(7, 9, 220, 140)
            batch.draw(screen, [guest], from_layer=from_layer)
            pictures.append(pygame.image.tobytes(screen, "RGB"))
        assert pictures[-1] == pictures[-2] != bytes((200, 90, 10)) * size[0] * size[1]
