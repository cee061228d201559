import numpy as np
import pygame
import pytest
from PIL import Image
from support import numbered, real_file, refusal

import tickfolk as tf


def reds(look, clip="default"):
    return [look.image(frame).getpixel((0, 0))[0] for frame in look.clips[clip].frames()]


def save_series(folder, pattern, count):
    for number, picture in enumerate(numbered(count)):
        Image.fromarray(picture).save(folder / pattern.format(number + 1))


def animate(path, **options):
    first, *rest = map(Image.fromarray, numbered(3))
    first.save(path, save_all=True, append_images=rest, **options)
    return tf.load(path)


@pytest.mark.parametrize("pattern", ["{}.png", "walk_{}.png", "walk{:03}.PNG", "walk ({}).png"])
def test_a_series_plays_in_numeric_order(tmp_path, pattern):
    save_series(tmp_path, pattern, 12)
    (tmp_path / "._walk_1.png").write_bytes(b"left by another system")
    assert reds(tf.load(tmp_path)) == reds(tf.load(tmp_path / "*.png")) == list(range(0, 120, 10))


def test_several_series_in_a_folder_are_its_clips(tmp_path):
    save_series(tmp_path, "walk_{}.png", 3)
    save_series(tmp_path, "idle_{}.png", 2)
    look = tf.load(tmp_path, fps=4)
    assert (reds(look, "walk"), reds(look, "idle"), look.clips["idle"].durations) == (
        [0, 10, 20],
        [0, 10],
        [250, 250],
    )


@pytest.mark.parametrize("ending", ["gif", "png", "webp"])
def test_animated_files_keep_their_delays_and_are_known_by_content(tmp_path, ending):
    animate(tmp_path / f"a.{ending}", duration=[50, 200, 70], loop=0, lossless=True)
    look = tf.load((tmp_path / f"a.{ending}").rename(tmp_path / "a.dat"))
    assert (reds(look), look.clips["default"].durations, look.clips["default"].passes) == (
        [0, 10, 20],
        [50, 200, 70],
        0,
    )


def test_a_gif_with_zero_delays_plays_at_100_ms(tmp_path):
    assert animate(tmp_path / "a.gif", duration=[0, 10, 20]).clips["default"].durations == [100, 100, 20]


@pytest.mark.parametrize(
    ("name", "options", "passes"), [("a.gif", {}, 1), ("a.gif", {"loop": 2}, 3), ("a.png", {"loop": 2}, 2)]
)
def test_how_often_a_file_plays(tmp_path, name, options, passes):
    assert animate(tmp_path / name, duration=50, **options).clips["default"].passes == passes


def test_an_apngs_default_image_is_no_frame(tmp_path):
    assert reds(animate(tmp_path / "a.png", duration=50, default_image=True)) == [10, 20]


def test_a_real_webp():
    path = real_file("webp/kollada_animation.webp")
    look, image = tf.load(path), Image.open(path)
    image.seek(image.n_frames - 1)
    last, ours = np.array(image.convert("RGBA")), np.array(look.image(image.n_frames - 1))
    assert np.array_equal(ours[last[..., 3] > 0], last[last[..., 3] > 0])
    assert len(look.clips["default"].durations) == image.n_frames


def test_a_grid_sheet_needs_no_look_file(tmp_path):
    Image.fromarray(np.hstack(numbered(6))).save(tmp_path / "sheet.png")
    assert reds(tf.load(tmp_path / "sheet.png", cell=(4, 4))) == [0, 10, 20, 30, 40, 50]
    assert tf.load(tmp_path / "sheet.png", cell=(4, 4), facings=2).clips["default"].frames(180) == [3, 4, 5]
    assert reds(tf.load(tmp_path / "sheet.png", cell=(4, 4), clips={"run": {"start": 4}}), "run") == [40, 50]
    assert "Did you mean 'cell'?" in refusal(tf.load, tmp_path / "sheet.png", cel=(4, 4))


def test_looks_from_memory():
    surface = pygame.Surface((4, 4))
    surface.fill((30, 0, 0))
    surface.set_at((1, 1), "magenta")
    surface.set_colorkey("magenta")
    look = tf.make_look(
        {"walk": [surface, Image.new("RGB", (4, 4), (40, 0, 0))], "idle": numbered(2)[1]}, fps=5
    )
    assert (reds(look, "walk"), reds(look, "idle"), look.clips["walk"].durations) == (
        [30, 40],
        [10],
        [200, 200],
    )
    assert look.image(0).getpixel((1, 1))[3] == 0


def test_a_shadow_a_team_mask_and_a_team_shade_may_be_in_memory_or_in_files(tmp_path):
    greys = {"shadow": (0, 0, 0, 90), "team_mask": (255, 255, 255, 255), "team_shade": (70, 70, 70, 255)}
    pictures = {key: Image.new("RGBA", (4, 4), grey) for key, grey in greys.items()}
    files = {key: str(tmp_path / f"{key}.png") for key in pictures}
    for key, picture in pictures.items():
        picture.save(files[key])
        assert f"`{key}` goes with one sheet" in refusal(tf.make_look, {"a": picture}, **{key: picture})
    for keys in (pictures, files, {key: [picture] for key, picture in pictures.items()}):
        (frame,) = tf.make_look(numbered(1), **keys).frames
        assert (frame.shadow.pixels[0, 0].tolist(), frame.team.pixels[0, 0].tolist()) == ([90], [70, 255])
    assert "'the team_shade' is not laid out as" in refusal(tf.make_look, numbered(1), team_shade=numbered(2))


@pytest.mark.parametrize("images", [np.zeros((4, 4, 4)), np.zeros((4, 4), np.uint8), "hero.png", [], None])
def test_what_is_no_picture_is_refused(images):
    assert "Give " in refusal(tf.make_look, images)


def test_damaged_missing_and_huge_files_are_refused_by_name(tmp_path):
    noise = np.random.default_rng(1).integers(0, 255, (64, 64, 4), np.uint8)
    Image.fromarray(noise).save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:900])
    (tmp_path / "empty.png").touch()
    Image.new("1", (40_000, 1)).save(tmp_path / "wide.png")
    for name, words in (
        ("cut", "cut off"),
        ("empty", "empty or damaged"),
        ("wide", "32,767"),
        ("whol", "Did you mean 'whole.png'?"),
    ):
        message = refusal(tf.load, tmp_path / f"{name}.png")
        assert (f"{name}.png" in message, words in message) == (True, True)
