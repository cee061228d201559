"""The page, in Chromium."""

import http.client
import itertools
import re
import shutil
import sys

import numpy as np
import pytest
import screens
from painting import BLUE, LOOK, RED, blob, paint
from support import real_file
from tools.preview.pages import card, pixels

import tickfolk as tf
from tickfolk.formats.stock import STOCK
from tickfolk.tools.commands import preview as command
from tickfolk.view.ground import BACKGROUND
from tickfolk.view.painter import painter_of

WATCH = """(node, [selector, attribute]) => {
    const seen = [];
    setInterval(() => seen.push(node.querySelector(selector)?.getAttribute(attribute)), 20);
    return seen;
}"""


def stop_clock(tab):
    tab.clock.install(time=0)
    tab.clock.pause_at(3600)


def sightings(tab, card, selector, attribute, seconds):
    """An attribute of what `selector` matches in a card, each time it changes, on a clock that the test moves.

    Polling in real time would miss what shows for only a moment. Call `stop_clock` before the page loads.
    """
    card.scroll_into_view_if_needed()
    tab.wait_for_function("node => node.inSight", arg=card.element_handle())
    seen = card.evaluate_handle(WATCH, [selector, attribute])
    tab.clock.run_for(seconds * 1000)
    return [value for value, _ in itertools.groupby(seen.json_value())]


def trimmed(rgb):
    rows, columns = np.nonzero(abs(rgb - BACKGROUND).max(axis=2) > 2)
    return rgb[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def test_it_plays_steps_and_scrubs_with_the_files_own_numbers(tab, show, tmp_path):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    stop_clock(tab)
    show(blob(tmp_path))
    walk = card(tab, "walk")
    assert walk.locator(".steps span").all_inner_texts() == ["0", "1", "2", "1"]
    frames = [title.split(",")[0][-1] for title in sightings(tab, walk, ".steps .now", "title", 1)]
    assert "01210" in "".join(frames)
    walk.locator("input").fill("3")
    walk.locator(".steps span").nth(2).click()
    assert walk.locator(".status").inner_text().split() == ["step", "2", "100", "ms", "step"]
    assert tab.inner_text("#play") == "Play"
    seen = []
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.keyboard.press(key)
        seen.append(walk.locator("output").inner_text())
    assert seen == ["1", "0", "1"]
    assert tab.locator(".sheet .unused").all_inner_texts() == ["3"]
    assert [url for url in requests if not url.startswith("data:")] == [tab.url]


@pytest.mark.parametrize("name", ["knight", "sheep"])
def test_each_facing_is_drawn_as_the_engine_draws_it(tab, show, name):
    show(name)
    tab.select_option("#zoom", "1")
    if name == "knight":
        tab.fill("#team", "#2040ff")
    card(tab, "walk").locator(".steps span").nth(1).click()
    look = tf.load(name)
    canvases = card(tab, "walk").locator("canvas").all()
    for canvas, heading in zip(canvases, look.clips["walk"].table.headings, strict=True):
        animator = tf.Animator()
        animator.add(look, "walk", 50, 70, heading=heading, team_color="#2040ff").stage = 1
        rgba = pixels(canvas)
        shown = rgba[..., :3] * rgba[..., 3:] / 255 + BACKGROUND * (1 - rgba[..., 3:] / 255)
        assert (
            abs(trimmed(shown) - trimmed(np.asarray(painter_of(animator).image(100, 100)).astype(int))).max()
            < 4
        )


def test_the_switches_add_their_marks(tab, show, tmp_path):
    show(blob(tmp_path))
    tab.click("#play")
    pictures = [pixels(card(tab, "walk").locator("canvas")).tobytes()]
    for switch in ("hotspots", "points", "boxes"):
        tab.check(f"#{switch}")
        pictures.append(pixels(card(tab, "walk").locator("canvas")).tobytes())
    assert len(set(pictures)) == 4
    tab.select_option("#ground", "magenta")
    assert tab.eval_on_selector("canvas", "c => getComputedStyle(c).backgroundColor") == "rgb(255, 0, 255)"


def test_a_program_lights_its_graph_as_it_runs(tab, show, tmp_path):
    stop_clock(tab)
    show(blob(tmp_path))
    idle = card(tab, "idle")
    assert {"75%", "25%", "idle", "fall"} <= set(idle.locator(".odds, .node b").all_text_contents())
    tab.select_option("#speed", "2")
    assert set(sightings(tab, idle, ".graph .now", "class", 4)) == {"node clip now", "node program now"}


def test_names_stay_text(tab, show, tmp_path):
    name = "</script><b id=bold>&amp;{0}<!--"
    text = LOOK.replace('"walk"', "walk")
    for plain in ("walk", "idle", "step", "hand"):
        text = text.replace(plain, f'"{name}{plain}"')
    show(blob(tmp_path, f'name = "{name}"\n{text}'))
    assert tab.inner_text("h1") == name
    assert tab.locator("h3").all_inner_texts() == [f"{name}walk", "fall", f"{name}idle"]
    assert tab.locator("#bold").count() == 0


def test_a_folder_is_a_searchable_list_with_its_faults(tab, show, tmp_path):
    blob(tmp_path)
    (tmp_path / "bad.look.toml").write_text(LOOK.replace("[1, 2]", "[1, 9]"))
    for path in (STOCK / "looks").glob("sheep.*"):
        shutil.copy(path, tmp_path)
    show(tmp_path)
    assert "bad.look.toml:" in tab.inner_text(".alarm")
    assert tab.locator("#looks .name:visible").all_inner_texts() == ["bad", "blob", "sheep"]
    for words, wanted in (("SHEE", "sheep"), ("fall blo", "blob")):
        tab.fill("#search", words)
        tab.click("#looks button:visible")
        tab.wait_for_selector(f"h1:text-is('{wanted}')")
        assert tab.locator("#looks .name:visible").all_inner_texts() == [wanted]


def test_a_mods_findings_stand_by_their_clips(tab, show, tmp_path):
    mod = shutil.copytree(real_file("cnc/ts_chemspray"), tmp_path / "mod", copy_function=shutil.copyfile)
    art = (mod / "art.ini").read_bytes()
    (mod / "art.ini").write_bytes(re.sub(rb"\nWalk=\d+", b"\nWalk=900", art))
    show(mod)
    assert "Walk=900" in card(tab, "Walk").locator(".finding.error").first.inner_text()
    assert card(tab, "Crawl").locator(".finding").count() == 0


def test_watching_shows_a_save_and_outlives_a_broken_one(tab, tmp_path):
    def color():
        return tuple(pixels(card(tab, "walk").locator("canvas"))[12, 12, :3])

    path = blob(tmp_path)
    with screens.running([sys.executable, "-m", "tickfolk", "preview", str(path), "--watch"]) as process:
        address, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", process.stdout.readline()).groups()
        tab.goto(address)
        tab.select_option("#zoom", "2")
        assert color() == RED
        before = card(tab, "walk").element_handle()
        paint(tmp_path, BLUE)
        before.wait_for_element_state("hidden")
        assert (color(), tab.input_value("#zoom")) == (BLUE, "2")

        path.write_text(LOOK.replace("fps", "fsp"))
        tab.wait_for_selector(".alarm:has-text('Did you mean')")
        tab.wait_for_selector(".card")
        path.write_text(LOOK.replace("fall", "trip"))
        tab.wait_for_selector("h3:text-is('trip')")
        assert tab.locator(".alarm").count() == 0

        for target, host, status in (
            ("/", "localhost", 200),
            ("/blob.png", "localhost", 404),
            ("/", "other", 403),
        ):
            connection = http.client.HTTPConnection("127.0.0.1", int(port))
            connection.request("GET", target, headers={"Host": host})
            assert connection.getresponse().status == status
            connection.close()
        with pytest.raises(tf.TickfolkError, match="another --port"):
            command.serve(str(path), None, {}, int(port))
