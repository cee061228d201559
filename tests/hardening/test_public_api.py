import os
import subprocess
import sys

import pytest
from skirmish import skirmish, trace
from support import ROOT, field, refusal


@pytest.fixture(scope="module")
def odd_calls(tmp_path_factory):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])}
    command = [sys.executable, "-m", "hardening.odd_calls", "1"]
    return subprocess.run(
        command, cwd=tmp_path_factory.mktemp("calls"), env=env, capture_output=True, text=True
    )


def test_no_call_crashes_the_interpreter(odd_calls):
    calls = odd_calls.stdout.splitlines()
    assert odd_calls.returncode == 0, (calls[-1:], odd_calls.stderr)
    assert len(calls) > 10_000


def test_every_refusal_is_a_tickfolk_error(odd_calls):
    assert [line for line in odd_calls.stdout.splitlines() if line.startswith("FAULT")] == []


def test_failed_loads_and_restores_leave_the_world_as_it_was(tmp_path):
    world, twin = skirmish(1), skirmish(1)
    for each in (world, twin):
        trace(each, 20)
    recording, other = world.record(), field()
    world.save(tmp_path / "a.save")
    (tmp_path / "a.save").write_bytes((tmp_path / "a.save").read_bytes()[:-40])
    (tmp_path / "a.kind.toml").write_text('[states.a]\nspawn = "spark"\nmove = "fly away"')
    assert "cut off" in refusal(world.load, tmp_path / "a.save")
    assert "fly away" in refusal(world.spawn, tmp_path / "a.kind.toml", 50, 50)
    assert "does not fit" in refusal(world.spawn_many, "soldier", [50, -9000], [50, 50], team="new")
    assert "another level" in refusal(world.restore, other.snapshot())
    assert "another level" in refusal(other.record().replay, world)
    assert "no snapshot" in refusal(world.restore, None)
    assert trace(world, 30) == trace(twin, 30)
    assert (recording.ticks, recording.verify()) == (30, None)
