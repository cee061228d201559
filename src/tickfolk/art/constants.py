"""Numbers shared with the Animator's kernels."""

# Time is counted in flicks, which divide a millisecond and a frame at every usual rate exactly.
SECOND = 705_600_000
MILLISECOND = SECOND // 1000
