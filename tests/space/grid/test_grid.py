import numpy as np
import pytest

from tickfolk import TickfolkError
from tickfolk.space.grid.grid import Grid


def test_text_gives_lands_and_sizes():
    grid = Grid.from_text([".#~", "+T."], cell=2.5, legend={"T": "wall"})
    assert grid.land.tolist() == [[0, 1, 2], [3, 1, 0]]
    assert grid.blocked.tolist() == [[False, True, True], [True, True, False]]
    assert (grid.columns, grid.rows, grid.cell, grid.width, grid.height) == (3, 2, 2.5, 7.5, 5)


@pytest.mark.parametrize("text", ["\n    .#\n    #.\n    ", ".# \r\n#.\r\n", [".#\n", "#.\n"]])
def test_text_may_be_indented_or_come_from_a_file(text):
    assert Grid.from_text(text).land.tolist() == [[0, 1], [1, 0]]


def test_spaces_that_the_legend_names_are_cells():
    assert Grid.from_text("  #\n   \n  #", legend={" ": "clear"}).land.tolist() == [
        [0, 0, 1],
        [0, 0, 0],
        [0, 0, 1],
    ]


def test_a_grid_cannot_be_changed():
    source = np.zeros((3, 2), bool).T
    grid = Grid(source)
    source[0, 0] = True
    assert not grid.blocked.any()
    for array in (grid.blocked, grid.land):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError):
        grid.cell = 3


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [(["...", ".."], 2, "Row 2 ends at column 2"), (["..", "..", ".x"], 3, "Row 3, column 2 is 'x'")],
)
def test_bad_rows_are_refused_with_their_place(rows, line, words):
    with pytest.raises(TickfolkError, match=words) as caught:
        Grid.from_text(rows)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Grid([[0, 1], [0]]), "differ in length"),
        (lambda: Grid([0, 1]), "shape"),
        (lambda: Grid([[]]), "0 by 1 cells"),
        (lambda: Grid(["..", "##"]), "from_text"),
        (lambda: Grid([[0]], cell=0), "cell is 0"),
        (lambda: Grid(np.zeros((1, 5000), bool)), "131,072"),
        (lambda: Grid(np.broadcast_to(False, (100_000, 100_000)), 1), "16,777,216"),
        (lambda: Grid.from_text(""), "cells"),
        (lambda: Grid.from_text(None), "list of strings"),
        (lambda: Grid.from_text(".", legend={"T": "wal"}), "Did you mean 'wall'"),
        (lambda: Grid.from_text(".", legend={"TT": "wall"}), "single character"),
        (lambda: Grid.from_text(".", legend="T"), "dict"),
    ],
)
def test_refusals_say_why(make, words):
    with pytest.raises(TickfolkError, match=words):
        make()
