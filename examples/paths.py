"""The shortest way round the walls, for a body of some size."""

import tickfolk as tf

grid = tf.Grid.from_text(["....#.....", "....#..#..", ".......#.."], cell=32)
for x, y in tf.Navigator(grid, radius=8).path((16, 16), (300, 80)):
    print(f"to {x:.0f}, {y:.0f}")
