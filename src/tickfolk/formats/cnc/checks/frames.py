"""A soldier's runs against the frames of his SHP."""

from __future__ import annotations

from dataclasses import replace

from tickfolk.formats.cnc.checks.review import Review, file_name
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.shp import Shp
from tickfolk.formats.cnc.soldier import Soldier


def check_frames(review: Review, soldier: Soldier, shp: Shp) -> None:
    """Only the frames that the game can show count."""
    name, half = file_name(shp.file), len(shp) // 2
    if len(shp) % 2:
        message = (
            f"It has {len(shp)} frames, so bodies and shadows do not pair up: the game takes frame {half} "
            "for the shadow of frame 0. Add or remove a frame."
        )
        review.add("warning", "odd-frame-count", Entry("", shp.file, 0), message)
    for action in soldier.actions.values():
        if not (action.run.count and action.rule.played):
            continue
        run = action.run if action.rule.delay_ticks else replace(action.run, count=1)
        start = f"{action.name}={action.run} reaches frame {run.last}"
        cure = "Mend the numbers" + (
            ": the third is the stride between 8 facings, and 0 for a run with one." if run.jump > 0 else "."
        )
        if run.last >= len(shp):
            message = f"{start}, but {name} has frames 0 to {len(shp) - 1}, so he vanishes there. {cure}"
            review.add("error", "frames-outside", action.written[-1], message)
        elif run.last >= half:
            message = (
                f"{start}, but the frames of {name} from {half} on are shadows, so the game draws a shadow "
                f"as his body. {cure}"
            )
            review.add("warning", "frames-in-shadow", action.written[-1], message)
