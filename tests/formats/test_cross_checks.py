from pathlib import Path

import pytest

from tickfolk.formats import checks
from tickfolk.formats.cross_checks.names import is_slip

GIVER = """vars = { gold = 1 }
[states.a]
enter = [
    { to = "enemy", within = 9, status = "poison" },
    { to = "enemy", within = 9, hurt = 1, cause = "fire" },
    { to = "enemy", within = 9, add = { marks = 1 } },
    { to = "world", add = { score = 1 } },
    { to = "world", signal = "alarm" },
]
when = [{ signal = "alarm", if = 'has("poison") + world.score', go = "a" }]
[harm]
fire = 2
"""


@pytest.fixture
def game(tmp_path):
    """Writes kinds, and a scene that spawns nothing of each."""

    def write(scene="", **kinds):
        for name, text in kinds.items():
            (tmp_path / f"{name}.kind.toml").write_text(text)
        spawns = ", ".join(f'{{ kind = "{name}", count = 0 }}' for name in kinds)
        (tmp_path / "a.scene.toml").write_text(f"grid.size = [4, 4]\nspawn = [{spawns}]\n{scene}")
        return tmp_path

    return write


def found(path):
    return [finding for finding in checks.check(path) if finding.code != "no-look"]


def told(path):
    return [(Path(f.file).name.partition(".")[0], f.line, f.severity, f.code) for f in found(path)]


def rule(keys):
    return f'[states.a]\nwhen = [{{ {keys}, go = "a" }}]'


def effect(keys):
    return f"[states.a]\nexit = [{{ {keys} }}]"


USES = [
    (rule('if = "target.NAME"'), "gold", "glod", "unset-variable"),
    (rule('if = "owner.NAME"'), "marks", "mark", "unset-variable"),
    (effect('hurt = "other.NAME"'), "health", "helth", "unset-variable"),
    (rule('if = "world.NAME"'), "score", "scroe", "unset-variable"),
    (rule('if = "world.NAME"'), "wave", "Wave", "unset-variable"),
    (rule("if = 'target.has(\"NAME\")'"), "poison", "posion", "ungiven-status"),
    (effect('cure = "NAME"'), "poison", "poisen", "ungiven-status"),
    (rule('signal = "NAME"'), "alarm", "alram", "unsent-signal"),
    (effect('signal = "NAME"'), "alarm", "alarms", "unheard-signal"),
    (rule('inside = "NAME"'), "exit", "exti", "unknown-zone"),
]
SLIPS_ONLY = [
    ("[states.a]\n[harm]\nNAME = 2", "fire", "fier", 3),
    ("[states.a]\n[harm]\nNAME = 2", "blast", "blasts", 3),
    (effect('hurt = 1, cause = "NAME"'), "fire", "fier", 2),
    (effect('status = "NAME"'), "poison", "posion", 2),
    (effect('to = "target", add = { NAME = 1 }'), "gold", "glod", 2),
    (effect('to = "world", add = { NAME = 1 }'), "wave", "waev", 2),
]
LEVEL = "vars.wave = 1\nzones.exit = [0, 0, 9, 9]"


@pytest.mark.parametrize("whole", ["", "a.scene.toml"])
@pytest.mark.parametrize(("text", "right", "slip", "code"), USES)
def test_an_unmatched_name_is_a_note_and_a_slip_is_a_warning(game, whole, text, right, slip, code):
    def using(name):
        return game(LEVEL, giver=GIVER, user=text.replace("NAME", name)) / whole

    assert told(using(right)) == []
    (note,) = found(using("quux"))
    assert (note.line, note.severity, note.code, "the game" in note.message) == (2, "note", code, True)
    assert told(using(slip)) == [("user", 2, "warning", code)]
    assert f"Did you mean {right!r}" in found(using(slip))[0].message


@pytest.mark.parametrize(("text", "right", "slip", "line"), SLIPS_ONLY)
def test_some_names_need_no_match_but_a_slip_is_told(game, text, right, slip, line):
    for name, wanted in ((right, []), ("quux", []), (slip, [("user", line, "warning", "misspelt-name")])):
        assert told(game(LEVEL, giver=GIVER, user=text.replace("NAME", name))) == wanted


@pytest.mark.parametrize("text", [text for text, *_ in USES])
def test_a_kind_alone_is_not_blamed_for_its_missing_companions(game, text):
    assert told(game(user=text.replace("NAME", "quux")) / "user.kind.toml") == []


def test_a_slip_within_one_kind_is_told_once_with_the_other_place(game):
    folder = game(bell='[states.a]\nenter = [{ signal = "alarm" }]\nwhen = [{ signal = "alram", go = "a" }]')
    (finding,) = found(folder / "bell.kind.toml")
    assert (finding.line, finding.message.rpartition(". ")[2]) == (
        3,
        "Did you mean 'alarm', as in bell.kind.toml:2?",
    )


def test_stock_is_not_blamed_but_a_slip_for_its_names_is(game):
    assert told(game(recruit='extends = "soldier"')) == []
    assert told(game(recruit='extends = "soldier"', user=effect('signal = "gaurd"'))) == [
        ("user", 2, "warning", "unheard-signal")
    ]


def test_an_inherited_fault_is_told_once_where_it_is_written(game):
    folder = game(base=rule('signal = "quux"'), heir='extends = "base"')
    assert told(folder) == [("base", 2, "note", "unsent-signal")]


def test_each_scene_of_a_folder_needs_the_zone(game):
    folder = game(LEVEL, user=rule('inside = "exit"'))
    (folder / "b.scene.toml").write_text((folder / "a.scene.toml").read_text().replace("exit", "Exit"))
    (folder / "pet.kind.toml").write_text(rule('inside = "exit"'))
    assert [(f.severity, "in b.scene.toml, so" in f.message) for f in found(folder)] == [("warning", True)]


def test_a_scene_counts_the_kinds_that_it_only_gives_a_look(game):
    path = game("looks.giver = []", user=rule('signal = "alarm"')) / "a.scene.toml"
    path.with_name("giver.kind.toml").write_text(GIVER)
    assert told(path) == []


def test_a_spawn_sets_variables_and_may_misspell_them(game):
    path = game(giver=GIVER, user=rule('if = "target.rank"')) / "a.scene.toml"
    path.write_text(path.read_text().replace("count = 0", "count = 0, vars = { rank = 1, glod = 2 }", 1))
    assert told(path) == [("a", 2, "warning", "misspelt-name")]


@pytest.mark.parametrize(
    ("to", "amount", "bearer", "severities"),
    [
        ("target", "power", "", ["warning"]),
        ("target", "power", "vars.power = 0", ["note"]),
        ("target", "owner.power + other.power + health", "", []),
        ("self", "power", "", []),
    ],
)
def test_a_plain_variable_in_a_status_given_away(game, to, amount, bearer, severities):
    status = effect(f'to = "{to}", status = "s", every = "1s", do = [{{ hurt = "{amount}" }}]')
    folder = game(snake=f"vars.power = 3\n{status}", bearer=f"{bearer}\n[states.a]")
    assert [(f.severity, f.line, "`owner.power`" in f.message) for f in found(folder)] == [
        (severity, 3, True) for severity in severities
    ]


@pytest.mark.parametrize(
    ("keys", "pace"),
    [
        ('enter = [{ spawn = "imp" }]', "at once"),
        ('enter = [{ spawn = "imp", if = "x < 9" }]', None),
        ('enter = [{ spawn = "imp", chance = 0.4 }]', None),
        ('enter = [{ spawn = "imp", count = "floor(x / 9)" }]', None),
        ('enter = [{ spawn = "imp", to = "target" }]', None),
        ('enter = [{ spawn = "spark" }]', None),
        ('when = [{ do = [{ spawn = "imp" }] }]', "tick after tick"),
        ('when = [{ cooldown = "1s", do = [{ spawn = "imp" }] }]', None),
        ('when = [{ do = [{ spawn = "imp" }], remove = true }]', None),
        ('when = [{ do = [{ spawn = "imp", count = 2 }], remove = true }]', "tick after tick"),
        ('when = [{ if = "x > 9", remove = true }, { do = [{ spawn = "imp" }] }]', None),
        ('when = [{ hit = true, go = "b" }]\n[states.b]\nenter = [{ spawn = "imp" }]', None),
        (
            'when = [{ hit = true, go = "b" }]\n[states.b]\nwhen = [{ do = [{ spawn = "imp" }] }]',
            "tick after tick",
        ),
    ],
)
def test_a_kind_that_spawns_itself(game, keys, pace):
    findings = found(game(imp=f"[states.a]\n{keys}") / "imp.kind.toml")
    wanted = [("endless-spawn", True)] if pace else []
    assert [(f.code, f"{pace}, without end: imp -> imp." in f.message) for f in findings] == wanted


def test_a_circle_of_spawns_is_told_at_each_kind_in_it(game):
    hen, egg = '[states.a]\nspawn = "egg"', '[states.a]\nenter = [{ spawn = "hen" }]'
    findings = found(game(farm=egg, hen=hen, egg=egg))
    assert [f.message.partition("end: ")[2][:17] for f in findings] == [
        "egg -> hen -> egg",
        "hen -> egg -> hen",
    ]


@pytest.mark.parametrize(
    "pair", ["max_ammo maxAmmo", "on-fire on_fire", "key keys", "stun tsun", "burn barn"]
)
def test_slips(pair):
    assert is_slip(*pair.split()) and is_slip(*pair.split()[::-1])


@pytest.mark.parametrize(
    "pair", ["slow glow", "key1 key2", "wave wave2", "door_a door_b", "lock unlock", "hp mp", "arm warm"]
)
def test_names_that_are_meant_to_differ(pair):
    assert not is_slip(*pair.split()) and not is_slip(*pair.split()[::-1])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (rule('near = "skelton"'), "skeleton"),
        (rule("if = 'count(\"undaed\", 9)'"), "undead"),
        (effect('to = ["skeleton", "enemies"], within = 9, hurt = 1'), "enemy"),
        (rule('near = ["skeleton", "undead", "owner", "dragon"]'), None),
    ],
)
def test_a_misspelt_who_is_told(game, text, meant):
    findings = found(game(skeleton='team = "undead"\n[states.a]', seeker=text))
    assert [(f.code, f"Did you mean {meant!r}" in f.message) for f in findings] == [
        ("misspelt-name", True)
    ] * bool(meant)
