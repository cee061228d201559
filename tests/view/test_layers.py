import numpy as np
import pygame
import pytest
from PIL import Image
from support import refusal
from view.shows import BLUE, GREEN, GREY, RED, block, box_of, color_at, pixels, staged

import tickfolk as tf
from tickfolk.adapters.pygame import Batch
from tickfolk.view import pictures, plane
from tickfolk.view.camera import Camera
from tickfolk.view.painter import painter_of
from tickfolk.view.words import words

EARTH = (150, 100, 50)


def loaded(tmp_path, text, space='terrain = { image = "land.png" }'):
    """A map of 400 by 120 whose lower half is land, before a blue sky. `dot.png` is red, and 8 by 100."""
    land = np.zeros((120, 400, 4), np.uint8)
    land[60:] = (*EARTH, 255)
    Image.fromarray(land).save(tmp_path / "land.png")
    dot = Image.new("RGBA", (50, 100))
    dot.paste(RED, (0, 0, 8, 100))
    dot.save(tmp_path / "dot.png")
    (tmp_path / "a.scene.toml").write_text(f'{space}\nview.background = "blue"\n{text}')
    return tf.View(tf.load_scene(tmp_path / "a.scene.toml"))


def red_columns(view):
    return np.flatnonzero(np.diff((pixels(view)[30] == RED).all(axis=1).astype(int), prepend=0) == 1).tolist()


@pytest.mark.parametrize(("layer", "colors"), [(-30, [BLUE, EARTH]), (-15, [RED, EARTH]), (-10, [RED, RED])])
def test_a_sprite_goes_behind_between_or_before_the_sky_and_the_land(tmp_path, layer, colors):
    view = loaded(tmp_path, "view.sky_layer = -20\nview.ground_layer = -10")
    view.animator.add(block(RED, (20, 40)), x=200, y=80, layer=layer)
    assert [color_at(view, 60, y) for y in (50, 70)] == colors


def test_by_default_all_sprites_are_before_the_land(tmp_path):
    view = loaded(tmp_path, "")
    view.animator.add(block(RED, (20, 40)), x=200, y=80, layer=-127)
    assert color_at(view, 60, 70) == RED


def test_a_grids_ground_has_holes_and_edges_through_which_lower_layers_show(tmp_path):
    grid = 'grid = { size = [10, 3], cell = 40 }\nview.ground = "land.png"'
    view = loaded(tmp_path, '[[parallax]]\nimage = "dot.png"\nat = [196, 40]', grid)
    assert [color_at(view, 60, y, (120, 160)) for y in (30, 70, 90, 150)] == [BLUE, RED, EARTH, RED]


def test_a_picture_scrolls_by_its_factor_behind_the_land_and_a_crater_shows_it(tmp_path):
    view = loaded(tmp_path, '[[parallax]]\nimage = "dot.png"\nat = [200, 0]\nfactor = [0.25, 1]')
    assert box_of(pixels(view), RED) == (60, 0, 68, 60)
    view.camera.x += 40
    assert red_columns(view) == [50]
    view.world.space.carve(234, 80, 10)
    assert color_at(view, 54, 80) == RED


@pytest.mark.parametrize("zoom", [1, 2, 0.5])
@pytest.mark.parametrize("x", [200, 213, -7000, 900_000])
def test_a_picture_repeats_for_ever(tmp_path, zoom, x):
    view = loaded(tmp_path, '[[parallax]]\nimage = "dot.png"\nat = [0, 0]\nrepeat = "x"\nfactor = [1, 0]')
    view.camera.x, view.camera.zoom = x, zoom
    expected = [round(column) for column in np.arange(-x % 50 - 500, 500, 50) * zoom + 60 if 0 < column < 120]
    assert [column for column in red_columns(view) if column] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("zoom", [0.37, 1.13, 1.5, 2.9])
def test_no_gap_opens_between_copies(tmp_path, zoom):
    Image.new("RGB", (301, 263), GREEN).save(tmp_path / "wall.png")
    view = loaded(tmp_path, '[[parallax]]\nimage = "wall.png"\nrepeat = "both"\nfactor = 0.3\nlayer = 5')
    view.camera.zoom = zoom
    for view.camera.x in range(0, 3000, 370):
        assert (pixels(view, (1000, 800)) == GREEN).all()


def test_any_layer_moves_and_repeats_with_all_on_it_and_is_picked_where_it_shows():
    actor, view = staged()
    view.scene.parallax[0], view.scene.repeat[0] = 0, (40, 0)
    view.scene._parallax_origin = (60, 60)
    view.camera.x = view.camera.y = 500
    assert box_of(pixels(view), GREY) == (15, 70, 105, 80)
    assert view.actor_at(100, 75) == actor
    view.scene.parallax.clear(), view.scene.repeat.clear()
    assert box_of(pixels(view), GREY) is None
    view.scene.repeat[0] = 1e-9
    view.camera.zoom = 1 / 1024
    pixels(view)
    view.scene.parallax[0] = "far"
    assert "parallax of layer 0" in refusal(pixels, view)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("factor = 0.5", "Give an `image`"),
        ('layer = 3\nrepeat = "x"', "[width, height]"),
        ('image = "dott.png"', "dot.png"),
        ("layer = 3\n[[parallax]]\nlayer = 3\nfactor = 2", "a layer of its own"),
    ],
)
def test_refusals(tmp_path, text, words):
    assert words in refusal(loaded, tmp_path, f"[[parallax]]\n{text}")


def test_pictures_never_take_the_actors_layer_unasked(tmp_path):
    assert "Lower `sky_layer`" in refusal(
        loaded, tmp_path, 'view.sky_layer = -2\n[[parallax]]\nimage = "dot.png"'
    )


def test_without_the_compositor_a_large_picture_is_zoomed_rightly_and_not_kept():
    view, screen = tf.View(tf.load_scene("platformer")), pygame.Surface((320, 180), depth=24)
    batch, view.camera.follow, view.camera.x, view.camera.y = Batch(view), None, 1500, 300
    for view.camera.zoom in (2, 4, 8):
        batch.draw(screen)
        assert abs(pygame.surfarray.array3d(screen).swapaxes(0, 1) - pixels(view, (320, 180))).max() <= 3
    assert batch._surfaces._pixels < 1_000_000


@pytest.mark.parametrize("depth", [32, 24])
def test_pygame_draws_in_parts_and_sorts_a_games_sprite_between_sky_and_land(tmp_path, depth):
    view = loaded(tmp_path, "terrain.water = 100\nview.ground_layer = -10", 'terrain.image = "land.png"')
    screen, batch, own = pygame.Surface((120, 120), depth=depth), Batch(view), pygame.sprite.Sprite()
    own.image, own.rect, own.layer = pygame.Surface((20, 40)), pygame.Rect(50, 40, 20, 40), -20
    own.image.fill(RED)
    batch.draw(screen, [own])
    sorted_in = pygame.image.tobytes(screen, "RGB")
    batch.draw(screen, to_layer=-11)
    assert screen.get_at((60, 70))[:3] == BLUE
    screen.blit(own.image, own.rect)
    batch.draw(screen, from_layer=-10)
    view.animator.add(block(RED, (20, 40)), x=200, y=80, layer=-20)
    assert pygame.image.tobytes(screen, "RGB") == sorted_in
    assert abs(pygame.surfarray.array3d(screen).swapaxes(0, 1) - pixels(view)).max() <= 1


@pytest.mark.parametrize("seed", range(40))
def test_the_kernel_lays_planes_as_numpy_does_under_any_camera(seed, monkeypatch):
    dice = np.random.default_rng(seed)
    rgba = dice.integers(0, 256, (4, *dice.integers(1, 12, 2), 4))
    rgba[0, ..., 3], rgba[1, ..., 3] = 0, 255
    water = words(np.array([(9, 90, 200, alpha) for alpha in (0, 100, 200, 255)]))
    land = plane.Plane(
        words(rgba), dice.integers(0, 4, dice.integers(1, 9, 2)), dice.uniform(2, 20, 2), water
    )
    land._rim_top = int(dice.integers(-20, 40))
    sky = plane.Plane(rim=words(dice.integers(0, 256, (30, 3))))
    camera = Camera(*dice.uniform(-20, 90, 2), 2 ** dice.uniform(-3, 2), dice.choice([0, 0, 1, 90, 180, 217]))
    camera.size, found = (90, 70), []
    for is_compiled in (True, False):
        monkeypatch.setattr(plane, "COMPILED", is_compiled)
        sheet = plane.Sheet(False)
        sheet.show([(one, camera._matrix()) for one in (sky, land)[seed % 2 :]], *camera.size)
        found.append(sheet.pixels)
    assert (found[0] == found[1]).all()


@pytest.mark.parametrize("seed", range(24))
def test_wide_and_opaque_pictures_are_drawn_as_pygame_draws_them(seed):
    dice = np.random.default_rng(seed)
    rgba = dice.integers(0, 256, (30, dice.choice([17, 40, 129, 300]), 4), np.uint8)
    alphas = dice.choice([0, 255, 255, 90], (30, 300 // 20 + 1)).repeat(20, axis=1)[:, : rgba.shape[1]]
    rgba[..., 3] = alphas if seed % 3 else 255
    team = {"team_mask": rgba[::-1] * (dice.random((30, 1, 1)) < 0.5)} if seed % 4 == 1 else {}
    settings = {"scale": dice.choice([1, 1, 2, 4]), "opacity": dice.choice([1, 1, 0.6]), "team_color": RED}
    animator = tf.Animator()
    sprites = animator.add_many(
        tf.make_look(rgba, hotspot=(8, 8), **team), None, [-30, 70], [-9, 50], **settings
    )
    sprites[1].flash(GREEN, dice.choice([0, 0.3]))
    animator.advance(0.1)
    found = []
    for depth in (32, 24):
        screen = pygame.Surface((150, 90), depth=depth)
        screen.set_clip((3, 2, 140, 80))
        Batch(animator).draw(screen)
        found.append(pygame.surfarray.array3d(screen).astype(int))
    assert found[0].any() and abs(found[0] - found[1]).max() <= 4


def test_large_frames_are_packed_before_they_are_drawn():
    def film(count):
        return tf.make_look([np.full((400, 400, 4), 1 + n, np.uint8) for n in range(count)])

    def packed():
        return np.count_nonzero(painter_of(animator).compositor.pictures.arrays["stride"])

    animator, screen = tf.Animator(), pygame.Surface((8, 8), depth=32)
    animator.add(film(16), visible=False)
    Batch(animator).draw(screen)
    assert packed() == 16
    animator.add(film(3), visible=False)
    assert [(Batch(animator).draw(screen), packed())[1] for _ in range(4)] == [17, 18, 19, 19]
    assert pictures.Ahead(animator._library.poses, 400 * 400 * 2).due() == [0, 1]


def test_a_view_has_its_shots_looks_ready_before_the_first_is_fired():
    view = tf.View(tf.load_scene("hunters"))
    Batch(view)
    assert "explosion" in {look.name for look in view.animator._library.looks}
