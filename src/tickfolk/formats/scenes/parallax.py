"""Reads a scene file's [[parallax]], and puts its sky and ground on their layers."""

from __future__ import annotations

from tickfolk.art.constants import MAX_LAYER
from tickfolk.core.findings import Report
from tickfolk.formats.images import read_film
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.level import blame
from tickfolk.formats.scenes.schema import SceneFile
from tickfolk.formats.scenes.terrain_file import find_picture
from tickfolk.view.picture_look import picture_look
from tickfolk.view.scene import Prop, Scene


def lay_out(scene: Scene, file: SceneFile, homes: Homes, report: Report) -> None:
    """Those that name no layer get the ones just above the sky, in order, and then the ground lies above them."""
    if file.view.sky_layer is not None:
        scene.sky_layer = file.view.sky_layer
    free, taken = scene.sky_layer, {keys.layer for keys in file.parallax}
    moves: dict[int, object] = {}
    for number, keys in enumerate(file.parallax):
        place, layer = ("parallax", number), keys.layer
        if keys.image is None and (layer is None or isinstance(keys.repeat, str)):
            message = "Give an `image`; or a `layer`, whose `repeat` is then [width, height]."
            raise report.refusal(place, "missing-key", message)
        if layer is None:
            layer = free = next((n for n in range(free + 1, MAX_LAYER) if n not in taken), MAX_LAYER)
            if scene.sky_layer < 0 and layer >= -1:
                message = (
                    "It and the ground would reach the actors' layer. Lower `sky_layer`, or give a `layer`."
                )
                raise report.refusal(place, "bad-value", message)
        period = (0.0, 0.0) if keys.repeat is None or isinstance(keys.repeat, str) else keys.repeat
        if keys.image is not None:
            repeats = keys.repeat in ("x", "both"), keys.repeat in ("y", "both")
            with blame(report, (*place, "image"), "bad-image"):
                film = read_film(find_picture(keys.image, homes.near(keys.image)))
                look, tiled = picture_look(keys.image, film.pictures, film.lengths_ms, (0, 0), repeats)
            period = tiled if any(repeats) else period
            scene._props.append(Prop(look, [keys.at], ["default"], layer, fixed=True))
        if moves.setdefault(layer, (keys.factor, period)) != (keys.factor, period):
            message = f"The layer {layer} already has another `factor` or `repeat`. Give this one a layer of its own."
            raise report.refusal((*place, "layer"), "conflicting-keys", message)
        scene.parallax[layer], scene.repeat[layer] = keys.factor, period
    usual = max(scene.ground_layer, min(free + (free != scene.sky_layer), MAX_LAYER))
    scene.ground_layer = usual if file.view.ground_layer is None else file.view.ground_layer
