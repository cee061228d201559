"""Writes small Tiled maps."""

import numpy as np
from art_files import BLUE, GREEN, RED
from PIL import Image

WHITE = (255, 255, 255, 255)
TILESET = """<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" columns="4">
<image source="t.png" width="128" height="32"/>
<tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
</tileset>"""
HEAD = 'version="1.10" tiledversion="1.10.2" renderorder="right-down" nextlayerid="9" nextobjectid="99"'


def map_writer(tmp_path):
    """Tile 1 is red, with a white corner at the top right; tile 2 is green; tile 3 is a blue wall."""
    sheet = np.array([[RED, GREEN, BLUE, WHITE]], np.uint8).repeat(32, axis=0).repeat(32, axis=1)
    sheet[:8, 24:32] = WHITE
    Image.fromarray(sheet).save(tmp_path / "t.png")

    def write(*layers, size=(1, 1), orientation="orthogonal", infinite=0):
        shape = f'width="{size[0]}" height="{size[1]}" tilewidth="32" tileheight="32" infinite="{infinite}"'
        body = "\n".join([TILESET, *layers])
        (tmp_path / "level.tmx").write_text(f'<map {HEAD} orientation="{orientation}" {shape}>\n{body}</map>')
        return tmp_path / "level.tmx"

    return write


def tiles(*rows, name="ground", more=""):
    data = ",".join(str(gid) for row in rows for gid in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {more}><data encoding="csv">{data}</data></layer>'


def objects(*each):
    return '<objectgroup name="things">\n' + "\n".join(each) + "</objectgroup>"


def having(**values):
    return (
        "<properties>"
        + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items())
        + "</properties>"
    )
