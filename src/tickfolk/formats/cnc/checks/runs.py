"""The entries of a sequence: how the game reads each, and whether it plays it."""

from __future__ import annotations

from tickfolk.core.errors import suggest
from tickfolk.formats.cnc.checks.review import Review, file_name
from tickfolk.formats.cnc.games import GAMES
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.section import Section
from tickfolk.formats.cnc.sequence import COMPASS, MAX_SOUNDS, VALUE_CHARACTERS, Run, scan, sound_words
from tickfolk.formats.cnc.soldier import Action, Soldier

_COMPASS_BUFFER = 10
_SOUNDS = "Sounds"
_STAND_IN = Run(0, 1, 1)


def check_sequence(review: Review, soldier: Soldier) -> None:
    """What holds whatever the SHP. Soldiers who share a sequence share its findings."""
    section = review.mod.art[soldier.sequence or ""]
    actions = [action for action in soldier.actions.values() if action.written]
    if section.name not in review.sequences:
        review.sequences.add(section.name)
        review.study(section.name)
        _check_names(review, soldier, section)
        for action in actions:
            _check_reading(review, action, action.written[-1])
            _check_meaning(review, action, action.written[-1])
            _check_played(review, soldier, action)
            if soldier.game.second_generation and action.name + _SOUNDS in section:
                _check_sounds(review, action, section.place(action.name + _SOUNDS))
    if len(review.mod.layers) > 1:
        for action in actions:
            _check_left_over(review, soldier, action)


def _check_names(review: Review, soldier: Soldier, section: Section) -> None:
    game = soldier.game
    known = [*game.actions, *(name + _SOUNDS for name in game.actions if game.second_generation)]
    by_lower = {name.lower(): name for name in known}
    for key, entry in section.entries.items():
        # Ares and Phobos mark the keys that they add with a dot or a dollar.
        if key in known or (game.second_generation and ("." in key or key.startswith("$"))):
            continue
        ignored = f"The game ignores {key}= in [{section.name}]"
        others = [
            g.title
            for g in GAMES
            if key in g.actions or (g.second_generation and key.removesuffix(_SOUNDS) in g.actions)
        ]
        if meant := by_lower.get(key.lower()):
            review.add("warning", "wrong-case", entry, f"{ignored}, as letter case matters. Write {meant}=.")
        elif others:
            message = f"{ignored}: {others[0]} has it, but {game.title} does not. Remove it."
            review.add(
                "warning" if Run().under(entry.value).count > 1 else "note", "ignored-action", entry, message
            )
        else:
            advice = suggest(key, known)
            review.add("warning", "unknown-action", entry, f"{ignored}, which is no action. {advice}")


def _check_reading(review: Review, action: Action, entry: Entry) -> None:
    read, written = scan(entry.value), f"{action.name}={entry.value}"
    if read.word and len(read.word) >= _COMPASS_BUFFER:
        message = f"In {written}, {read.word!r} overruns the game's buffer and may crash it. Shorten it."
        review.add("error", "compass-overrun", entry, message)
    elif read.word and read.word not in COMPASS:
        if read.word.strip(",0"):
            message = (
                f"In {written}, the game ignores {read.word!r}, so he does not turn at the run's end. "
                f"End the entry with one of {', '.join(COMPASS)}, in capitals."
            )
            review.add("warning", "misread-entry", entry, message)
    elif read.unread.strip(", \t") or (len(read.numbers) < 2 and not action.run.count and entry.value != "0"):
        lost = not action.run.count and len(read.numbers) < 2 and action.rule.played
        cure = "Write start,count,jump with each comma straight after its number."
        if len(entry.value) > VALUE_CHARACTERS:
            cure = f"It stops after {VALUE_CHARACTERS} characters: shorten the entry."
        message = f"The game reads {written} as {action.run}{', so it never plays' if lost else ''}. {cure}"
        review.add("error" if lost else "warning", "misread-entry", entry, message)


def _check_meaning(review: Review, action: Action, entry: Entry) -> None:
    run, rule, written = action.run, action.rule, f"{action.name}={action.run}"
    if not (run.count and rule.played):
        return
    if run.count < 0:
        message = f"{written} has a negative count, so it shows one frame and ends at once. Give 0 or more."
        review.add("error", "negative-number", entry, message)
    elif run.start < 0:
        review.add(
            "error", "negative-number", entry, f"{written} starts below 0, where he vanishes. Mend it."
        )
    elif run.jump < 0:
        message = f"{written} has a negative stride, which the game takes for 0: he has one facing. Mend it."
        review.add("warning", "negative-number", entry, message)
    elif 0 < run.jump < run.count and rule.delay_ticks:
        message = (
            f"{written} has a stride of {run.jump} and {run.count} frames, so the facings overlap. "
            f"The third number is not a count of facings: give {run.count} or more, or 0 for one facing."
        )
        review.add("warning", "facings-overlap", entry, message)
    if run.compass and rule.loops and rule.delay_ticks and not rule.then:
        message = (
            f"{written} loops, so after one cycle he faces {run.compass} on every tick. Drop that field."
        )
        review.add("warning", "compass-on-loop", entry, message)


def _check_played(review: Review, soldier: Soldier, action: Action) -> None:
    run, entry = action.run, action.written[-1]
    if not action.rule.played and run.count > 0 and run != _STAND_IN:
        played = [a.run for a in soldier.actions.values() if a.rule.played and a.run.count > 0]
        if not any((other.start, other.count) == (run.start, run.count) for other in played):
            reused = any(other.start <= run.start and run.last <= other.last for other in played)
            message = (
                f"{soldier.game.title} never starts {action.name}, so {action.name}={run} changes nothing. "
                "Give its frames to another action, or write 0,0,0."
            )
            if not reused or run.count > 1:
                review.add(
                    "warning" if soldier.sequence in review.drawn and not reused else "note",
                    "never-played",
                    entry,
                    message,
                )
    elif action.rule.played and not action.rule.delay_ticks and run.count > 1:
        if action.name == "Guard" and run == soldier.actions["Ready"].run:
            return
        message = (
            f"{action.name} never advances, so of its {run.count} frames only the first shows. "
            "Give a count of 1, and move the rest to Idle1 or Idle2."
        )
        review.add("note", "never-played", entry, message)


def _check_sounds(review: Review, action: Action, entry: Entry) -> None:
    written = f"{action.name}{_SOUNDS}={entry.value}"
    if len(entry.value) > VALUE_CHARACTERS or len(sound_words(entry.value)) != 2 * len(action.sounds):
        message = (
            f"The game reads {VALUE_CHARACTERS} characters of {written}, as at most {MAX_SOUNDS} pairs of "
            "frame and sound, and loses the rest. Shorten it."
        )
        review.add("warning", "sound-never-plays", entry, message)
    for stage, sound in action.sounds:
        if action.run.count > 0 and not 0 <= stage < action.run.count:
            message = (
                f"{sound} is on frame {stage} of {action.name}, which has {action.run.count}, so it never "
                f"plays. Give 0 to {action.run.count - 1}."
            )
            review.add("warning", "sound-never-plays", entry, message)


def _check_left_over(review: Review, soldier: Soldier, action: Action) -> None:
    latest = soldier.runs.entries.get(action.name)
    alone = Run().under(latest.value) if latest else Run()
    if alone == action.run or not (action.run.count and action.rule.played):
        return
    earlier = action.written[-2 if latest else -1]
    source = f"line {earlier.line} of {file_name(earlier.file)}"
    if latest:
        message = f"{action.name}={latest.value} becomes {action.run}, as the rest stays from {source}. "
        review.add("warning", "left-over", latest, message + "Write every field.")
    else:
        message = (
            f"[{soldier.sequence}] has no {action.name}, so {soldier.name} keeps {action.run} from {source}. "
            f"Add it, or {action.name}=0,0,0."
        )
        review.add("warning", "left-over", soldier.runs.place(action.name), message)
