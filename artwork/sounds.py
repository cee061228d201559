"""Sound effects, built from sliding tones and filtered noise."""

import wave
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from artwork.arrays import Floats
from artwork.noise import dice

RATE = 22_050
ATTACK_SECONDS = 0.003
RELEASE_SECONDS = 0.03
PURE, HOLLOW, BRASSY = (1.0,), (1.0, 0.0, 0.3, 0.0, 0.14), (1.0, 0.5, 0.33, 0.22, 0.14, 0.08)
SOFT = (1.0, 0.15, 0.08)


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE), dtype=float) / RATE


def _slide(seconds: float, hertz: Sequence[float]) -> Floats:
    return np.asarray(np.exp(np.interp(_times(seconds), np.linspace(0, seconds, len(hertz)), np.log(hertz))))


def _shaped(samples: Floats, decay: float) -> Floats:
    """Die away by `decay` e-folds, and start and end at silence so that nothing clicks."""
    time = _times(len(samples) / RATE)
    ends = np.minimum(time / ATTACK_SECONDS, 1) * np.minimum(time[::-1] / RELEASE_SECONDS, 1)
    return np.asarray(samples * ends * np.exp(-decay * time / time[-1]))


def tone(
    seconds: float,
    hertz: Sequence[float],
    harmonics: Sequence[float] = PURE,
    decay: float = 3,
    vibrato: float = 0,
) -> Floats:
    """A note that slides through `hertz`. Harmonics fade out before they could alias."""
    pitch = _slide(seconds, hertz) * (1 + vibrato * np.sin(2 * np.pi * 7 * _times(seconds)))
    phase, samples = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros_like(pitch)
    for number, level in enumerate(harmonics, 1):
        samples += level * np.sin(number * phase) * np.clip((RATE * 0.45 - number * pitch) / 1000, 0, 1)
    return _shaped(samples, decay)


def hiss(seconds: float, cutoff: Sequence[float], decay: float = 4) -> Floats:
    """Noise through a two-pole low-pass filter whose cutoff slides, at an even loudness before it decays."""
    shares = 1 - np.exp(-2 * np.pi * _slide(seconds, cutoff) / RATE)
    samples = dice("hiss", seconds).uniform(-1, 1, len(shares)) / np.sqrt(shares)
    first = second = 0.0
    for index, share in enumerate(shares):
        first += share * (samples[index] - first)
        second += share * (first - second)
        samples[index] = second
    return _shaped(samples * 1.5, decay)


def mix(*parts: tuple[float, Floats]) -> Floats:
    """Add sounds together, each starting after so many seconds."""
    total = np.zeros(max(round(start * RATE) + len(samples) for start, samples in parts))
    for start, samples in parts:
        total[round(start * RATE) :][: len(samples)] += samples
    return total


def tune(semitones: Sequence[int], beat: float, last: float, harmonics: Sequence[float]) -> Floats:
    """Notes counted from middle C, a `beat` apart; the final one rings for `last` seconds."""
    lengths = [beat * 1.4] * (len(semitones) - 1) + [last]
    notes = [
        tone(length, [261.63 * 2 ** (semitone / 12)], harmonics, 2.5, vibrato=0.008)
        for semitone, length in zip(semitones, lengths, strict=True)
    ]
    return mix(*((number * beat, note) for number, note in enumerate(notes)))


def _clank(hertz: float, seconds: float) -> Floats:
    partials = [
        (0.0, tone(seconds, [hertz * ratio], decay=5 + ratio) / ratio) for ratio in (1, 1.59, 2.76, 4.1)
    ]
    return mix(*partials, (0, hiss(0.05, [5000, 1500])))


def voice(
    seconds: float, hertz: Sequence[float], vowel: Sequence[Sequence[float]], bleat: float = 0
) -> Floats:
    """A call that slides through `hertz`, as do the resonances in `vowel`; `bleat` makes it quaver."""
    time = _times(seconds)
    quaver = bleat * np.sin(2 * np.pi * 11 * time) * np.minimum(time * 6, 1)
    pitch = _slide(seconds, hertz) * (1 + 0.05 * quaver)
    phase, samples = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros_like(pitch)
    for centres in vowel:
        centre = _slide(seconds, centres)
        for number in range(1, int(RATE * 0.4 / max(hertz))):
            samples += np.sin(number * phase) / number**0.7 / (1 + ((number * pitch / centre - 1) * 6) ** 2)
    return _shaped(samples * (1 + 0.55 * quaver) * np.sin(np.pi * time / seconds) ** 0.5, 0.6)


# Each sound's peak, as a share of full scale, and how to make it. Those heard most often are the quietest.
RECIPES: dict[str, tuple[float, Callable[[], Floats]]] = {
    "shot": (
        0.5,
        lambda: mix((0, tone(0.2, [1900, 700, 380, 260], HOLLOW)), (0, hiss(0.05, [6000, 2000]) / 2)),
    ),
    "hunter_shot": (
        0.5,
        lambda: mix((0, tone(0.26, [760, 240, 130, 90], BRASSY)), (0, hiss(0.14, [4000, 600]))),
    ),
    "hit": (0.55, lambda: mix((0, tone(0.14, [320, 110, 70], HOLLOW, 4)), (0, hiss(0.09, [4500, 700])))),
    "alert": (
        0.5,
        lambda: mix((0, tone(0.1, [440, 466], BRASSY, 1)), (0.1, tone(0.36, [622, 659], BRASSY, 3, 0.02))),
    ),
    "stab": (
        0.65,
        lambda: mix(
            (0, hiss(0.11, [700, 6000], -1.5) / 8),
            (0.09, _clank(1750, 0.3) / 3),
            (0.09, tone(0.18, [220, 90, 60], HOLLOW, 4)),
        ),
    ),
    "death": (
        0.6,
        lambda: mix((0, tone(0.75, [520, 470, 280, 110], HOLLOW, 1.6, 0.05)), (0.7, hiss(0.22, [600, 120]))),
    ),
    "rocket": (
        0.6,
        lambda: mix((0, tone(0.16, [190, 60], decay=3)), (0, hiss(0.65, [500, 2600, 1700, 700], 2.6))),
    ),
    "explosion": (
        0.85,
        lambda: mix((0, hiss(1.1, [3600, 900, 420, 220, 110], 3.2) * 1.5), (0, tone(0.6, [120, 48, 34]))),
    ),
    "mount": (
        0.5,
        lambda: mix((0, _clank(310, 0.12) * 0.7), (0.11, _clank(440, 0.26)), (0.11, tone(0.12, [130, 80]))),
    ),
    "win": (
        0.6,
        lambda: mix(
            (0, tune([7, 12, 16, 19, 16, 24], 0.12, 0.8, HOLLOW)),
            (0.6, tune([0, 7, 16], 0.02, 0.8, BRASSY) / 3),
        ),
    ),
    "lose": (
        0.55,
        lambda: mix(
            (0, tune([7, 6, 5, 0], 0.26, 0.8, BRASSY)), (0.78, tune([-12, -9], 0.01, 0.8, HOLLOW) / 2)
        ),
    ),
    "baa": (
        0.5,
        lambda: voice(
            0.7, [290, 345, 330, 320, 280], [[400, 850, 850, 820, 750], [1200, 1750, 1700, 1650], [2700]], 1
        ),
    ),
    "moo": (
        0.55,
        lambda: voice(
            1.05, [105, 128, 150, 146, 138, 98], [[200, 240, 480, 520, 420, 260], [400, 500, 900, 850, 600]]
        ),
    ),
    "boing": (0.4, lambda: tone(0.4, [140, 380, 450, 490, 520], HOLLOW, 3, 0.16)),
    "splash": (
        0.55,
        lambda: mix(
            (0, tone(0.12, [260, 90])),
            (0.02, hiss(0.6, [1500, 6000, 3000, 1200]) * 0.8),
            *(
                (0.16 + 0.09 * drop, tone(0.07, [hertz, hertz * 2]) / 5)
                for drop, hertz in enumerate((520, 760, 610, 900))
            ),
        ),
    ),
    "chop": (
        0.55,
        lambda: mix(
            (0, hiss(0.06, [6000, 1500])),
            (0, tone(0.13, [420, 330], HOLLOW, 7)),
            (0, tone(0.2, [170, 120], decay=6)),
        ),
    ),
    "yawn": (
        0.35,
        lambda: mix(
            (0, hiss(0.35, [700, 1500], -1) / 30),
            (
                0.2,
                voice(
                    1.1,
                    [230, 310, 290, 220, 165, 135],
                    [[450, 800, 820, 700, 480, 280], [1500, 1300, 1150, 950, 700]],
                ),
            ),
        ),
    ),
    "kick": (
        0.4,
        lambda: mix(
            (0, tone(0.08, [240, 110], decay=4)),
            (0, hiss(0.04, [3500, 1200]) / 2),
            (0.5, tone(0.04, [1500, 1300], decay=5) / 2),
            (0.75, tone(0.04, [1750, 1500], decay=5) / 4),
        ),
    ),
    "yoyo": (
        0.2,
        lambda: mix(
            (0, tone(0.42, [820, 560, 330], HOLLOW, 0.6, 0.03)),
            (0.4, tone(0.4, [330, 560, 860], HOLLOW, 1.2, 0.03)),
        ),
    ),
    "spring_up": (0.2, lambda: tone(0.15, [290, 420, 700], HOLLOW, 2)),
    "footfall": (0.14, lambda: mix((0, tone(0.07, [150, 70], decay=4)), (0, hiss(0.05, [1400, 400]) / 2))),
    "ding": (0.22, lambda: tune([23, 28], 0.06, 0.24, HOLLOW)),
    "squish": (
        0.4,
        lambda: mix(
            (0, tone(0.09, [420, 130], HOLLOW)), (0.07, tone(0.12, [200, 560])), (0, hiss(0.07, [2500, 500]))
        ),
    ),
    "spit": (0.3, lambda: mix((0, hiss(0.07, [900, 4200]) / 2), (0.03, tone(0.09, [620, 210], SOFT)))),
    "pew": (0.18, lambda: tone(0.09, [1150, 620, 380], SOFT)),
    "twang": (
        0.22,
        lambda: mix((0, tone(0.17, [300, 232, 220, 218], BRASSY, 5)), (0, hiss(0.06, [1500, 3500]) / 4)),
    ),
    "gem": (0.15, lambda: tune([26, 31], 0.04, 0.09, PURE)),
    "level_up": (0.4, lambda: tune([12, 16, 19, 24, 28], 0.065, 0.34, HOLLOW)),
    "ouch": (
        0.36,
        lambda: mix(
            (0, voice(0.18, [330, 300, 190], [[750, 650, 400], [1250, 1100, 800]])),
            (0, tone(0.09, [190, 80])),
        ),
    ),
    "pop": (0.18, lambda: mix((0, tone(0.065, [260, 420, 760])), (0, hiss(0.04, [1800, 700]) / 4))),
    "roar": (
        0.5,
        lambda: mix(
            (0, voice(0.8, [68, 98, 90, 76, 52], [[300, 620, 560, 280], [700, 1050, 950, 600]], 1)),
            (0.03, hiss(0.75, [400, 1200, 700, 200], 1.5) / 2),
        ),
    ),
    "heal": (
        0.28,
        lambda: mix(
            (0, tone(0.3, [392, 523, 784], decay=2) / 2), (0.05, tune([16, 21, 24], 0.07, 0.24, SOFT))
        ),
    ),
    "build": (
        0.4,
        lambda: mix(
            (0, tone(0.16, [170, 70], HOLLOW, 5)),
            (0, hiss(0.14, [1800, 300])),
            *((start, _clank(hertz, 0.1) / 3) for start, hertz in ((0.11, 620), (0.21, 700))),
        ),
    ),
    "coins": (0.25, lambda: mix(*((0.055 * n, _clank(hz, 0.17)) for n, hz in enumerate((1980, 2350, 2640))))),
    "cannon": (0.3, lambda: mix((0, tone(0.28, [150, 62, 44], SOFT, 4)), (0, hiss(0.24, [2600, 500, 160])))),
    "horn": (
        0.45,
        lambda: mix(
            (0, tone(0.3, [131, 147, 147], BRASSY, 0.4)),
            (0.26, tone(0.7, [196, 220, 220, 220, 208], BRASSY, 1.5, 0.008)),
        ),
    ),
    "bell": (0.4, lambda: _clank(392, 0.6)),
    "squawk": (0.4, lambda: voice(0.26, [420, 640, 560, 330], [[900, 1150, 800], [1900, 2300, 1600]], 1)),
    "bugle": (0.28, lambda: tune([7, 12, 16], 0.09, 0.26, BRASSY)),
    "toss": (0.25, lambda: hiss(0.24, [500, 2600, 900], 1)),
    "clink": (0.25, lambda: mix((0, tone(0.09, [1250], HOLLOW, 6)), (0, tone(0.06, [1930], PURE, 6) / 2))),
    "shotgun": (
        0.7,
        lambda: mix(
            (0, hiss(0.34, [7000, 1500, 400], 5)),
            (0, tone(0.16, [210, 60], decay=4)),
            *((start, hiss(0.05, [2500, 4500]) / 4) for start in (0.36, 0.47)),
        ),
    ),
    "beep": (0.22, lambda: tone(0.07, [1760], PURE, 0.5)),
    "thud": (0.5, lambda: mix((0, tone(0.18, [150, 55], decay=4)), (0, hiss(0.1, [900, 200])))),
}


class Sounds:
    """All the sounds."""

    def write(self, stock: Path) -> None:
        """Write each as a mono 16-bit WAV in `stock/sounds`."""
        (stock / "sounds").mkdir(parents=True, exist_ok=True)
        for name, (peak, recipe) in RECIPES.items():
            samples = recipe()
            with wave.open(str(stock / "sounds" / f"{name}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(
                    np.round(samples / abs(samples).max() * peak * 32767).astype("<i2").tobytes()
                )
