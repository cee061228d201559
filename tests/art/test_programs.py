import numpy as np
import pytest
from support import look_of

import tickfolk as tf

CLIPS = {
    "stand": {"start": 0, "count": 1},
    "yawn": {"start": 1, "count": 2},
    "sit": {"start": 3, "count": 2, "loop": False},
}


def frames(programs, steps):
    animator = tf.Animator()
    sprite = animator.add(look_of(clips=CLIPS, programs=programs), "p")
    return "".join(str((sprite.frame, animator.advance(0.1))[0]) for _ in range(steps))


@pytest.mark.parametrize(
    ("programs", "expected"),
    [
        ({"p": {"play": "stand", "for": "300ms", "next": "yawn"}}, "0001200012"),
        ({"p": {"play": "yawn", "times": 2, "next": "q"}, "q": {"play": "stand", "next": "p"}}, "1212012120"),
        ({"p": {"play": "yawn", "for": "300ms", "next": "stand"}}, "1210121012"),
        ({"p": {"play": "sit", "for": "400ms", "next": "stand"}}, "3444034440"),
        ({"p": {"play": "sit"}}, "3434343434"),
    ],
)
def test_timelines(programs, expected):
    assert frames(programs, 10) == expected


def crowd(program, seed=1, **options):
    animator = tf.Animator(seed)
    return animator, animator.add_many(
        look_of(clips=CLIPS, programs={"p": program}), "p", np.zeros(6000), 0, **options
    )


def test_picks_follow_their_weights():
    animator, group = crowd({"play": "stand", "for": "1s", "next": {"p": 3, "yawn": 2, "sit": 1}})
    animator.advance(1)
    assert np.bincount(group.frame)[[0, 1, 3]] == pytest.approx([3000, 2000, 1000], abs=120)


def test_each_sprite_draws_its_own_time():
    animator, group = crowd({"play": "stand", "for": ["1s", "2s"], "next": "yawn"})
    animator.advance(0.999)
    assert not group.frame.any()
    animator.advance(0.101)
    assert np.count_nonzero(group.frame) == pytest.approx(600, abs=80)


def test_a_crowd_starts_in_step_only_unless_asked():
    program = {"play": "yawn", "for": "2s"}
    assert set(crowd(program)[1].frame) == {1}
    assert np.bincount(crowd(program, random_phase=True)[1].frame)[1:] == pytest.approx([3000, 3000], abs=150)


def test_the_seed_decides_the_picks():
    def picks(seed):
        animator, group = crowd({"play": "stand", "next": {"yawn": 1, "sit": 1}}, seed)
        animator.advance(0.1)
        return group.frame.tolist()

    assert picks(1) == picks(1) != picks(2)


def test_asking_for_the_running_program_does_not_cut_off_its_fidget():
    animator, group = crowd({"play": "stand", "next": "yawn"})
    animator.advance(0.1)
    group.play("p")
    group[0].play("p")
    assert (set(group.frame), group[0].clip, group[0].program) == ({1}, "yawn", "p")


def test_asking_again_does_not_cut_off_the_programs_that_it_leads_to():
    programs = {"p": {"play": "stand", "next": "q"}, "q": {"play": "yawn", "next": "p"}}
    animator = tf.Animator()
    sprite = animator.add(look_of(clips=CLIPS, programs=programs), "p")
    assert [(animator.advance(0.1), sprite.play("p"), sprite.frame)[2] for _ in range(3)] == [1, 2, 0]
    sprite.play("q")
    assert sprite.frame == 1
