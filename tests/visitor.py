"""visitor.py PROGRAM ENGINE PICTURE: runs an unchanged game, clicks in it, photographs it and closes it."""

import importlib
import itertools
import os
import runpy
import sys

program, engine, picture = sys.argv[1:]
CLICK, LAST = 2, 8
frames = itertools.count()
importlib.import_module(engine)

if engine == "pygame":
    import pygame

    def flip():
        frame = next(frames)
        if frame == CLICK:
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(300, 200), button=1))
        elif frame == LAST:
            pygame.image.save(pygame.display.get_surface(), picture)
            pygame.event.post(pygame.Event(pygame.QUIT))

    pygame.display.flip = flip
else:
    import pyglet
    from PIL import Image

    def flip(window, real=pyglet.window.Window.flip):
        frame = next(frames)
        if frame == CLICK:
            window.dispatch_event("on_mouse_press", 300, 200, 1, 0)
        elif frame == LAST:
            data = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_data("RGBA")
            Image.frombytes("RGB", window.size, bytes(data), "raw", "RGBX", 0, -1).save(picture)
            pyglet.clock.schedule_once(lambda seconds: window.dispatch_event("on_close"), 0)
        real(window)

    pyglet.window.Window.flip = flip

sys.argv, sys.path[0] = [program], os.path.dirname(program)
runpy.run_path(program, run_name="__main__")
