"""Makes the manual's pictures in docs/pictures: all of them, or those named, as in `pictures.py boss looks`.

The films of the recipes and of the README's kind are made from the text of those pages.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import manual
import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFont
from pygame import K_LEFT, K_RIGHT, K_SPACE, K_UP

import tickfolk as tf
from tickfolk.adapters.pygame import Batch

FOLDER = Path(__file__).resolve().with_suffix("")
ORCHARD = Path(tf.__file__).parent / "stock" / "maps" / "orchard.tmx"
STRIDE = 3  # a film keeps one frame in so many
INK, PAPER, GREY = "#20242e", "#f2f0e8", "#9aa3b5"
YELLOW, RED, BLUE, GREEN = "#ffd84a", "#ff7a66", "#6fd0ff", "#a6f08a"

Film = list[Image.Image]
PICTURES: dict[str, Callable[[], Image.Image | Film]] = {}  # by the name of the file


# Making and saving


def picture(file):
    return lambda maker: PICTURES.setdefault(file, maker)


def make(file) -> Film:
    """The frames of a picture. Its maker runs in an empty folder."""
    with TemporaryDirectory() as folder, chdir(folder):
        made = PICTURES[file]()
    return made if isinstance(made, list) else [made]


def save(frames: Film, path: Path):
    """One palette serves all frames, with an index to spare, so that a GIF stores only what moves."""
    sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::4]]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    film = {"save_all": True, "append_images": rest, "duration": 1000 * STRIDE / manual.FRAME_RATE, "loop": 0}
    first.save(path, optimize=True, **(film | {"palette": palette.getpalette()} if rest else {}))


# Staging


def stage(scene, size, center=None, zoom=1):
    """A view of a scene: the text of one, or a name or a file that `load_scene` takes."""
    if "\n" in str(scene):
        Path("stage.scene.toml").write_text(scene)
        scene = "stage.scene.toml"
    view = tf.View(tf.load_scene(scene))
    view.camera.size, view.camera.zoom, view.camera.follow = size, zoom, None
    if center:
        view.camera.x, view.camera.y = center
    return view


def run(view, seconds):
    """Let time pass, and return the events."""
    return [event for _ in range(round(seconds * 60)) for event in view.advance(1 / 60)]


def trails(view, actors, seconds):
    """Let time pass, and return the points that each actor passed."""
    points = []
    for _ in range(round(seconds * 60)):
        points.append([(actor.x, actor.y) for actor in actors])
        view.advance(1 / 60)
    return list(zip(*points, strict=True))


def image_of(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def drawn(animator, size, background):
    surface = pygame.Surface(size, depth=32)
    surface.fill(background)
    Batch(animator).draw(surface)
    return image_of(surface)


class Sketch:
    """Smooth lines and tags over a picture. Over a view, its points and radii are the world's."""

    FINE = 3

    def __init__(self, under):
        self.camera = under.camera if isinstance(under, tf.View) else None
        self.under = (under.image() if self.camera else under).convert("RGBA")
        self.over = Image.new("RGBA", (self.under.width * self.FINE, self.under.height * self.FINE))
        self.pen = ImageDraw.Draw(self.over)

    def _at(self, point):
        return np.array(self.camera.to_screen(*point) if self.camera else point, float) * self.FINE

    def line(self, points, color, width=2, edge=True):
        points = [tuple(self._at(point)) for point in points]
        if edge:
            self.pen.line(points, INK + "90", round((width + 2) * self.FINE), joint="curve")
        self.pen.line(points, color, round(width * self.FINE), joint="curve")

    def dot(self, point, color, pixels=3.5):
        self.pen.circle(tuple(self._at(point)), pixels * self.FINE, color, INK, self.FINE)

    def sector(self, center, radius, color, degrees=(0, 360)):
        middle, reach = self._at(center), radius * self.FINE * (self.camera.zoom if self.camera else 1)
        self.pen.pieslice((*(middle - reach), *(middle + reach)), *degrees, color + "28", color, self.FINE)

    def box(self, rect, color):
        left, top, width, height = rect
        corners = (*self._at((left, top)), *self._at((left + width, top + height)))
        self.pen.rectangle(corners, color + "40", color, self.FINE + 1)

    def text(self, point, words, color="white", size=14, anchor="mm"):
        font = ImageFont.load_default(size * self.FINE)
        self.pen.text(tuple(self._at(point)), words, color, font, anchor, 4 * self.FINE, "center")

    def tag(self, point, words, color="white", shift=(0, 0), leader=False):
        """Words on a dark plate, `shift` pixels from the point."""
        start = self._at(point)
        middle, font = tuple(start + np.multiply(shift, self.FINE)), ImageFont.load_default(13 * self.FINE)
        if leader:
            self.pen.line([tuple(start), middle], INK, self.FINE + 1)
        half = np.array([font.getlength(words) / 2 + 6 * self.FINE, 10 * self.FINE])
        self.pen.rounded_rectangle((*(middle - half), *(middle + half)), 5 * self.FINE, INK)
        self.pen.text(middle, words, color, font, "mm")

    def image(self):
        return Image.alpha_composite(self.under, self.over.reduce(self.FINE)).convert("RGB")


def panels(*captioned, gap=4):
    """Pictures side by side, each over its caption."""
    height = max(image.height for image, _ in captioned)
    foot = 12 + 18 * max(len(caption.splitlines()) for _, caption in captioned)
    lefts = np.cumsum([0] + [image.width + gap for image, _ in captioned]).tolist()
    sketch = Sketch(Image.new("RGB", (lefts[-1] - gap, height + foot), INK))
    for left, (image, caption) in zip(lefts, captioned, strict=False):
        sketch.under.paste(image.convert("RGB"), (left, 0))
        sketch.text((left + image.width / 2, height + foot / 2), caption)
    return sketch.image()


# The README's kind


def guard_story():
    """Play the README's kind against a scripted player. Yields the view and the guard in each tick."""
    kind = next(b for b in manual.blocks((manual.ROOT / "README.md").read_text()) if b.language == "toml")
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


# The recipes


def recipe_film(file, heading):
    """Film a recipe's own program, as the script plays it."""

    def register(script):
        @picture(file)
        def film():
            frames = []
            manual.follow(manual.recipes()[heading], Path.cwd(), script, lambda s: frames.append(image_of(s)))
            return frames[1::STRIDE]

    return register


@recipe_film("shot.gif", "Shoot at the nearest enemy")
def shot(reader):
    yield from reader.hold(2.1)
    yield from reader.hold(0.9, K_RIGHT)
    yield from reader.hold(1.6)


@recipe_film("pickup.gif", "Pick up coins")
def pickup(reader):
    yield from reader.hold(0.3)
    yield from reader.hold(2.8, K_RIGHT)
    yield from reader.hold(0.9)


@recipe_film("status.gif", "Poison and slow an actor")
def status(reader):
    yield from reader.hold(3.9, K_RIGHT)
    yield from reader.hold(0.5)


@recipe_film("boss.gif", "Give a boss a second phase")
def boss(reader):
    for _ in range(8):
        yield from reader.tap(K_SPACE)
        yield from reader.hold(0.27)
    yield from reader.hold(2.8)


@recipe_film("wave.gif", "Send enemies in waves")
def wave(reader):
    for _ in range(3):
        yield from reader.hold(2.15)
        yield from reader.tap(K_SPACE)
    yield from reader.hold(0.6)


@recipe_film("tower.gif", "Build towers that enemies walk round")
def tower(reader):
    yield from reader.hold(1)
    for place in ((176, 112), (304, 144), (304, 80)):
        yield from reader.click(*place)
        yield from reader.hold(0.4)
    yield from reader.hold(5)


@recipe_film("platform.gif", "Run and jump on platforms")
def platform(reader):
    yield from reader.hold(0.3)
    yield from reader.hold(0.55, K_RIGHT)
    yield from reader.hold(0.4, K_RIGHT, K_SPACE)
    yield from reader.hold(0.85, K_RIGHT)
    yield from reader.hold(0.6, K_SPACE)
    yield from reader.hold(0.6, K_RIGHT)
    yield from reader.hold(0.6, K_UP)
    yield from reader.hold(0.4, K_RIGHT)
    yield from reader.hold(0.6)


@recipe_film("rooms.gif", "Walk from room to room")
def rooms(reader):
    yield from reader.hold(2.3, K_RIGHT)
    yield from reader.hold(0.4)
    yield from reader.hold(2.3, K_LEFT)


# The pages of the reference


@picture("tutorial.png")
def tutorial():
    Path("watchman.kind.toml").write_text("""
        speed = 110
        [states.stroll]
        move = "wander"
        speed = 40
        when = [{ sees = "player", within = 150, go = "chase" }]
        [states.chase]
        move = "chase"
    """)
    view = stage(
        '''
        spawn = [
            { kind = "player", on = "P", heading = 180 },
            { kind = "watchman", on = "N", team = "crimson" },
            { kind = "sack", on = "o" },
        ]
        looks = { watchman = "knight" }
        props = [{ look = "tree", on = "T" }]
        view = { ground = "meadow" }
        [grid]
        legend = { T = "wall", P = "clear", N = "clear", o = "clear" }
        rows = """
        ....................
        ..o.................
        .....T......o.T.....
        ........TT.......N..
        ....................
        ....P...N....~~~..o.
        ..o.........~~~~~...
        ..........o..~~~....
        ......T.........o.T.
        ....................
        """
        ''',
        (640, 320),
    )
    run(view, 0.4)
    sketch = Sketch(view)
    player = view.world.actors("player")[0]
    for watchman in view.world.actors("watchman"):
        color = RED if watchman.state == "chase" else YELLOW
        sketch.tag((watchman.x, watchman.y), f"watchman: {watchman.state}", color, (0, -42))
    sketch.tag((player.x, player.y), "player", shift=(0, 20))
    sack = view.world.near(336, 240, 40, "sack")[0]
    sketch.tag((sack.x, sack.y), "loot", shift=(0, -28))
    return sketch.image()


@picture("animator.png")
def animator_settings():
    settings = [
        {"heading": 0},
        {"heading": 90},
        {"heading": 225},
        {"scale": 2},
        {"z": 24},
        {"rotation": 30},
        {"opacity": 0.4},
        {"tint": "gold"},
        {"team_color": "red"},
        {},
    ]
    animator, knight, captions = tf.Animator(), tf.load("knight"), []
    for number, setting in enumerate(settings):
        x, y = 68 + 136 * (number % 5), 112 + 148 * (number // 5)
        sprite = animator.add(
            knight, "walk", x, y, **{"scale": 3, "heading": 45, "team_color": "royalblue"} | setting
        )
        words = [f"{key}={value!r}".replace("'", '"') for key, value in setting.items()]
        captions.append(((x, y + 27), words[0] if words else "attach(...)"))
    animator.add(tf.load("lantern")).attach(sprite, "hand")
    animator.advance(0.2)
    sketch = Sketch(drawn(animator, (680, 306), PAPER))
    for point, words in captions:
        sketch.tag(point, words)
    return sketch.image()


@picture("looks.png")
def looks():
    look, sketch = tf.load("knight"), Sketch(Image.new("RGB", (760, 350), PAPER))

    def put(frame, corner, zoom):
        image = look.image(frame).resize((32 * zoom, 32 * zoom), Image.Resampling.NEAREST)
        sketch.under.alpha_composite(image, corner)

    walk = look.clips["walk"]
    sketch.text((302, 18), 'the clip "walk": its steps, for four of its eight facings', INK)
    for row, heading in enumerate((0, 90, 180, 270)):
        sketch.text((48, 68 + 78 * row), f"heading\n{heading}", INK, 13)
        for step, frame in enumerate(walk.frames(heading)):
            put(frame, (86 + 54 * step, 30 + 78 * row), 2)
            sketch.text((118 + 54 * step, 98 + 78 * row), str(frame), "#6b7385", 10)

    sprite = tf.Animator().add(look, "walk", 642, 248, scale=6, heading=45)
    sketch.text((642, 18), "one frame", INK)
    put(sprite.frame, (546, 80), 6)
    sketch.line([(546, 80), (738, 80), (738, 272), (546, 272), (546, 80)], GREY, 1, edge=False)
    for point, words, color, shift in (
        ((sprite.x, sprite.y), "hotspot", RED, (40, 46)),
        (sprite.point("hand"), 'the point "hand"', YELLOW, (-26, 76)),
    ):
        sketch.tag(point, words, color, shift, leader=True)
        sketch.dot(point, color, 5)
    return sketch.image()


@picture("kinds.png")
def kinds():
    shots = {}
    for view, guard in guard_story():
        why = guard.why()
        if guard.state not in shots and why.seconds >= (0.1 if guard.state == "flee" else 0.7):
            cause = why.changes[-1].cause if why.changes else "the first state"
            shots[guard.state] = (with_state(view, guard).crop((80, 20, 360, 230)), cause)
    return panels(*shots.values())


@picture("rules.png")
def rules():
    def effect(looks, others, keys, seconds):
        view = stage(
            f"""
            grid = {{ size = [8, 7] }}
            spawn = [
                {{ kind = "player", at = [40, 118] }},
                {{ kind = "wanderer", team = "foes", at = {others}, heading = 180, vars = {{ speed_scale = 0 }} }},
            ]
            looks = {{ player = "survivor", wanderer = "{looks}", bolt = "arrow" }}
            cosmetics.events.hit = {{ number = {{ color = "white", size = 15, for = "3s" }} }}
            cosmetics.statuses.chilled = {{ tint = "#60a8ff" }}
            view = {{ ground = "keep" }}
            """,
            (240, 210),
        )
        view.world.actors("player").do(keys)
        run(view, seconds)
        return Sketch(view)

    bolt = tf.make_kind("bolt", {"speed": 300, "radius": 2, "states": {"fly": {"move": "fly"}}})
    fan = effect("ghoul", [[225, 118]], {"spawn": bolt, "count": 5, "spread": 60}, 0.35)
    crowd = [[85, 122], [125, 150], [135, 88], [170, 124], [70, 200], [226, 170]]
    area = {"to": "enemy", "within": 160}
    cone = effect("ghoul", crowd, area | {"cone": 70, "hurt": 60, "falloff": True}, 0.3)
    cone.sector((40, 118), 160, YELLOW, (-35, 35))
    chill = effect("skeleton", crowd, area | {"most": 3, "status": "chilled"}, 0.1)
    chill.sector((40, 118), 160, BLUE)
    return panels(
        (fan.image(), 'spawn = "bolt",\ncount = 5, spread = 60'),
        (cone.image(), "hurt = 60, within = 160,\ncone = 70, falloff = true"),
        (chill.image(), 'status = "chilled",\nwithin = 160, most = 3'),
    )


@picture("world.png")
def world():
    view = stage(
        """
        grid = { size = [8, 6] }
        spawn = [{ kind = "wanderer", count = 7, area = [40, 60, 176, 110], team = ["tomato", "royalblue", "gold"] }]
        looks = { wanderer = ["farmer", "maid", "knight"] }
        view = { ground = "meadow" }
        """,
        (240, 192),
    )
    world, folk = view.world, list(view.world.actors())

    def shot(words, seconds):
        paths = trails(view, folk, seconds)
        sketch = Sketch(view)
        for path in paths:
            sketch.line(path, "#ffffff", 1.5, edge=False)
        return sketch.image(), f"{words}\ntick {world.tick}, hash {world.hash()[:8]}"

    start = world.snapshot()
    before, after = shot("a snapshot", 0), shot("two seconds later", 2)
    world.restore(start)
    return panels(before, after, shot("restored, and run again", 2))


@picture("movement.png")
def movement():
    view = stage(
        '''
        looks = { soldier = "knight", flyer = "bat" }
        props = [{ look = "tree", on = "T", play = ["pine", "fir"] }]
        view = { ground = "valley" }
        [grid]
        legend = { "," = { speed = 1.5 }, "%" = { speed = 0.4 }, "&" = { speed = 0.4 }, T = "wall" }
        rows = """
        ......................
        ......................
        ...,,,,,,,,,,,,,,,....
        ......................
        .......%%%%%%%........
        ......%%%&&&%%%.......
        .......%%%%%%%........
        ........~~~~~~........
        .......~~~~~~~~....T..
        T......~~~~~~~~...T..T
        """
        ''',
        (704, 320),
    )
    keys = {"speed": 90, "radius": 11, "team": "royalblue", "states": {"stand": {}}}
    xs, ys = np.meshgrid([24, 64], [120, 150, 180])
    squad = view.world.spawn_many(tf.make_kind("soldier", keys), xs.ravel(), ys.ravel())
    flyer = view.world.spawn(tf.make_kind("flyer", keys | {"crosses": ["water", "wall"]}), 60, 270)
    squad.go_to(630, 160, formation=True)
    flyer.go_to(540, 270)
    *marches, flight = trails(view, [*squad, flyer], 8)
    sketch = Sketch(view)
    for path, color in [*((march, "#ffffff") for march in marches), (flight, YELLOW)]:
        sketch.line([p for p in path if np.hypot(*np.subtract(p, path[-1])) > 14], color, 1.2, edge=False)
        sketch.dot(path[0], color)
    sketch.tag((336, 46), "road: speed = 1.5")
    sketch.tag((336, 150), "swamp: speed = 0.4")
    sketch.tag((630, 212), "formation=True")
    sketch.tag((120, 292), 'crosses = ["water", "wall"]', YELLOW)
    return sketch.image()


@picture("navigation.png")
def navigation():
    grid = tf.Grid.from_text("""
        ......................
        ......................
        .....##........#......
        .....##...###..#......
        .....##...###..#......
        ..........###.....##..
        .....##...........##..
        .....##.....~~~~......
        .....####...~~~~......
        .....####...~~~~......
    """)
    colors = np.array([(242, 240, 232), (70, 78, 98), (140, 196, 236)], np.uint8)
    cells = colors[grid.land].repeat(32, 0).repeat(32, 1)
    cells[::32] = cells[::32] * 0.92
    cells[:, ::32] = cells[:, ::32] * 0.92
    sketch, start, goal = Sketch(Image.fromarray(cells)), (56, 232), (660, 110)
    for radius, color, where in ((20, RED, (340, 20)), (8, YELLOW, (300, 226))):
        path = tf.Navigator(grid, radius).path(start, goal)
        for x, y in path[1:-1]:
            sketch.box((x - radius, y - radius, 2 * radius, 2 * radius), color)
        sketch.line(path, color, 3)
        sketch.tag(where, f"radius={radius}", color)
    for point, words in ((start, "start"), (goal, "goal")):
        sketch.dot(point, "white", 6)
        sketch.tag(point, words, shift=(0, 24))
    return sketch.image()


ISLAND = """
tick_rate = 50
terrain = { image = "island", sky = "island.sky", water = 660 }
"""


@picture("terrain.png")
def terrain():
    view = stage(ISLAND, (720, 320), (1080, 420))
    land = view.world.space
    land.carve(1120, 395, 45)
    land.add(1280, 330, image=tf.load("girder").image(0))
    eye = (800, 290)
    ends = [land.ray(eye, (eye[0] + dx, eye[1] + 300)) for dx in (-60, 120, 420)]
    view.catch_up()
    sketch = Sketch(view)
    for end in ends:
        sketch.line([eye, end], YELLOW, 1.5)
        sketch.dot(end, YELLOW)
    sketch.tag(eye, "ray(start, end)", YELLOW, (0, -8))
    sketch.tag((1120, 352), "carve(x, y, 45)")
    sketch.tag((1318, 342), "add(x, y, image=girder)")
    return sketch.image()


@picture("side-view.png")
def side_view():
    """One walker, exposed again and again along the route that he finds."""
    view = stage(ORCHARD, (720, 320), (1010, 385))
    view.world.actors().remove()
    keys = {"radius": 6, "height": 26, "speed": 150, "gravity": 1200, "jump_height": 76}
    view.scene.looks["runner"] = tf.load("scamp")
    runner = view.world.spawn(tf.make_kind("runner", keys | {"states": {"stand": {}}}), 690, 511)
    runner.go_to(1320, 319)
    sketch, path = Sketch(view), []
    view.catch_up()
    exposure, last = np.array(view.image()), (0, 0)
    for _ in range(420):
        view.advance(1 / 60)
        path.append((runner.x, runner.y))
        if np.hypot(*np.subtract(path[-1], last)) > 62:
            last, frame = path[-1], np.asarray(view.image())
            x, y = (round(v) for v in view.camera.to_screen(*last))
            window = np.s_[max(y - 44, 0) : y + 4, max(x - 22, 0) : x + 22]
            exposure[window] = frame[window]
    sketch.under = Image.fromarray(exposure).convert("RGBA")
    sketch.line(path, YELLOW, 1.5)
    sketch.tag(path[-1], "go_to(x, y)", YELLOW, (0, 22))
    sketch.dot(path[-1], YELLOW)
    return sketch.image()


@picture("scenes.png")
def scenes():
    rows = [
        "...........",
        ".T.....T...",
        ".....,..B..",
        ".P,,,,.....",
        ".....,..~~.",
        ".%%%.,.~~~~",
        ".%%%.,.~~~~",
    ]
    view = stage(
        f'''
        spawn = [
            {{ kind = "player", on = "P" }},
            {{ kind = "wanderer", count = 4, on = ",%", team = ["tomato", "royalblue"] }},
        ]
        looks = {{ wanderer = ["farmer", "maid"] }}
        props = [{{ look = "tree", on = "T", play = "young_oak" }}, {{ look = "bush", on = "B" }}]
        view = {{ ground = "meadow" }}
        grid.legend = {{ T = "wall", B = "wall", P = "clear", "," = "clear", "%" = "clear" }}
        grid.rows = """{chr(10).join(rows)}"""
        ''',
        (352, 224),
    )
    text = Sketch(Image.new("RGB", (352, 224), "#2c3240"))
    colors = {"T": GREEN, "B": GREEN, "P": RED, "~": BLUE, ",": YELLOW, "%": YELLOW}
    for (row, column), character in np.ndenumerate([list(row) for row in rows]):
        if character in colors:
            text.box((32 * column + 2, 32 * row + 2, 28, 28), colors[character])
        text.text((32 * column + 16, 32 * row + 16), character, colors.get(character, GREY), 22)
    return panels(
        (text.image(), "the rows of a scene file"), (view.image(), "with its ground, props and actors")
    )


@picture("drawing.png")
def drawing():
    view = stage(
        '''
        spawn = [{ kind = "player", at = [80, 80] }, { kind = "guard", at = [30, 140], heading = 270 }]
        props = [{ look = "tree", on = "T", play = "pine" }]
        view = { ground = "meadow", background = "#2c3240" }
        [grid]
        legend = { T = "wall", "," = "clear" }
        rows = """
        .....
        T....
        ,,,,,
        ...~~
        ..~~~
        """
        ''',
        (240, 220),
    )
    plain = view.image()
    view.camera.rotation = 30
    turned = view.image()
    view.camera.rotation, view.camera.projection = 0, tf.Projection.isometric(tile=(46, 23))
    return panels(
        (plain, "top-down"), (turned, "camera.rotation = 30"), (view.image(), "Projection.isometric()")
    )


@picture("cosmetics.png")
def cosmetics():
    view = stage(
        """
        grid = { size = [12, 4] }
        spawn = [{ kind = "wanderer", at = [[52, 90], [108, 90], [164, 90], [220, 90], [276, 90], [332, 90]] }]
        looks = { wanderer = "swordsman" }
        view = { ground = "keep" }
        [cosmetics]
        events.struck = { flash = { color = "white", for = "1s" } }
        events.counted = { number = { color = "gold", size = 22, for = "2s" } }
        statuses = { poison = { tint = "#70ff70" }, burning = { look = "flame" } }
        bars = { wanderer = { hide_full = true, size = [52, 9] } }
        """,
        (680, 170),
        (192, 66),
        zoom=2,
    )
    folk = view.world.actors()
    folk.speed_scale = 0
    view.catch_up()
    folk[0].do({"event": "struck"})
    folk[1].do({"event": "counted", "amount": 30})
    folk[2].health = 60
    folk[3].do({"status": "poison"})
    folk[4].do({"status": "burning"})
    view.sprite(folk[5]).label = tf.Label("Halt!", size=18)
    folk.heading = 45
    run(view, 0.15)
    sketch = Sketch(view)
    for actor, words in zip(folk, ("flash", "number", "bar", "tint", "look", "label"), strict=True):
        sketch.tag((actor.x, actor.y), words, shift=(0, 22))
    return sketch.image()


@picture("tiled.png")
def tiled():
    view = stage(ORCHARD, (380, 300), (1110, 410))
    land, art = view.world.space, view.image()
    window = np.s_[260:560, 920:1300]
    pixels = np.full((300, 380, 3), (44, 50, 64), np.uint8)
    for mask, color in (
        (land.ladders, (111, 208, 255)),
        (land.platforms, (166, 240, 138)),
        (land.solid, (120, 130, 152)),
    ):
        pixels[mask[window]] = color
    sketch = Sketch(view)
    sketch.under = Image.fromarray(pixels).convert("RGBA")
    for thing in view.scene.objects:
        if thing.actors:
            if len(thing.points) > 1:
                sketch.line(np.add(thing.points, (0, -3)), RED)
            sketch.box(thing.actors[0].box, YELLOW)
    sketch.tag((1040, 540), "land")
    sketch.tag((1056, 436), "platform", GREEN)
    sketch.tag((1150, 350), "ladder", BLUE)
    sketch.tag((1020, 345), "spawn points", YELLOW)
    sketch.tag((1040, 492), "patrol", RED)
    return panels((art, "a Tiled map, as it is drawn"), (sketch.image(), "what the world takes from it"))


@picture("preview.png")
def preview():
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "tickfolk", "preview", "knight", "--out", "page.html"]
    subprocess.run(command, check=True, capture_output=True)
    with sync_playwright() as driver:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        tab = browser.new_page(viewport={"width": 920, "height": 790})
        tab.goto(Path("page.html").resolve().as_uri())
        tab.wait_for_selector("h1")
        tab.keyboard.press("Space")  # pause
        for switch in ("Hotspots", "Points"):
            tab.get_by_text(switch, exact=True).click()
        tab.screenshot(path="page.png")
    return Image.open("page.png").convert("RGB")


# The stock actors


@picture("hunters.png")
def hunters():
    view = stage("hunters", (740, 420), zoom=0.625)
    world = view.world
    run(view, 1.2)
    sketch = Sketch(view)
    nodes = np.array(world.waypoints.points)
    for link in tf.Navigator(world.space, 10, world.waypoints).links():
        sketch.line(nodes[link], "#ffffffb0", 1.2, edge=False)
    for node in nodes:
        sketch.dot(node, "white", 3)
    for hunter in world.actors("hunter"):
        if len(hunter.route):
            sketch.line([(hunter.x, hunter.y), *hunter.route], RED, 2.5)
    for actor in world.actors():
        sketch.tag((actor.x, actor.y), actor.kind, RED if actor.kind == "hunter" else "white", (0, 17))
    return sketch.image()


@picture("soldiers.png")
def soldiers():
    animator, soldier = tf.Animator(), tf.load("soldier")
    actions = ["Ready", "Walk", "FireUp", "Down", "Crawl", "FireProne", "Die1"]
    for number, action in enumerate(actions):
        sprite = animator.add(soldier, action, 56 + 100 * number, 86, scale=2, team_color="#4f8df0")
        sprite.stage = {"FireUp": 2, "FireProne": 2, "Die1": 5}.get(action, 0)
    sketch = Sketch(drawn(animator, (720, 126), PAPER))
    for number, action in enumerate(actions):
        sketch.tag((56 + 100 * number, 110), action)
    view = stage("infantry", (720, 250), (4000, 2200))
    view.world.signal("hunt")
    run(view, 3)
    both = Image.new("RGB", (720, 376))
    both.paste(view.image())
    both.paste(sketch.image(), (0, 250))
    return both


@picture("animals.png")
def animals():
    view = stage(ISLAND, (720, 260), (715, 400), zoom=2)
    x, y = view.world.space.ray((560, 400), (560, 700))
    sheep = view.world.spawn("sheep", x, y - 1)
    forecast = sheep.predict(200)
    sketch = Sketch(view)
    for point in forecast.path[8::3]:
        sketch.dot(point, "white", 2.5)
    for name, rect, _ in sheep.bands:
        if name.endswith("probe"):
            sketch.box(rect, RED)
            shift = (0, -50) if name == "far_probe" else (10, 50)
            sketch.tag(
                (rect[0] + rect[2] / 2, rect[1] + rect[3] * (shift[1] > 0)), name, RED, shift, leader=True
            )
    for event in forecast.events:
        if event.name == "leap":
            sketch.tag(event.pixel, f"leap: {event.reason}", YELLOW, (0, 56), leader=True)
            sketch.dot(event.pixel, YELLOW)
    sketch.tag((765, 356), "predict()")
    return sketch.image()


@picture("workers.png")
def workers():
    view = stage("workers", (720, 320), (420, 170))
    woodcutter, folk = view.world.actors("woodcutter")[0], view.world.actors("carrier")[:3]
    for _ in range(120):  # until there is something to see
        run(view, 0.5)
        if woodcutter.action == "chop" and list(folk.action).count("walkload") >= 2:
            break
    sketch = Sketch(view)
    for actor in view.world.inside(70, 30, 670, 260):
        if actor.kind not in ("log", "sack", "stone"):
            sketch.tag((actor.x, actor.y), actor.action, shift=(0, 18))
    return sketch.image()


def main(names):
    files = {Path(file).stem: file for file in PICTURES}
    if unknown := [name for name in names if name not in files]:
        sys.exit(f"There is no picture {unknown[0]!r}. There are: {', '.join(files)}.")
    FOLDER.mkdir(exist_ok=True)
    for name in names or files:
        path = FOLDER / files[name]
        save(make(path.name), path)
        print(f"{path.name:16}{path.stat().st_size:>9,} bytes")


if __name__ == "__main__":
    main(sys.argv[1:])
