"""Sizes past which input is refused, before anything is allocated for it."""

MAX_COORDINATE = 1_000_000  # units from the origin; in fixed point this needs 36 bits and a sign
MAX_SPRITES = 1 << 24
MAX_EVENTS = 1 << 23  # in one step or advance
MAX_TICK_RATE = 1000
MAX_SECONDS = 24 * 60 * 60  # one duration, or one advance

MAX_FILE_BYTES = 1 << 30
MAX_SAVE_BYTES = 1 << 31  # of a save or a replay, unpacked
MAX_PICTURE_SIDE = 32_767
MAX_PIXELS = 1 << 27  # in one picture, and in all the frames of one look
MAX_FRAMES = 65_535  # in one look, and steps in one clip
MAX_FACINGS = 360
MAX_SPANS = 62  # names in one clip
MAX_CELLS = 1 << 26
