"""Each part of the package is imported when it is first named."""

import pytest
from support import run_python

import tickfolk as tf


def test_a_game_that_only_animates_never_loads_the_simulation():
    code = "import sys, tickfolk as tf; tf.Animator(); print([m for m in sys.modules if m.startswith('tickfolk.sim')])"
    assert run_python(code, pure=False) == "[]\n"


def test_every_public_name_can_be_had_and_no_other():
    assert all(getattr(tf, name) is not None for name in tf.__all__) and set(tf.__all__) <= set(dir(tf))
    assert {name for names in tf._HOMES.values() for name in names.split()} <= set(tf.__all__)
    with pytest.raises(AttributeError, match="no attribute 'Wrld'"):
        _ = tf.Wrld
