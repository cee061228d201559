"""One world in two processes, over loopback, with late inputs and rollback. Each side wears its own art.

Each side guesses that the other's keys have not changed. When the real ones arrive and differ, it goes back to
that tick and plays forward again. Both end on the same hash.
"""

import multiprocessing
import random
import socket
import struct

import tickfolk as tf

TICKS = 240
LATE = 6  # ticks by which each input arrives late
MESSAGE = struct.Struct("<bb")


def receive(link):
    return MESSAGE.unpack(link.recv(MESSAGE.size, socket.MSG_WAITALL))


def play(side, link, look):
    world = tf.World(tf.Grid.from_text(["." * 16, "...####...##....", "." * 16, "." * 16]), seed=7)
    players = [world.spawn("player", 40 + 400 * n, 100) for n in range(2)]
    world.spawn_many("chaser", range(30, 480, 30), 16)
    view = tf.View(tf.Scene(world, {"player": tf.load(look)}))
    keys = random.Random(side)
    inputs, guesses, snapshots, rollbacks = ([], []), {}, {}, 0
    mine, theirs = inputs[side], inputs[1 - side]

    def step():
        tick = world.tick
        snapshots[tick] = world.snapshot()
        guesses[tick] = theirs[min(tick, len(theirs) - 1)] if theirs else (0, 0)
        for number, player in enumerate(players):  # in the same order on both sides
            player.control(mine[tick] if number == side else guesses[tick])
        world.step()

    for now in range(TICKS + LATE):
        if now < TICKS:
            mine.append(mine[-1] if now % 20 else (keys.randint(-1, 1), keys.randint(-1, 1)))
            link.sendall(MESSAGE.pack(*mine[-1]))
        if now >= LATE:
            theirs.append(receive(link))
            confirmed = snapshots.pop(now - LATE)
            if theirs[-1] != guesses[now - LATE]:
                world.restore(confirmed)
                rollbacks += 1
        while world.tick < len(mine):
            step()
        view.catch_up(1 / 60)
    return rollbacks, world.hash()


def guest(port, results):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        link.settimeout(None)
        results.put(play(1, link, "monk"))


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as server:
        results = multiprocessing.Queue()
        multiprocessing.Process(target=guest, args=(server.getsockname()[1], results)).start()
        with server.accept()[0] as link:
            sides = play(0, link, "knight"), results.get(timeout=30)
    for rollbacks, digest in sides:
        print(f"{rollbacks} rollbacks, hash {digest}")
    print("the same game:", sides[0][1] == sides[1][1])
