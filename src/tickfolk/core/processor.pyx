"""processor.py, compiled."""

avx2 = has_avx2()


def use_vectors(wanted):
    global avx2
    avx2 = wanted and has_avx2()
    return avx2
