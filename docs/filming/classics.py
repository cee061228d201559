"""Pictures of the stock hunters, soldiers, animals and workers."""

import numpy as np
from PIL import Image

import tickfolk as tf
from filming.saving import picture
from filming.staging import ISLAND, PAPER, RED, YELLOW, Sketch, drawn, run, stage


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
