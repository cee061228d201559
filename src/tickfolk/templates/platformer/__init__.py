"""The Python of the game `platformer`. Its scene, kinds and art are in stock."""
