"""Numbers shared with the view's kernels."""

# A sort key of the draw list, from the top bit down: layer, body (so shadows come first), depth, row.
ROW_BITS = 25
DEPTH_BITS = 29
BODY_SHIFT = ROW_BITS + DEPTH_BITS
LAYER_SHIFT = BODY_SHIFT + 1
BODY = 1 << BODY_SHIFT
ROW_MASK = (1 << ROW_BITS) - 1
DEPTH_ZERO = 1 << (DEPTH_BITS - 1)
DEPTH_STEPS = 64  # in a pixel
LAYER_ZERO = 128

CHUNK = 8  # pixels side by side that the compositor draws in one go
EVEN_BYTES = 0x00FF00FF  # two channels of a pixel are worked on at once
ROUNDING = 0x00800080
WHITE = 0xFFFFFFFF
ALPHA = 0xFF000000
TEXEL_SHIFT = 24  # fraction bits of a position in a picture or in the ground's tiles
TEXEL_NUDGE = 1 << TEXEL_SHIFT - 9  # a pixel whose centre is on the edge between two texels takes the later
TEXEL_FRACTION = (1 << TEXEL_SHIFT) - 1
ENDLESS = 1 << 30  # pixels: longer than any row

# Packed pictures.
EMPTY, OPAQUE, SOFT = range(3)  # sorts of tiles and chunks
SORT_BITS = 2
SORT_MASK = (1 << SORT_BITS) - 1
SPOT_SHIFT = 16
SPOT_MASK = (1 << SPOT_SHIFT) - 1  # over twice MAX_PICTURE_SIDE
SLAB_BITS = 5
SLAB = 1 << SLAB_BITS  # columns of a picture or of the screen that share a word, with a bit for each
WIDEST_IN_CHUNKS = 128  # a wider picture is drawn in runs, of which the opaque ones are only copied

# Bits of an item's style: a team colour; a tint or a flash; a scale or a turn.
TEAMED, INKED, SCALED = 1, 2, 4
STAMPED, BLENDED, IN_RUNS, TRANSFORMED, UNPACKED = range(5)  # ways to draw it

# The least that is worth handing to a thread.
PIECE_PIXELS, PIECE_SPRITES, PIECE_ITEMS = 1 << 15, 2048, 512

# These change only the speed.
BANDS = 16  # of the screen, for threads to share
BAND_ROWS = 48  # that stay in the cache together
# With so many more, a band is as much taller again, since items on its edge are set up twice.
ITEMS_FOR_A_BAND = 256
SPAN_BITS = 6  # a band passes over 64 jobs at once, if none reaches into it
CROWDED = 400  # with fewer pixels of the screen for each item, it pays to find what is hidden
LINE = 16  # pixels in a line of the cache
ROWS_AHEAD = 24  # of the item being drawn, that are fetched into the cache
MOST_FETCHED = 24  # lines, for one item
LONG_RUN = 24  # pixels, for which it pays to call a vector loop
ROWS_AT_ONCE = 8  # of a level tile
BLOCK_COLUMNS, BLOCK_ROWS = 256, 32  # of the screen, in which turned tiles are laid
HEADROOM = 8  # a view keeps room for an eighth more actors, so that its tables seldom grow in play

CULLING_MARGIN = 8  # pixels: the gap below a bar, and rounding
MOST_COPIES = 64  # of a sprite on a repeating layer, each way from the middle of the screen
LABEL_GAP = 3  # pixels between a sprite, its bar and its label

# How an action is played, as bits.
LOOPING = 0
FINITE = 1
STRETCHED = 2
STAGED = 4
# Why one is played.
BEGUN = 0
FRESH = 1  # the sprite is new
LATE = 2  # a rollback has shown that it began some ticks ago
JUMPED = 3  # the world is at another time altogether
LOST = -2  # in place of the number of a kind or a name that the world no longer has
LONGEST_RESUME = 3600  # seconds of an action that a new sprite is wound through
