"""Pathfinding on a grid: any-angle routes over a visibility graph, and hand-placed waypoints."""
