"""Drawing and sound in Arcade 3. Its windows, cameras and sounds are pyglet's, so the work is done there."""

from tickfolk.adapters import pyglet

__all__ = ["Batch", "Speaker"]


class Batch(pyglet.Batch):
    """Draws an Animator, or a View with its ground through its camera, just as it looks in pygame.

    An Animator's positions are pixels from the top left. With `y_up` they are Arcade's own instead: from the
    bottom left, and through the active `Camera2D`.
    """

    _engine = "arcade"


class Speaker(pyglet.Speaker):
    """Plays the sounds that a view's scene gives for events. With no audio device it is silent."""

    _engine = "arcade"
