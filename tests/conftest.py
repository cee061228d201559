import gc
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin at the start of every interpreter


def pytest_configure():
    if os.environ.get("TICKFOLK_TEST_THREADS"):
        from support import usual_threads

        usual_threads()


def pytest_collection_finish():
    """A world is thousands of small objects. Without this, making worlds spends half its time in the collector."""
    gc.freeze()
    gc.set_threshold(50_000)
