"""The Python of the game `artillery`. Its scene, kinds and art are in stock."""
