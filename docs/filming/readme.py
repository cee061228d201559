"""The README's kind, played from its text."""

from pathlib import Path

import manual
import numpy as np

from filming.saving import STRIDE, picture
from filming.staging import BLUE, RED, YELLOW, Sketch, panels, stage


def guard_story():
    """Play the README's kind against a scripted player. Yields the view and the guard in each tick."""
    kind = next(
        b for b in manual.blocks((manual.ROOT / "README.md").read_text("utf-8")) if b.language == "toml"
    )
    Path(kind.file).write_text(kind.code)
    view = stage(
        f"""
        spawn = [
            {{ kind = "{kind.file}", at = [60, 82], team = "royalblue" }},
            {{ kind = "player", at = [300, 128], heading = 180, vars = {{ speed_scale = 0.25 }} }},
        ]
        props = [
            {{ look = "tree", play = "young_oak", at = [228, 62] }},
            {{ look = "bush", play = "flowering", at = [40, 150] }},
        ]
        cosmetics.events.hit = {{ flash = "white" }}
        view = {{ ground = "meadow" }}
        grid.legend = {{ "," = "clear", "*" = "clear" }}
        grid.rows = "..........\\n..........\\n,,,,,,,,,,\\n..........\\n...*......"
        """,
        (360, 240),
        (130, 80),
        zoom=1.5,
    )
    guard, player = view.world.actors()
    while (tick := view.world.tick) < 604:  # by when he is back where he began
        dx, dy = guard.x - player.x, guard.y - player.y
        if guard.state == "chase":  # back away, and then shoot
            aim, fire = np.degrees(np.arctan2(dy, dx)), np.hypot(dx, dy) < 76 and tick % 10 == 0
            player.control((int(player.x < 232), 0), aim=aim, fire=fire)
        else:
            player.control((1 if tick > 360 else -1 if 110 < tick < 215 else 0, 0))
        view.advance(1 / 60)
        yield view, guard


def with_state(view, guard):
    sketch = Sketch(view)
    color = {"chase": RED, "flee": BLUE}.get(guard.state, YELLOW)
    sprite = view.sprite(guard)
    sketch.tag((sprite.x, sprite.y), guard.state, color, (0, -64))
    return sketch.image()


@picture("kind.gif")
def readme_kind():
    return [with_state(view, guard) for view, guard in guard_story() if view.world.tick % STRIDE == 0]


@picture("kinds.png")
def kinds():
    shots = {}
    for view, guard in guard_story():
        why = guard.why()
        if guard.state not in shots and why.seconds >= (0.1 if guard.state == "flee" else 0.7):
            cause = why.changes[-1].cause if why.changes else "the first state"
            shots[guard.state] = (with_state(view, guard).crop((80, 20, 360, 230)), cause)
    return panels(*shots.values())
