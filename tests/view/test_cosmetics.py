import numpy as np
import pytest
from support import field, look_of, refusal, run_python
from view.shows import BLUE, DUMMY, GREEN, GREY, RED, WHITE, block, box_of, color_at, labels, pixels, staged

import tickfolk as tf
from tickfolk.formats.checks import check
from tickfolk.view import reactions

BODY = (60, 75)
HEALTHY, HURT = (110, 206, 96), (232, 72, 64)
POISON = {"status": "poison", "for": "0.5s"}
SCENE = """
grid = { size = [8, 8] }
spawn = [{ kind = "guard", at = [100, 100] }]
"""


def written(tmp_path, text):
    (tmp_path / "a.scene.toml").write_text(SCENE + text)
    return tmp_path / "a.scene.toml"


@pytest.mark.parametrize("steps_itself", [False, True])
def test_a_hit_flashes_and_fades(steps_itself):
    actor, view = staged(events={"hit": {"flash": {"color": "white", "for": "12t"}}})
    actor.hurt(1)
    (view.world.step(), view.catch_up()) if steps_itself else view.advance(1 / 60)
    assert color_at(view, *BODY) == WHITE
    view.advance(0.1)
    assert color_at(view, *BODY) == pytest.approx((177,) * 3, abs=2)
    view.advance(0.1)
    assert color_at(view, *BODY) == GREY


def test_a_kinds_own_entry_takes_the_place_of_the_general_one():
    actor, view = staged(events={"hit": {"flash": "red", "number": "red"}, "dummy.hit": {"flash": "blue"}})
    actor.hurt(1)
    view.advance(1 / 60)
    assert (color_at(view, *BODY), labels(view)) == (BLUE, [])


def test_numbers_are_summed_rise_and_go():
    actor, view = staged(events={"hit": {"number": {"text": "-{amount} {x}", "color": GREEN, "size": 20}}})
    actor.hurt(12.4), actor.hurt(5)
    view.advance(1 / 60)
    assert labels(view) == ["-17 {x}"]
    first = box_of(pixels(view), GREEN)
    actor.remove()
    view.advance(0.25)
    assert box_of(pixels(view), GREEN)[1] < first[1] - 8 and first[3] <= 70
    for _ in range(3):
        view.advance(0.25)
    assert len(view.animator) == 0


@pytest.mark.parametrize(("amount", "shown"), [(0.00002, ["0.00002"]), (0.5, ["0.5"]), (1.4, ["1"]), (0, [])])
def test_a_small_amount_is_never_shown_as_nothing(amount, shown):
    actor, view = staged(events={"ding": {"number": "white"}})
    actor.do({"event": "ding", "amount": amount})
    view.advance(1 / 60)
    assert labels(view) == shown


@pytest.mark.parametrize("attach", [False, True])
@pytest.mark.parametrize("loop", [False, True])
def test_a_look_plays_once_where_the_event_was_or_on_its_actor(attach, loop):
    look = tf.make_look([block(RED, (4, 4)).image(0)] * 3, clips={"a": {"count": 3, "fps": 10, "loop": loop}})
    actor, view = staged(events={"hit": {"look": look, "attach": attach}})
    actor.hurt(1)
    view.advance(1 / 60)
    actor.place(80, 80)
    view.advance(0.25)
    assert box_of(pixels(view), RED) == (58 + 20 * attach, 76, 62 + 20 * attach, 80)
    view.advance(0.06)
    assert len(view.animator) == 1


def test_looks_take_after_their_actors_sprite_and_no_layers_parallax_moves_them():
    spark = block(RED, (4, 4))
    actor, view = staged(events={"hit": {"look": spark}}, statuses={"poison": {"look": spark}})
    actor.do(POISON)
    view.sprite(actor).layer, view.scene.parallax[6] = 5, 3
    actor.team, actor.heading = "blue", 90
    actor.hurt(1)
    view.advance(1 / 60)
    worn, played = (sprite for sprite in view.animator if sprite.look is spark)
    assert (worn.team_color, played.team_color, played.heading, played.layer) == (BLUE, BLUE, 90, 6)
    worn.remove()
    assert box_of(pixels(view), RED) == (58, 76, 62, 80)


def test_numbers_start_clear_of_sprite_bar_and_label_and_a_little_apart():
    actor, view = staged(
        events={"hit": {"number": {"color": GREEN, "size": 20, "text": "H"}}}, bars={"dummy": True}
    )
    sprite, boxes = view.sprite(actor), []
    sprite.scale, sprite.label = 2, tf.Label("H", RED, 20)
    for _ in range(2):
        actor.hurt(1)
        view.advance(1 / 60)
        boxes.append(box_of(pixels(view), GREEN))
    assert 8 < boxes[0][3] < box_of(pixels(view), RED)[1] and boxes[1][0] == boxes[0][0] - 6
    assert view.actor_at(60, 55) is None and view.actor_at(60, 65) == actor


def test_events_of_long_ago_are_not_shown():
    actor, view = staged(events={"hit": {"number": "white"}})
    for amount in (1, 2):
        actor.hurt(amount)
        for _ in range(40):
            view.world.step()
    view.catch_up()
    assert labels(view) == ["2"]


def test_a_clips_event_has_cosmetics_unless_the_world_has_one_of_its_name():
    look = look_of(clips={"idle": {"frames": [0, 1], "fps": 10, "events": {"step": 1, "hit": 1}}})
    keys = {name: {"number": {"text": name}} for name in ("dummy.step", "hit")}
    _, view = staged(look=look, events=keys | {"step": {"look": look}})
    view.advance(0.2)
    assert (labels(view), len(view.animator)) == (["dummy.step"], 2)


def test_nothing_floats_from_those_who_are_far_off_or_hidden_nor_beyond_the_limit(monkeypatch):
    actor, view = staged(events={"hit": {"number": "white", "shake": 9}})
    pixels(view)
    view.world.spawn(DUMMY, 1200, 1200).hurt(1)
    view.advance(1 / 60)
    assert (labels(view), view.camera.to_screen(60, 60)) == ([], (60, 60))
    view.sprite(actor).visible = False
    for amount in (1, 1000):
        actor.hurt(amount)
        view.advance(1 / 60)
        assert (labels(view), view.camera.to_screen(60, 60)) == ([], (60, 60))
    monkeypatch.setattr(reactions, "MOST_SHOWN", 5)
    for _ in range(2):
        view.world.spawn_many(DUMMY, np.arange(40, 44), 60).hurt(1)
        view.advance(1 / 60)
    assert len(labels(view)) == 5


def test_a_shake_moves_picture_and_pointer_alike_and_dies_away():
    actor, view = staged(events={"hit": {"shake": {"pixels": 10, "for": "0.5s"}}})
    pixels(view)
    actor.hurt(1)
    offsets = []
    for _ in range(31):
        view.advance(1 / 60)
        x, y = view.camera.to_screen(60, 80)
        assert box_of(pixels(view), GREY) == (x - 5, y - 10, x + 5, y)
        assert view.camera.to_world(x, y) == (60, 80)
        offsets.append((x - 60, y - 80))
    lengths = np.hypot(*np.array(offsets).T)
    assert lengths == pytest.approx(np.linspace(10, 0, 31), abs=0.8) and len(set(offsets)) > 12
    assert (view.camera.x, view.camera.y) == (60, 60)


def test_statuses_tint_while_they_last_and_leave_the_games_tint_alone():
    statuses = {"poison": {"tint": (255, 0, 255)}, "slow": {"tint": (255, 255, 0)}}
    actor, view = staged(look=block(WHITE), statuses=statuses)
    view.sprite(actor).tint = (200, 200, 200)
    actor.do(POISON, {"status": "other"}, {"status": "slow", "for": "1s"})
    seen = []
    for _ in range(3):
        seen.append(color_at(view, *BODY))
        view.advance(0.25), view.advance(0.25), view.advance(0.05)
    assert seen == [(200, 0, 0), (200, 200, 0), (200, 200, 200)]
    assert view.sprite(actor).tint == (200, 200, 200)


@pytest.mark.parametrize(
    ("keys", "box"),
    [({}, (58, 76, 62, 80)), ({"point": "head"}, (58, 66, 62, 70)), ({"point": "tail"}, (58, 76, 62, 80))],
)
def test_a_status_wears_a_look_until_it_ends_or_its_bearer_goes(keys, box):
    wearer = block(GREY, points={"head": [5, 0]})
    actor, view = staged(look=wearer, statuses={"poison": {"look": block(RED, (4, 4)), **keys}})
    for end in (lambda: actor.do({"cure": "poison"}), view.refresh, actor.remove):
        actor.do(POISON)
        assert (box_of(pixels(view), RED), len(view.animator)) == (box, 2)
        end()
        assert (box_of(pixels(view), RED) is None) == (end != view.refresh)
    assert len(view.animator) == 0


def test_a_look_may_be_worn_behind():
    actor, view = staged(statuses={"poison": {"look": block(RED, (14, 4)), "behind": True}})
    actor.do(POISON)
    assert [color_at(view, x, 78) for x in (54, 60)] == [RED, GREY]


@pytest.mark.parametrize(
    ("health", "color", "length"),
    [(100, HEALTHY, 24), (99.9, HEALTHY, 23), (50, HEALTHY, 12), (25, HURT, 6), (0.01, HURT, 1)],
)
@pytest.mark.parametrize("zoom", [1, 2])
def test_a_bar_stands_over_the_head_and_keeps_its_size(health, color, length, zoom):
    actor, view = staged(bars={"dummy": True})
    actor.health, view.camera.zoom = health, zoom
    head = 60 + 10 * zoom
    assert box_of(pixels(view), color) == (48, head - 7, 48 + length, head - 4)


def test_who_has_a_bar():
    def has_bar(bars, act=lambda actor: None, kind=DUMMY):
        actor, view = staged(kind, bars=bars)
        act(actor)
        return box_of(pixels(view), HEALTHY) is not None

    corpse = tf.make_kind("dummy", {"death": "dead", "states": {"a": {}, "dead": {}}})
    assert has_bar({"anyone": True}) and not has_bar({"anyone": True}, kind=tf.load_kind("bullet"))
    assert not has_bar({"anyone": True, "dummy": False}) and not has_bar({"guard": True})
    assert not has_bar({"dummy": {"hide_full": True}})
    assert has_bar({"dummy": {"hide_full": True}}, lambda actor: setattr(actor, "max_health", 200))
    assert not has_bar({"dummy": {"low": HEALTHY}}, lambda actor: actor.hurt(100), corpse)


def test_a_bar_takes_its_teams_colour_and_survives_new_rules():
    actor, view = staged(bars={"dummy": {"color": "team", "size": [10, 4], "above": 5}})
    actor.team = "blue"
    assert box_of(pixels(view), BLUE) == (56, 59, 64, 61)
    view.world.update_kinds(tf.make_kind("dummy", {"health": 100, "speed": 9, "states": {"a": {}}}))
    assert box_of(pixels(view), BLUE) == (56, 59, 64, 61)


def test_cosmetics_change_no_hash_and_are_the_same_interpreted():
    code = """
import hashlib, tickfolk as tf
from support import field
def play(cosmetics):
    world = field(8, 8)
    guards = world.spawn_many("guard", [60, 120], 100)
    view = tf.View(tf.Scene(world, cosmetics=cosmetics))
    guards.do({"status": "slow", "for": "1s"}, {"hurt": 30})
    view.advance(0.1)
    items = (view.image((256, 256)), view._painter.items)[1]
    return world.hash(), [items.table.arrays[name][: items.rows].tolist() for name in ("x", "y", "tint", "flash")]
events = {"hit": {"flash": "red", "number": "gold", "look": "puff", "shake": 4}}
shown, plain = play({"events": events, "statuses": {"slow": {"tint": "blue"}}, "bars": {"guard": True}}), play(None)
assert shown[0] == plain[0] and len(shown[1][0]) > len(plain[1][0]) + 6
print(shown)
"""
    assert run_python(code, pure=True) == run_python(code, pure=False)


@pytest.mark.parametrize(
    ("text", "severity", "code", "words"),
    [
        ('cosmetics.events.hitt.flash = "red"', "warning", "unknown-event", "'hit'"),
        ('cosmetics.events.zzz.flash = "red"', "note", "unknown-event", "zzz"),
        ('sounds.hitt = "hit"', "warning", "unknown-event", "'hit'"),
        ('cosmetics.statuses.poison.tint = "red"', "note", "ungiven-status", "poison"),
        ('cosmetics.events."gaurd.hit".flash = "red"', "warning", "unused-look", "'guard'"),
        ("cosmetics.bars.gaurd = true", "warning", "unused-look", "'guard'"),
        ('cosmetics.events.hit.flash = "reed"', "error", "bad-value", "colour"),
        ('cosmetics.events.hit.tint = "red"', "error", "unknown-key", "`flash`"),
        ('cosmetics.events.guard.hit.flash = "red"', "error", "unknown-key", "quotes"),
        ('cosmetics.events.hit.look = "pufff"', "error", "bad-look", "puff"),
        ('cosmetics.events.hit = { look = "puff", play = "a" }', "error", "unknown-clip", "default"),
        ("cosmetics.events.hit.attach = true", "error", "missing-key", "`look`"),
        ('cosmetics.events.hit.number.font = "a.scene.toml"', "error", "bad-value", ".ttf"),
    ],
)
def test_a_fault_is_found_on_its_line(tmp_path, text, severity, code, words):
    (finding,) = check(written(tmp_path, text))
    assert (finding.line, finding.severity, finding.code) == (4, severity, code)
    assert words in finding.message


def test_events_and_statuses_of_kinds_that_only_the_game_spawns_are_known(tmp_path):
    kind = '[states.a]\nevent = "yell"\nenter = [{ status = "angry" }]'
    (tmp_path / "orc.kind.toml").write_text(kind)
    text = 'cosmetics.events."orc.yell".shake = 2\ncosmetics.statuses.angry.tint = "red"'
    assert check(written(tmp_path, text)) == []


def test_faults_from_python_name_their_key():
    assert "cosmetics.events.hit.flsh" in refusal(
        tf.Scene, field(), cosmetics={"events": {"hit": {"flsh": 1}}}
    )
    many = {f"s{n}": {"tint": "red"} for n in range(63)}
    assert "62" in refusal(tf.Scene, field(), cosmetics={"statuses": many})
