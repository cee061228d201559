"""The window and the loop. Play with `python main.py`; `tickfolk run main.py` adds rewind and an inspector."""

from pathlib import Path

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, Input, Pen, Speaker
from tickfolk.templates.survivors.game import Game


def new_game(seed: int | None = None) -> Game:
    return Game(tf.load_scene(Path(__file__).parent / "level.scene.toml", seed))


def play(game: Game, screen: pygame.Surface, keyboard: Input) -> bool:
    """Returns True to play again, and False to quit."""
    view, clock, started = None, pygame.time.Clock(), False
    while True:
        if view is not game.view:  # at first, and after the game has gone to another scene
            view = game.view
            batch, speaker, reloader = Batch(view), Speaker(view), tf.Reloader(view, kinds=True)
        seconds, events = clock.tick(60) / 1000, pygame.event.get()
        controls = keyboard.read(events)
        quits = "escape" in controls.pressed or any(event.type == pygame.QUIT for event in events)
        if quits or "r" in controls.pressed:
            speaker.stop()
            return not quits
        for news in reloader.poll():  # a kind or a look that was saved, or what is wrong with it
            print(news)
        if started := started or bool(controls.pressed):
            game.on_input(controls)
            speaker.play(game.advance(seconds))

        game.before_draw()
        batch.draw(screen)
        pen, (width, height) = Pen(screen), screen.get_size()
        game.draw(pen)
        pen.text((8, height - 6), game.help, size=14, anchor=(0, 1))
        if not started:
            pen.text((width / 2, height / 2), "Press any key to begin", size=32, anchor=(0.5, 0.5))
        pygame.display.flip()


if __name__ == "__main__":
    pygame.init()
    game, keyboard = new_game(), Input()
    screen = pygame.display.set_mode(game.camera.size, pygame.RESIZABLE)
    pygame.display.set_caption(game.scene.title)
    while play(game, screen, keyboard):
        game = new_game()
