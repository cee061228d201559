"""One world in two processes, over loopback, with late inputs and rollback. Each side wears its own art.

Each side guesses that the other's keys have not changed. In every frame it goes back to the last tick for which it
has the real ones, and plays forward again. Both end on the same hash. With --window, each side opens one in pygame.
"""

import multiprocessing
import random
import socket
import struct
import sys

import tickfolk as tf

WINDOW = "--window" in sys.argv
TICKS = 1200 if WINDOW else 240
LATE = 6  # ticks by which each input arrives late
MESSAGE = struct.Struct("<bb")


def receive(link):
    return MESSAGE.unpack(link.recv(MESSAGE.size, socket.MSG_WAITALL) or sys.exit("The other side has left."))


def window_on(view, title):
    """Returns what shows a frame and plays its sounds."""
    import pygame

    from tickfolk.adapters.pygame import Batch, Speaker

    screen, clock = pygame.display.set_mode((1024, 320)), pygame.time.Clock()
    pygame.display.set_caption(title)
    batch, speaker, view.camera.zoom = Batch(view), Speaker(view), 2

    def show(events):
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            sys.exit()
        speaker.play(events)  # it leaves out what it has played for the same ticks before
        screen.fill("darkolivegreen")
        batch.draw(screen)
        pygame.display.flip()
        clock.tick(60)

    return show


def play(side, link, look):
    world = tf.World(tf.Grid.from_text(["." * 16] * 4), seed=7)
    players = [world.spawn("player", 40 + 400 * n, 100) for n in range(2)]
    world.spawn_many("chaser", range(30, 480, 120), 16)
    scene = tf.Scene(world, {"player": tf.load(look)}, cosmetics={"events": {"hit": {"flash": "white"}}})
    view = tf.View(scene, smoothing=0.15)  # a wrong guess is made up gradually
    view.sprite(players[side]).label = "you"
    show = window_on(view, f"Player {side + 1}") if WINDOW else lambda events: None
    keys = random.Random(side)
    mine, theirs, confirmed, wrong_guesses = [], [(0, 0)], world.snapshot(), 0

    def step():
        guess = theirs[-1]
        for number, player in enumerate(players):  # in the same order on both sides
            player.control(mine[world.tick] if number == side else guess)
        return world.step()

    for now in range(TICKS + LATE):
        if now < TICKS:
            mine.append(mine[-1] if now % 20 else (keys.randint(-1, 1), keys.randint(-1, 1)))
            link.sendall(MESSAGE.pack(*mine[-1]))
        events = tf.Events()
        world.restore(confirmed)
        if now >= LATE:
            theirs.append(receive(link))
            wrong_guesses += theirs[-1] != theirs[-2]
            events += step()
            confirmed = world.snapshot()
        while world.tick < len(mine):
            events += step()
        show(events + view.catch_up(1 / 60))
    return wrong_guesses, world.hash()


def guest(port, results):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        link.settimeout(None)
        results.put(play(1, link, "monk"))


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as server:
        results = multiprocessing.Queue()
        multiprocessing.Process(target=guest, args=(server.getsockname()[1], results), daemon=True).start()
        with server.accept()[0] as link:
            sides = play(0, link, "knight"), results.get(timeout=30)
    for wrong_guesses, digest in sides:
        print(f"{wrong_guesses} wrong guesses, hash {digest}")
    print("the same game:", sides[0][1] == sides[1][1])
