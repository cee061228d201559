"""Runs the examples of the README and of each page of the manual, as a reader would type them."""

import re

import pygame
import pytest
from support import ROOT

from tickfolk.formats import checks

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|toml)\n(.*?)^```", re.M | re.S)
FRAMES = 5  # of a game loop, before its window is closed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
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
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, str(page), "exec"), names)
        elif named := re.match(r"# (\S+\.toml)\n", code):
            (tmp_path / named[1]).write_text(code, "utf-8")
    assert [
        str(f) for file in tmp_path.glob("*.toml") for f in checks.check(file) if f.severity == "error"
    ] == []


def links(page):
    """The file and the heading, if any, of each link that stays in the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8")))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.M)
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
