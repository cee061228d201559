"""What will crash the game or look wrong in it.

An error is a crash or a plainly broken unit, a warning is something that the game does otherwise than the
files suggest, and a note says what could not be checked or is most likely harmless.
"""

from __future__ import annotations

from tickfolk.core.findings import Finding
from tickfolk.formats.cnc.animation import animations
from tickfolk.formats.cnc.checks.anims import check_animation
from tickfolk.formats.cnc.checks.files import check_files, summarise
from tickfolk.formats.cnc.checks.review import Review
from tickfolk.formats.cnc.checks.soldiers import check_soldiers
from tickfolk.formats.cnc.checks.syntax import check_syntax
from tickfolk.formats.cnc.mod import Mod


def check_mod(mod: Mod) -> list[Finding]:
    """Every finding once, by file and line."""
    review = Review(mod)
    check_soldiers(review)
    for anim in animations(mod).values():
        check_animation(review, anim)
    check_syntax(review)
    check_files(review)
    summarise(review)
    return sorted(dict.fromkeys(review.findings), key=lambda finding: (finding.file, finding.line))
