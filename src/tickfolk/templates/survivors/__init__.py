"""The Python of the game `survivors`. Its scene, kinds and art are in stock."""
