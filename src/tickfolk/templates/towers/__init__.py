"""The Python of the game `towers`. Its scene, kinds and art are in stock."""
