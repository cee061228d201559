"""Whether `@vectorized` functions give way to their twins in C. Interpreted, they never do."""


def use_vectors(wanted: bool) -> bool:
    """They are in use from the start, where the processor has them. Returns whether they now are."""
    return False
