"""Our own scene and ground files, terrains from pictures, and Tiled maps as scenes."""
