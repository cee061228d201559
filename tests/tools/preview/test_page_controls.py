"""Using the page, in Chromium."""

import re
import sys

import pytest
import screens
from painting import LOOK, blob
from tools.preview.pages import card

CLIPS = "".join(f"c{number} = {{ frames = [0, 1, 2], fps = 10 }}\n" for number in range(12))
LONG = LOOK.replace("cell =", 'facings = ["right"]\nmirror = true\ncell =').replace(
    "[clips]\n", f"[clips]\n{CLIPS}"
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "art").mkdir()
    blob(tmp_path / "art", LONG)
    (tmp_path / "art/twin.look.toml").write_text(LONG.replace("c0 =", "extra ="))
    (tmp_path / "art/wrong.look.toml").write_text("[sheet")
    return tmp_path / "art"


def test_space_and_the_arrows_work_after_any_control(tab, show, folder):
    settings = "JSON.stringify({ ...settings, playing: 0, open: document.querySelector('details').open })"
    show(folder)
    walk, facing = card(tab, "walk").locator("input"), card(tab, "idle").get_by_label("Facing")
    controls = ["#speed", "#zoom", "#hotspots", "#back", "#play", "summary"]
    for control in [*map(tab.locator, controls), tab.locator("#looks button").first, walk, facing]:
        control.focus()
        tab.evaluate("setPlaying(true)")
        before = tab.evaluate(settings), facing.input_value()
        tab.keyboard.press("Space")
        assert tab.inner_text("#play") == "Play"
        tab.keyboard.press("ArrowLeft")
        step = int(walk.input_value())
        tab.keyboard.press("ArrowRight")
        assert int(walk.input_value()) == (step + 1) % 4
        assert (tab.evaluate(settings), facing.input_value()) == before

    tab.press("#hotspots", "Enter")
    tab.press("#speed", "ArrowDown")
    assert tab.is_checked("#hotspots") and tab.input_value("#speed") == "2"
    tab.locator("#search").press_sequentially("tw ex")
    tab.keyboard.press("Enter")
    tab.wait_for_selector("h1:text-is('twin')")
    tab.wait_for_selector("#search:not(:focus)")
    tab.keyboard.press("Space")
    assert (tab.inner_text("#play"), tab.input_value("#search")) == ("Pause", "tw ex")


def test_in_a_narrow_window_the_controls_stay_in_reach(tab, show, folder):
    def tap(selector):
        """With no scrolling to get there."""
        box = tab.locator(selector).bounding_box()
        assert 0 <= box["y"] < 400 and box["x"] + box["width"] <= 390
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tab.set_viewport_size({"width": 390, "height": 700})
    show(folder)
    card(tab, "c9").evaluate("node => node.scrollIntoView()")
    assert tab.evaluate("scrollY") > 1000 and tab.locator("header").bounding_box()["height"] < 60
    for selector in ("#play", "#setting", "#hotspots", "#listing", "#looks button:has-text('twin')"):
        tap(selector)
    tab.wait_for_selector("h1:text-is('twin')")
    assert tab.inner_text("#play") == "Play" and tab.is_checked("#hotspots")
    assert tab.is_hidden("nav") and tab.is_hidden("#zoom")


def test_a_zoom_a_switch_and_a_save_keep_the_readers_place(tab, folder):
    def state():
        focus = tab.evaluate("document.activeElement.ariaLabel")
        steps = [card(tab, name).locator("input").input_value() for name in ("c1", "c9", "idle")]
        return card(tab, "c9").bounding_box()["y"], steps, facing.input_value(), focus

    def rebuilt(change, *arguments):
        old = tab.locator("h1").element_handle()
        change(*arguments)
        tab.wait_for_function("old => !old.isConnected", arg=old)

    def click(selector):
        tab.locator(selector).dispatch_event("click")

    with screens.running([sys.executable, "-m", "tickfolk", "preview", str(folder), "--watch"]) as process:
        tab.set_viewport_size({"width": 900, "height": 500})
        tab.goto(re.search(r"http://\S+", process.stdout.readline())[0])
        tab.click("summary")
        facing = card(tab, "idle").get_by_label("Facing")
        facing.select_option("1")
        for name, step in (("idle", "7"), ("c1", "1"), ("c9", "2")):
            card(tab, name).locator("input").fill(step)
        card(tab, "c9").evaluate("node => node.scrollIntoView()")
        before = state()
        assert before[1:] == (["1", "2", "7"], "1", "Step of c9")
        before = pytest.approx(before[0], abs=2), *before[1:]

        slower = LONG.replace("fps = 10 }", "fps = 3 }").replace(
            "[clips]\n", "[clips]\nnew = { frames = [3] }\n"
        )
        for change in (
            (tab.select_option, "#zoom", "8"),
            (click, "#hotspots"),
            ((folder / "blob.look.toml").write_text, slower),
            (click, "#looks button:has-text('twin')"),
            (click, "#looks button:has-text('blob')"),
        ):
            rebuilt(*change)
            assert state() == before, change
        assert tab.get_attribute("details", "open") == ""

        rebuilt(click, "#looks button:has-text('wrong')")
        rebuilt(click, "#looks button:has-text('blob')")
        assert state()[:3] == before[:3]

        tab.focus("#looks button:has-text('twin')")
        rebuilt((folder / "ant.look.toml").write_text, LOOK)
        tab.wait_for_selector("#looks button:has-text('ant')")
        assert (tab.inner_text("h1"), tab.inner_text("#looks :focus .name")) == ("blob", "twin")
