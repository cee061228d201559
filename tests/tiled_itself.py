"""Asks Tiled's own programs, and draws a map as they frame it."""

import json
import math
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

import tickfolk as tf
from tickfolk.formats.tiled.plan import Plan
from tickfolk.view.ground import BACKGROUND


def _run(program, *arguments, home):
    if not shutil.which(program):
        pytest.skip(f"needs {program}, which comes with Tiled")
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(home))
    env = os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([program, *map(str, arguments)], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def exported(path, to):
    """The map as Tiled saves it in the format of that name."""
    _run("tiled", "--export-map", "tmx" if to.suffix == ".tmx" else "json", path, to, home=to.parent)
    return to


def without_shapes(path, folder):
    """A copy with tile objects only. The rasterizer outlines the others, as the editor does."""
    copy = folder / "bare.json"
    _run("tiled", "--detach-templates", "--export-map", "json", path, copy, home=folder)

    def strip(table):
        return (
            table | {"objects": [o for o in table["objects"] if "gid" in o]} if "objects" in table else table
        )

    copy.write_text(json.dumps(json.loads(copy.read_text(), object_hook=strip)))
    return copy


def rasterized(path, folder):
    _run("tmxrasterizer", "--no-smoothing", path, folder / "tiled.png", home=folder)
    return Image.open(folder / "tiled.png").convert("RGBA")


def drawn(path, view=None):
    """The map's own pixels, as [row, column, RGB], with Tiled's tile (0, 0) where it has that."""
    scene, plan = tf.load_scene(path, view=view), Plan(path, view == "side")
    (rows, columns), (width, height) = plan.shape, plan.tile
    size = ((rows + columns) * width // 2, (rows + columns) * height // 2)
    size = size if plan.isometric else (columns * width, rows * height)
    camera = scene.camera
    scene.parallax.clear()  # which the rasterizer leaves out
    camera.follow, camera.zoom, camera.size = None, 1, size
    camera.x, camera.y = plan.shift(size[0] // 2 - rows * width / 2 * plan.isometric, size[1] // 2)
    return np.asarray(tf.View(scene).image(size))


def both_pictures(path, folder, view=None, reference=None):
    """Ours and Tiled's. It widens its picture for the offsets of layers, and leaves out the background."""
    ours, plan = drawn(path, view), Plan(path)
    theirs = rasterized(reference or path, folder)
    left, top = (math.ceil(-min(0, *(stratum.offset[i] for stratum in plan.strata))) for i in (0, 1))
    behind = Image.new("RGBA", theirs.size, tuple((plan.map.background or BACKGROUND)[:3]))
    theirs = Image.alpha_composite(behind, theirs).convert("RGB")
    return ours, np.asarray(theirs.crop((left, top, left + ours.shape[1], top + len(ours))))


def share_unlike(ours, theirs):
    """Blending rounds differently, by a few levels."""
    return (np.abs(ours.astype(int) - theirs).max(axis=2) > 3).mean()
