import pytest

from tickfolk import TickfolkError
from tickfolk.formats.movingai import read_map

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n"


def read(tmp_path, text, encoding="utf-8", **options):
    path = tmp_path / "level.map"
    path.write_bytes(text.encode(encoding))
    return read_map(path, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.rstrip(),
        MAP.replace("\n", " \r\n"),
        MAP.replace("\n", "\n\n") + "\x1a",
        MAP.replace("height 2\nwidth 4", "Width\t4\nHEIGHT  2"),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    grid = read(tmp_path, text, encoding, cell=8)
    assert (grid.land.tolist(), grid.cell) == ([[0, 0, 0, 2], [1, 1, 1, 0]], 8)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("@OT.", "@OT", 6, "3 cells, but the width is 4"),
        ("@OT.", "\n@x..", 7, "column 2 is 'x'"),
        ("@OT.\n", "", 5, "1 rows, but the height is 2"),
        ("@OT.\n", "@OT.\n....\n", 7, "3 rows"),
        ("height 2", "height -2", 2, "height is '-2'"),
        ("height 2", "height 999999999", 6, "999,999,999"),
        ("width 4\n", "", 3, "'map' is out of place"),
        (MAP, "", 1, "ends before its rows"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(tmp_path, old, new, line, words):
    with pytest.raises(TickfolkError, match=words) as caught:
        read(tmp_path, MAP.replace(old, new))
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "level.map"), line)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(TickfolkError, match="no file"):
        read_map(tmp_path / "absent.map")
