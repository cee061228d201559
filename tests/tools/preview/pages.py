"""Ways to read a page in Chromium."""

import numpy as np

PIXELS = "c => [c.width, [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]]"


def card(tab, name):
    return tab.locator(f'.card[data-name="{name}"]').first


def pixels(canvas):
    width, data = canvas.evaluate(PIXELS)
    return np.array(data).reshape(-1, width, 4)
