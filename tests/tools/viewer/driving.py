"""Drives the window frame by frame."""

import pygame

from tickfolk.tools.shows.launcher import open_show
from tickfolk.tools.viewer.window import Window


def window_on(name, size=(640, 400), **options):
    pygame.display.init()

    def show():
        director = open_show(str(name), None, None, {})
        director.camera.size = size
        return director

    return Window(pygame.display.set_mode(size), show, show(), **options)


def key(name, down=True):
    return pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.key.key_code(name))


def click(spot, button=1):
    return [
        pygame.Event(sort, pos=spot, button=button) for sort in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    ]


def scene_with(folder, kind):
    """A scene with one imp, of that kind file."""
    (folder / "imp.kind.toml").write_text(kind)
    (path := folder / "a.scene.toml").write_text(
        '[grid]\nrows = """\n'
        + "....................\n" * 9
        + '"""\n[[spawn]]\nkind = "imp"\nat = [560, 144]\n'
    )
    return path
