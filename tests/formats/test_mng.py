"""MNG, held against libmng and GraphicsMagick."""

import io
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import real_file

import tickfolk as tf
from tickfolk.formats import mng
from tickfolk.formats.mng.chunks import ENDLESS, pack, unpack

DELAYS = [100, 250, 70, 1500]


def pictures(side=20):
    made = np.random.default_rng(1).integers(1, 256, (4, side, side, 4), np.uint8)
    made[:, ::3, :, 3] = 255
    for i, picture in enumerate(made):
        picture[:, i] = 0
    return list(made)


def image(color, mode="RGBA", size=(2, 2)):
    file = io.BytesIO()
    Image.new(mode, size, color).save(file, "PNG")
    return file.getvalue()[8:]


def built(*parts):
    return (
        mng.SIGNATURE
        + pack("MHDR", struct.pack(">7I", 4, 2, 100, 0, 0, 0, 459))
        + b"".join(parts)
        + pack("MEND")
    )


def fram(mode, ticks, flag=2):
    return pack("FRAM", bytes([mode, 0, flag, 0, 0, 0]) + ticks.to_bytes(4))


def defi(x):
    return pack("DEFI", struct.pack(">HBBii", 0, 0, 0, x, 0))


def loop(count, *body, level=0):
    return pack("LOOP", bytes([level]) + count.to_bytes(4)) + b"".join(body) + pack("ENDL", bytes([level]))


RED, BLUE = image("red"), image("blue")
TERM = pack("TERM", struct.pack(">BBII", 3, 0, 5, ENDLESS))
GLOBAL = pack("IHDR", struct.pack(">2I5B", 2, 2, 8, 3, 0, 0, 0)) + pack("PLTE")
GLOBAL += pack("IDAT", zlib.compress(bytes([0, 0, 1, 0, 1, 0]))) + pack("IEND")


@pytest.fixture(scope="module")
def libmng(tmp_path_factory):
    if not (shutil.which("cc") and Path("/usr/include/libmng.h").exists()):
        pytest.skip("needs a C compiler and libmng-dev")
    player = tmp_path_factory.mktemp("libmng") / "play"
    subprocess.run(["cc", Path(__file__).with_name("play_mng.c"), "-o", player, "-lmng"], check=True)

    def play(data, count):
        width, height = struct.unpack_from(">2I", data, 16)
        out = subprocess.run([player, str(count)], input=data, capture_output=True, check=True).stdout
        rows = np.frombuffer(out, [("delay", "u4"), ("pixels", "u1", (height, width, 4))])
        return rows["pixels"], rows["delay"].tolist()

    return play


@pytest.mark.parametrize("side", [20, 6], ids=["true colour", "few colours"])
def test_libmng_and_we_read_back_exactly_what_we_write(libmng, side):
    data = mng.encode(pictures(side), DELAYS, 0)
    shown, delays = libmng(data, 8)
    assert delays == DELAYS * 2
    assert np.array_equal(shown, pictures(side) * 2)
    film = mng.decode(data)
    assert (film.lengths_ms, film.passes) == (DELAYS, 0)
    assert np.array_equal(film.pictures, pictures(side))


def test_frames_that_share_a_delay_are_still_cleared(libmng):
    shown, delays = libmng(mng.encode(pictures(), [80, 80, 80, 30]), 8)
    assert delays == [80, 80, 80, 30] * 2
    assert np.array_equal(shown, pictures() * 2)


@pytest.mark.parametrize("passes", [1, 3])
def test_passes_survive_and_rounding_does_not_drift(passes):
    film = mng.decode(mng.encode(pictures()[:3], [1000 / 3] * 3, passes))
    assert (film.passes, sum(film.lengths_ms)) == (passes, 1000)


def test_a_file_from_graphicsmagick(tmp_path):
    if not shutil.which("gm"):
        pytest.skip("needs graphicsmagick")
    command = ["gm", "convert", "-dispose", "background"]
    for i, picture in enumerate(pictures()):
        Image.fromarray(picture).save(tmp_path / f"{i}.png")
        command += ["-delay", str(DELAYS[i] // 10), f"{i}.png"]
    subprocess.run([*command, "out.mng"], cwd=tmp_path, check=True)
    look = tf.load(tmp_path / "out.mng")
    clip = look.clips["default"]
    assert clip.durations == DELAYS
    assert np.array_equal([look.image(frame) for frame in clip.frames()], pictures())


@pytest.mark.parametrize(
    "parts",
    [
        [fram(1, 5), RED, defi(2), BLUE],
        [fram(2, 5), RED, defi(1), BLUE, fram(0, 5), defi(2), RED],
        [fram(3, 5), RED, defi(2), BLUE],
        [fram(4, 5), RED, defi(2), BLUE, fram(0, 9, flag=1), RED, pack("FRAM"), BLUE],
        [fram(3, 5), loop(2, RED, loop(3, BLUE, level=1))],
        [pack("PLTE", b"\xff\0\0\0\xff\0"), pack("tRNS", b"\xff\x80"), fram(3, 5), GLOBAL, RED],
    ],
    ids=["mode 1", "mode 2", "mode 3", "mode 4", "loops", "global palette"],
)
def test_built_files_play_as_in_libmng(libmng, parts):
    data = built(TERM, *parts)
    film = mng.decode(data)
    shown, delays = libmng(data, len(film.pictures))
    assert film.lengths_ms == delays
    assert np.array_equal(film.pictures, shown)


@pytest.mark.parametrize(
    ("name", "count", "ms"),
    [("qt/animation", 14, 71), ("qt/ball", 24, 100), ("qt/fire", 33, 50), ("libmng/linux", 20, 100)],
)
def test_real_files(name, count, ms):
    assert tf.load(real_file(f"mng/{name}.mng")).clips["default"].durations == pytest.approx(
        [ms] * count, abs=0.5
    )


def test_an_endless_loop_round_everything_just_repeats():
    film = mng.decode(built(loop(ENDLESS, RED, BLUE)))
    assert (len(film.pictures), film.passes) == (2, 0)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (built(pack("DHDR", b"1234")), "DHDR chunk at byte 48 uses delta-PNG"),
        (built(pack("JHDR")), "JNG"),
        (built(RED).replace(b"IDAT", b"IDAt"), "at byte 73 has a bad checksum"),
        (built(RED)[:-20], "cut off"),
        (built(RED, loop(ENDLESS, BLUE)), "LOOP chunk at byte .* endless loop"),
        (built(loop(ENDLESS)), "endless loop"),
        (built(loop(60_000, loop(60_000, RED, level=1))), "too long"),
        (built(pack("ENDL", b"\0")), "closes no LOOP"),
        (built(), "no image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_place(tmp_path, data, words):
    (tmp_path / "bad.mng").write_bytes(data)
    with pytest.raises(tf.TickfolkError, match=f"bad.mng.*{words}"):
        tf.load(tmp_path / "bad.mng")


def test_any_chunk_cut_short_is_read_or_refused():
    chunks = list(unpack(built(TERM, pack("BACK", bytes(7)), fram(3, 5), defi(1), loop(2, RED))))
    outcomes = set()
    for victim in chunks:
        for size in range(len(victim.data)):
            parts = [pack(c.name, c.data[:size] if c is victim else c.data) for c in chunks]
            try:
                outcomes.add(len(mng.decode(mng.SIGNATURE + b"".join(parts) + pack("MEND")).pictures))
            except tf.TickfolkError:
                outcomes.add("refused")
    assert outcomes == {2, "refused"}
