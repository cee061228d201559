"""NumPy as it is in WebAssembly, where its default integer and its indices have 32 bits.

Only its functions can be replaced. What the methods of arrays give is still 64 bits here.
"""

from contextlib import contextmanager
from functools import wraps
from unittest import mock

import numpy as np

# Where the type is named, for those that otherwise take it from what they are given.
MAKERS = {"array": 1, "asarray": 1, "ascontiguousarray": 1, "full": 2, "arange": 3, "indices": 1}
FINDERS = ("nonzero", "flatnonzero", "argwhere", "argsort", "lexsort", "searchsorted", "bincount")


def narrowed(found):
    if isinstance(found, tuple):
        return tuple(map(narrowed, found))
    if not isinstance(found, np.ndarray) or found.dtype != np.int64:
        return found
    return short if ((short := found.astype(np.int32)) == found).all() else found


def is_plain(value):
    return all(map(is_plain, value)) if type(value) in (list, tuple) else type(value) in (int, bool, range)


def maker(real, place):
    @wraps(real)
    def make(*values, **keys):
        is_default = len(values) <= place and keys.get("dtype") is None and is_plain(values)
        return narrowed(real(*values, **keys)) if is_default else real(*values, **keys)

    return make


def finder(real):
    return wraps(real)(lambda *values, **keys: narrowed(real(*values, **keys)))


def unique(*values, real=np.unique, **keys):
    found = real(*values, **keys)
    return (found[0], *narrowed(found[1:])) if isinstance(found, tuple) else found


class Grid:
    def __init__(self, real):
        self.real = real

    def __getitem__(self, key):
        found = self.real[key]
        return narrowed(tuple(found) if isinstance(found, list) else found)


@contextmanager
def narrow_numpy():
    replaced = {name: maker(getattr(np, name), place) for name, place in MAKERS.items()}
    replaced |= {name: finder(getattr(np, name)) for name in FINDERS}
    with mock.patch.multiple(np, **replaced, unique=unique, ogrid=Grid(np.ogrid), mgrid=Grid(np.mgrid)):
        yield
