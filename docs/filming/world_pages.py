"""Pictures for the tutorial, and the pages on worlds and rules."""

from pathlib import Path

import numpy as np
from PIL import Image

import tickfolk as tf
from filming.saving import picture
from filming.staging import BLUE, ISLAND, ORCHARD, RED, YELLOW, Sketch, panels, run, stage, trails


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
