"""A look made of pictures in memory, with a frame event."""

from PIL import Image

import tickfolk as tf

frames = [Image.new("RGBA", (16, 16), color) for color in ("red", "orange", "yellow")]
lamp = tf.make_look(frames, clips={"blink": {"frames": [0, 1, 2], "fps": 10, "events": {"flash": 2}}})

animator = tf.Animator()
sprite = animator.add(lamp, "blink")
for _ in range(4):
    events = animator.advance(0.1)
    print("frame", sprite.frame, *(event.name for event in events))
