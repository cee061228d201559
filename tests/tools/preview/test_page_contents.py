"""What the page says, in Chromium."""

import json

import pytest
from formats.cnc.cnc_files import mod, numbered_shp
from painting import LOOK, blob
from support import real_file
from tools.preview.pages import card, pixels

from tickfolk.formats.cnc.pictures import SHADOW_DARKNESS
from tickfolk.tools.commands import preview as command
from tickfolk.tools.preview.paths import folder_hider

CLIPPED = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"


def top(locator):
    return locator.evaluate("node => node.getBoundingClientRect().top + scrollY")


def test_the_carriers_odds_and_numbers_at_any_width(tab, show):
    def odds():
        return dict(
            zip(*(picks.locator(part).all_inner_texts() for part in ("> .node b", "> .odds")), strict=True)
        )

    show("carrier")
    tab.click("#play")
    idle = card(tab, "idle")
    picks = idle.locator(".graph > .branch > ul > li > .branch")
    assert "no pick repeats" in idle.locator(".node").first.inner_text()
    assert (odds()["yawn"], odds()["exercise"]) == ("18%", "10%")
    idle.get_by_label("Odds of idle").select_option(label="odds after yawn")
    assert (odds()["yawn"], odds()["rest"]) == ("0%", "22.2%")

    for width in (1280, 390):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.wait_for_function(
            "[...document.querySelectorAll('.graph')].every(g => g.scrollWidth <= g.clientWidth)"
        )
        assert tab.evaluate("document.documentElement.scrollWidth") == width
        words = tab.locator(".odds, .node b, .node small")
        assert (
            words.evaluate_all("all => Math.min(...all.map(one => one.getBoundingClientRect().height))") > 14
        )
        assert card(tab, "exercise").locator(".steps span").nth(2).inner_text() == "266"
        assert tab.locator(".steps span").evaluate_all(CLIPPED) == 0


def test_a_very_long_bar_follows_the_step(tab, show, tmp_path):
    show(blob(tmp_path, LOOK.replace("[1, 2]", str([1, 2] * 300))))
    fall = card(tab, "fall")
    fall.locator("input").fill("599")
    bar, cell = (fall.locator(part).bounding_box() for part in (".steps", ".now"))
    assert bar["y"] <= cell["y"] <= bar["y"] + bar["height"] - cell["height"] < bar["y"] + 120
    assert fall.locator(".steps span").evaluate_all(CLIPPED) == 0


def test_a_program_within_another_is_drawn_and_lit(tab, show, tmp_path):
    show(blob(tmp_path, LOOK + '[programs.day]\nplay = "idle"\nfor = "3s"\nnext = "fall"'))
    day = card(tab, "day")
    assert day.locator(".node small").first.inner_text() == "program idle, 3 s"
    assert day.locator(".inner b").all_inner_texts() == ["idle", "idle", "fall"]
    assert day.locator(".inner .odds").all_inner_texts() == ["75%", "25%"]
    day.locator("input").fill("1")
    assert day.locator(".inner .now b").inner_text() == "idle"


def test_a_real_mods_shadows_findings_and_names(tab, show):
    show(real_file("cnc/ts_globotech"))
    tab.click("#play")
    assert tab.inner_text("h1") == "GTC"
    assert (tab.locator(".sheet .unused").count(), tab.locator(".sheet .shadow").count()) == (128, 451)
    assert top(tab.locator("summary:has-text('elsewhere in ts_globotech')")) < 200
    tab.fill("#search", "missile def")
    assert tab.locator("#looks .name:visible").all_inner_texts() == ["GTG"]


def test_a_mods_shadows_findings_and_names(tab, show, tmp_path):
    rules = "[InfantryTypes]\n1=GI\n2=TWIN\n[GI]\nName=美国大兵\n[TWIN]\nName=Rifle Médic\n[Tank]\na=1\na=2\n"
    sequence = "Ready=0,1,0\nWalk=1,2,0\nDie1=12,1,0"
    art = f"[GI]\nSequence=S\n[TWIN]\nSequence=S\n[S]\n{sequence}"
    shapes = dict.fromkeys(("gi.shp", "twin.shp"), numbered_shp(10))
    show(mod(tmp_path / "mod", files={"rules.ini": rules.encode("gbk"), "art.ini": art} | shapes))
    tab.click("#play")

    summary = tab.locator("summary")
    assert top(summary) < top(card(tab, "Ready")) and "elsewhere in mod" in summary.inner_text()
    summary.click()
    assert tab.locator("details .finding:has-text('[Tank] has a=2')").is_visible()
    tab.set_viewport_size({"width": 800, "height": 400})
    tab.click(".signpost button:text-is('Die1')")
    assert 0 < card(tab, "Die1").bounding_box()["y"] < 150

    assert tab.locator(".sheet .shadow").all_inner_texts() == ["5", "6", "7", "8", "9"]
    assert tab.locator(".sheet .unused").all_inner_texts()[:2] == ["3", "4"]
    tab.uncheck("#shadows")
    shadow = tab.locator(".sheet .shadow canvas").first
    shadow.scroll_into_view_if_needed()
    tab.wait_for_function(
        "c => c.getContext('2d').getImageData(0, 0, 99, 99).data.some(Boolean)", arg=shadow.element_handle()
    )
    assert {tuple(pixel) for pixel in pixels(shadow).reshape(-1, 4)} == {
        (0, 0, 0, 0),
        (0, 0, 0, SHADOW_DARKNESS),
    }

    for words, found in (("大兵", ["GI"]), ("rifle medic", ["TWIN"]), ("zebra", []), ("", ["GI", "TWIN"])):
        tab.fill("#search", words)
        assert tab.locator("#looks .name:visible").all_inner_texts() == found
        assert tab.inner_text("#unmatched") == ("" if found else 'No look, clip or program matches "zebra".')


@pytest.mark.parametrize("relative", [False, True])
def test_a_saved_page_names_no_folder_of_the_authors(tab, show, tmp_path, monkeypatch, relative):
    folder = tmp_path / "private home" / "art"
    folder.mkdir(parents=True)
    blob(folder)
    for name, image in (("a", "gone.png"), ("b", "gone/b.png"), ("c", f"{folder.parent}/c.png")):
        (folder / f"{name}.look.toml").write_text(LOOK.replace('"blob.png"', json.dumps(image)))
    monkeypatch.chdir(tmp_path)
    show(folder.relative_to(tmp_path) if relative else folder)
    assert "There is no file 'gone.png' in 'art'" in tab.inner_text(".alarm")
    assert tab.inner_text(".alarm").split("\n")[-1].count("a.look.toml:3") == 1
    saved = (tmp_path / "page.html").read_text("utf-8")
    assert "private home/" not in saved and tmp_path.name not in saved


def test_a_mods_notes_and_findings_name_no_folder(tmp_path):
    files = {"expand01.mix": b"cut", "a.ini": "[#include]\n1=gone.ini"}
    folder = mod(tmp_path / "mod", md="md", more_art="[#include]\n1=a.ini", files=files)
    command.write(str(folder), None, {}, tmp_path / "page.html", None)
    saved = (tmp_path / "page.html").read_text("utf-8")
    assert "An archive is left out. expand01.mix" in saved and tmp_path.name not in saved


def test_a_path_from_another_computer_loses_its_folders_and_other_text_nothing():
    hide = folder_hider([])
    assert hide(r"The picture 'C:\\Users\\me\\a.png' or '/home/me/b.png'") == "The picture 'a.png' or 'b.png'"
    plain = r"Write paths with / rather than \. Use 'walk/left', '/' or 'a' / 'b'."
    assert hide(plain) == plain
