"""Same inputs, same game: go back to a snapshot, and arrive at the same hash."""

import tickfolk as tf

world = tf.load_scene("hunters").world
start = world.snapshot()
hashes = []
for _ in range(2):
    world.restore(start)
    world.actors("player")[0].go_to(600, 350)
    for _ in range(300):
        world.step()
    hashes.append(world.hash())
print("the same game:", hashes[0] == hashes[1])
