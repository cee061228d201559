"""2D game characters that animate and behave."""

from tickfolk.core.errors import TickfolkError
from tickfolk.core.kernels import COMPILED

__all__ = ["COMPILED", "TickfolkError"]
