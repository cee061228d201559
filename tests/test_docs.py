"""Runs the examples of the README and of each page of the manual, as a reader would type them."""

import re
from itertools import groupby

import numpy as np
import pygame
import pytest
from filming.readme import guard_story
from filming.saving import FOLDER, PICTURES, make
from manual import RECIPES, blocks, prose
from PIL import Image
from support import ROOT

from tickfolk.formats import checks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The examples of each release's manual, which must work for ever. They are never edited.
RELEASED = sorted((ROOT / "tests" / "trust" / "fixtures").glob("programs-*/*.md.txt"))
FRAMES = 5  # of a game loop, before its window is closed


def examples(page):
    return [block for block in blocks(page.read_text("utf-8")) if block.language in ("python", "toml")]


# Each recipe needs a folder of its own, which test_recipes.py gives it.
@pytest.mark.parametrize(
    "page", [*(p for p in PAGES if p != RECIPES and examples(p)), *RELEASED], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flip, flips = pygame.display.flip, []

    def flip_and_soon_quit():
        flip()
        flips.append(None)
        if len(flips) % FRAMES == 0:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip_and_soon_quit)
    names = {"__name__": "__main__"}
    for block in examples(page):
        if block.language == "python":
            exec(compile(block.code, str(page), "exec"), names)
        elif block.file:
            (tmp_path / block.file).write_text(block.code, "utf-8")
    assert [
        str(f) for file in tmp_path.glob("*.toml") for f in checks.check(file) if f.severity == "error"
    ] == []


def links(page):
    """The file and the heading, if any, of each link that stays in the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page.read_text("utf-8")))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    assert [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_the_readme_leads_to_every_page():
    readme, *manual = PAGES
    assert set(manual) - {file for file, _ in links(readme)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_no_table_has_an_empty_cell(page):
    assert re.findall(r"^\|(?:.*\|)? *\|.*", prose(page.read_text("utf-8")), re.M) == []


def test_every_picture_is_on_a_page():
    assert set(FOLDER.iterdir()) - {file for page in PAGES for file, _ in links(page)} == set()


def test_the_folder_of_pictures_is_small_and_holds_just_what_the_script_makes():
    files = list(FOLDER.iterdir())
    assert {file.name for file in files} == set(PICTURES)
    assert sum(file.stat().st_size for file in files) < 3_500_000


@pytest.mark.parametrize("file", sorted(set(PICTURES) - {"preview.png"}))  # which needs a browser
def test_each_picture_is_what_the_script_makes_now(file):
    """Its last frame, that is, and but for the palette and the edges of letters."""
    with Image.open(FOLDER / file) as kept:
        kept.seek(kept.n_frames - 1)
        old, new = kept.convert("RGB"), make(file)[-1]
    advice = f"Run `make pictures NAME={file.partition('.')[0]}`, and look at the result."
    assert old.size == new.size, advice
    changed = np.abs(np.asarray(old, int) - np.asarray(new, int)).max(axis=2) > 60
    assert changed.mean() < 0.002, advice


def test_the_readme_s_guard_does_what_his_picture_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    states = [state for state, _ in groupby(guard.state for _, guard in guard_story())]
    assert states == ["patrol", "chase", "flee", "patrol"]
