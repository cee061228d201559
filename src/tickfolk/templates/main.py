"""The window and the loop. Play with `python main.py`; `tickfolk run main.py` adds rewind and an inspector."""

import sys
import textwrap
from pathlib import Path

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, InputReader, Pen, Speaker
from tickfolk.templates.survivors.game import Game


def new_game(seed: int | None = None) -> Game:
    return Game(tf.load_scene(Path(__file__).parent / "level.scene.toml", seed))


def open_window(size: tuple[int, int]) -> pygame.Surface:
    pygame.init()
    try:
        screen = pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        sys.exit(f"No window could be opened: {error}.")
    if pygame.display.get_driver() == "offscreen":
        sys.exit("There is no display. To record the game instead: tickfolk run main.py")
    return screen


def play(game: Game) -> None:
    screen = open_window(game.camera.size)
    reader, clock, started = InputReader(), pygame.time.Clock(), False
    view: tf.View | None = None
    speaker: Speaker | None = None
    errors: list[tf.TickfolkError] = []
    while True:
        if speaker is None or view is not game.view:  # at first, after R, and after `game.enter`
            if speaker:
                speaker.stop()
            view = game.view
            batch, speaker, reloader = Batch(view), Speaker(view), tf.Reloader(view, kinds=True)
            pygame.display.set_caption(game.scene.title)
        seconds, events = clock.tick(60) / 1000, pygame.event.get()
        controls = reader.read(events)
        if "escape" in controls.pressed or any(event.type == pygame.QUIT for event in events):
            return
        if "r" in controls.pressed:
            try:
                game, started, errors = new_game(), False, []
                continue
            except tf.TickfolkError as error:  # a mistake in a file: the old game goes on
                errors = [error]
        if reloader.poll():  # a kind or a look has been saved
            errors = reloader.errors
        if started := started or bool(controls.pressed):
            game.on_input(controls)
            speaker.play(game.advance(seconds))
        if view is game.view:
            game.before_draw()
            batch.draw(screen)
            pen = Pen(screen)
            game.draw(pen)
            draw_notices(pen, game, started, errors)
            pygame.display.flip()


def draw_notices(pen: Pen, game: Game, started: bool, errors: list[tf.TickfolkError]) -> None:
    width, height = game.camera.size
    pen.text((8, height - 6), game.help, size=14, anchor=(0, 1))
    if errors:
        pen.text((8, height - 30), textwrap.fill(str(errors[0]), width // 9 + 1), "salmon", 16, (0, 1))
    if not started:
        pen.text((width / 2, height / 2), "Press any key to begin", size=32, anchor=(0.5, 0.5))


if __name__ == "__main__":
    play(new_game())
