"""A camera for a platformer: it looks ahead, keeps within the map, and stays level through a jump."""

import tickfolk as tf

SLACK = (0.03, 0.2)  # of the screen: how far the hero strays from its middle before it must follow
SETTLING = 0.02  # of the camera's distance from where it should be, what is left after a second
LOOK_AHEAD = 0.45  # seconds of his run


class Follower:
    def __init__(self, view: tf.View) -> None:
        self._view = view
        self._aimed: tuple[int, tuple[float, ...]] | None = None  # at what tick, and at what
        self._ahead = 0.0

    def follow(self, hero: tf.Actor) -> None:
        """Call before each frame is drawn. While time stands it does nothing, so the camera can be panned."""
        camera, world, shown = self._view.camera, self._view.world, self._view.sprite(hero) or hero
        width, height = (side / camera.zoom for side in camera.size)
        aimed = world.tick, (shown.x, shown.y, width, height)
        if aimed == self._aimed:
            return
        x, y = shown.x, shown.y - height / 8
        if self._aimed is not None:
            share = 1 - SETTLING ** (max(world.tick - self._aimed[0], 0) / world.tick_rate)
            self._ahead += (hero.velocity[0] * LOOK_AHEAD - self._ahead) * share
            level = camera.y + (y - camera.y) * share * (hero.on_ground or hero.action == "climb")
            x = _near(camera.x, x + _near(self._ahead, 0, width / 6), width * SLACK[0])
            y = _near(level, y, height * SLACK[1])
        camera.x = _near(x, world.space.width / 2, max(world.space.width - width, 0) / 2)
        camera.y = _near(y, world.space.height / 2, max(world.space.height - height, 0) / 2)
        self._aimed = aimed


def _near(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)
