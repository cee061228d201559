import gc
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin at the start of every interpreter


def pytest_addoption(parser):
    parser.addoption(
        "--threads", type=int, help="share even the smallest pass of a kernel among so many threads"
    )


def pytest_configure(config):
    if config.getoption("threads"):
        from tickfolk.core import pool

        pool.resize(config.getoption("threads"), always=True)


def pytest_collection_finish():
    """A world is thousands of small objects. Without this, making worlds spends half its time in the collector."""
    gc.freeze()
    gc.set_threshold(50_000)
