"""A kind of your own: a hare that bolts when the player comes near. A world needs no art and no window."""

import tickfolk as tf

states = {
    "graze": {"move": "wait", "when": [{"sees": "player", "within": 80, "go": "bolt"}]},
    "bolt": {"move": "flee", "when": [{"after": "1s", "go": "graze"}]},
}
world = tf.World(tf.Grid.from_text(["." * 30] * 5), seed=1)
hare = world.spawn(tf.make_kind("hare", {"speed": 200, "targets": "player", "states": states}), 300, 80)
world.spawn("player", 40, 80).go_to(280, 80)

state = None
for _ in range(180):
    world.step()
    if hare.state != state:
        state = hare.state
        print(f"tick {world.tick}: {state} at x = {hare.x:.0f}")
