"""Runs the examples of the README and of each page of the manual, as a reader would type them."""

import re

import pygame
import pytest
from manual import RECIPES, blocks, prose
from support import ROOT

from tickfolk.formats import checks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FRAMES = 5  # of a game loop, before its window is closed


def examples(page):
    return [block for block in blocks(page.read_text()) if block.language in ("python", "toml")]


# Each recipe needs a folder of its own, which test_recipes.py gives it.
@pytest.mark.parametrize("page", [p for p in PAGES if p != RECIPES and examples(p)], ids=lambda p: p.name)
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
            (tmp_path / block.file).write_text(block.code)
    assert [
        str(f) for file in tmp_path.glob("*.toml") for f in checks.check(file) if f.severity == "error"
    ] == []


def links(page):
    """The file and the heading, if any, of each link that stays in the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page.read_text()))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page.read_text()), re.M)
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


def test_the_readme_s_picture_is_small():
    assert (ROOT / "docs" / "demo.gif").stat().st_size < 1_500_000
