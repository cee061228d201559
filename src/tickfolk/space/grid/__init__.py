"""Top-down levels made of cells: the map, its walls and heights, collision and line of sight."""
