import numpy as np
import pytest
from PIL import Image
from support import numbered, refusal

import tickfolk as tf

LOOK = """\
format = 1

[sheet]
image = "art/sheet.png"
cell = [4, 4]
hotspot = [2, 3]
facings = 2

[clips]
stand = { start = 0, count = 1, stride = 1 }
walk = { start = 2, count = 2, stride = 2, fps = 10, events = { step = [1] } }
yawn = { start = 6, count = 2, fps = 8 }  # café

[programs.idle]
play = "stand"
for = ["2s", "5s"]
next = { idle = 3, yawn = 1 }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "art").mkdir()
    cells = numbered(8)
    Image.fromarray(np.vstack([np.hstack(cells[:4]), np.hstack(cells[4:])])).save(
        tmp_path / "art" / "sheet.png"
    )
    return tmp_path


def load(folder, text, encoding="utf-8", name="carrier.look.toml"):
    (folder / name).write_bytes(text.encode(encoding))
    return tf.load(folder / name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LOOK, "utf-8"),
        (LOOK, "utf-8-sig"),
        (LOOK, "utf-16"),
        (LOOK.replace(" = ", "\xa0=\xa0"), "utf-8"),
        (LOOK.replace("\n", "\r\n"), "cp1252"),
        (LOOK.replace('"art/sheet.png"', "'art\\Sheet.PNG'"), "utf-8"),
    ],
)
def test_a_look_file_reads_the_same_however_it_was_saved(folder, text, encoding):
    look = load(folder, text, encoding)
    walk = look.clips["walk"]
    assert (look.name, walk.facings, walk.durations, walk.frames(180)) == ("carrier", 2, [100, 100], [4, 5])
    assert (look.clips["yawn"].facings, look.clips["yawn"].durations) == (1, [125, 125])
    assert [look.image(n).getpixel((0, 0))[0] for n in range(8)] == list(range(0, 80, 10))
    assert look.programs["idle"].for_ms == (2000, 5000)


def test_a_look_file_is_known_by_its_content_and_found_in_its_folder(folder):
    assert list(load(folder, LOOK, name="anything.txt").clips) == ["stand", "walk", "yawn"]
    load(folder, LOOK)
    load(folder, LOOK, name="other.look.toml")
    assert tf.load(folder, "OTHER").name == "other"
    assert "name one" in refusal(tf.load, folder)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("art/sheet.png", "art/shet.png", 4, "Did you mean 'sheet.png'?"),
        ("start = 6", "start = 7", 12, "needs frame 8, but 'art/sheet.png' has only 0 to 7"),
        ("count = 2, stride = 2", "count = 2, stride = 5", 11, "Facing 1 needs frame 8"),
        ("hotspot", "hotspt", 6, "Did you mean 'hotspot'?"),
        ("fps = 8", "fsp = 8", 12, "clips.yawn.fsp: There is no such key. Did you mean 'fps'?"),
        ("fps = 8", "fps = nan", 12, "nan will not do"),
        ("fps = 8", "duration = 100", 12, 'Give a time with its unit, such as "250ms"'),
        ("fps = 8", "duration = 100ms", 12, "in quotes"),
        ("fps = 8", 'duration = "3t"', 12, "tick_rate"),
        ("fps = 8", 'duration = "0ms"', 12, "too short"),
        ("fps = 8", 'durations = ["1s"]', 12, "There are 1 for 2 frames"),
        ("fps = 8", 'fps = 8, duration = "1s"', 12, "either"),
        ("step = [1]", "step = [2]", 11, "Its steps count from 0 to 1"),
        ('play = "stand"', 'play = "stnad"', 15, "Did you mean 'stand'?"),
        ("yawn = 1 }", "yarn = 1 }", 17, "Did you mean 'yawn'?"),
        ('["2s", "5s"]', '[\n"2s",\n5,\n]', 18, "will not do"),
        ("cell = [4, 4]", "cell = [40, 4]", 5, "which is 16 by 8 pixels"),
        ("cell = [4, 4]", "cell = 4", 5, "[width, height]"),
        ("facings = 2", "", 10, "A stride needs facings"),
        ("facings = 2", 'facings = ["left", "rihgt"]', 7, "Did you mean 'right'?"),
        ("format = 1", "format = 7", 1, "Upgrade"),
        ("[programs.idle]", "[frames.9]\n[programs.idle]", 14, "from 0 to 7"),
    ],
)
def test_a_fault_is_named_with_its_line_and_a_cure(folder, old, new, line, words):
    message = refusal(load, folder, LOOK.replace(old, new))
    assert message.startswith(f"{folder / 'carrier.look.toml'}:{line}: ")
    assert words in message


def test_ticks_margins_colour_keys_and_clips_with_their_own_images(folder):
    sheet = np.full((6, 11, 3), (255, 0, 255), np.uint8)
    sheet[2:4, 2:4], sheet[1:5, 6:10] = 7, 9
    Image.fromarray(sheet).save(folder / "keyed.bmp")
    for number, picture in enumerate(numbered(3, (6, 6))):
        Image.fromarray(picture).save(folder / f"run_{number}.png")
    text = """tick_rate = 20
    [clips.idle]
    image = "keyed.bmp"
    cell = [4, 4]
    margin = 1
    spacing = 1
    transparent = "#ff00ff"
    duration = "3t"
    [clips.run]
    image = "run_*.png"
    """
    look = load(folder, text)
    assert (look.clips["idle"].durations, look.clips["run"].frames()) == ([150, 150], [2, 3, 4])
    assert [look.image(n).getbbox() for n in range(3)] == [(1, 1, 3, 3), (0, 0, 4, 4), (0, 0, 6, 6)]
