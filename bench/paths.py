"""Whole paths from Python, against the A* of w9-pathfinding, on Moving AI maps.

Both get the same evenly spaced rows of each map's scenario. Set TICKFOLK_TEST_DATA to a folder that has the
maps and their `.map.scen` files in `maps/`.
"""

import tracemalloc
from pathlib import Path

import numpy as np
from w9_pathfinding.envs import DiagonalMovement
from w9_pathfinding.envs import Grid as PeerGrid
from w9_pathfinding.pf import AStar

from bench.measure import DATA, Row, race
from tickfolk.formats.movingai import read_map
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.navigator import Navigator

MAPS = ("brc202d", "AR0011SR", "Aftershock")
QUERIES = 250
BUILD_QUERIES = 500
PEER = "w9-pathfinding A*"

Query = tuple[tuple[int, int], tuple[int, int]]


def read_queries(path: Path) -> list[Query]:
    rows = np.loadtxt(path, int, skiprows=1, usecols=(4, 5, 6, 7))
    picked = rows[np.linspace(0, len(rows) - 1, QUERIES).astype(int)]
    return [((x0, y0), (x1, y1)) for x0, y0, x1, y1 in picked.tolist()]


def build(grid: Grid) -> Navigator:
    navigator = Navigator(grid)
    navigator.prepare()
    return navigator


def peak_megabytes(grid: Grid) -> float:
    """The most that building ever holds. Every table is a NumPy array, and tracemalloc follows those."""
    tracemalloc.start()
    build(grid)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(name: str) -> list[Row]:
    grid = read_map(DATA / "maps" / f"{name}.map", cell=1)
    queries = read_queries(DATA / "maps" / f"{name}.map.scen")
    navigator = build(grid)
    peer_grid = PeerGrid(
        np.where(grid.blocked, -1, 1).tolist(),
        diagonal_movement=DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    peer = AStar(peer_grid)
    # Each pass of ours follows one of the peer's, so it starts with cold caches, as it would in a game.
    ours, building, theirs = race(
        lambda: [navigator.path(start, goal) for start, goal in queries],
        lambda: build(grid),
        lambda: [peer.find_path(start, goal) for start, goal in queries],
        rounds=5,
    )
    ours, theirs = ours / QUERIES, theirs / QUERIES
    peer_queries = f"{BUILD_QUERIES} queries of {PEER}"
    return [
        Row(f"Navigator.path on {name}", ours, PEER, theirs, at_least=100),
        Row(f"building the navigator on {name}", building, peer_queries, BUILD_QUERIES * theirs, at_least=1),
        Row(f"peak memory of building on {name}", peak_megabytes(grid), at_most=100, unit="MB"),
    ]


def run() -> list[Row]:
    """No rows where the maps are absent."""
    return [row for name in MAPS for row in measure(name)] if (DATA / "maps").is_dir() else []
