"""A scene's `extends`, and `make_scene`."""

import tomllib

import pytest
from support import refusal

import tickfolk as tf
from tickfolk.formats import checks, stock


@pytest.mark.parametrize("name", sorted(set(stock.stock_names("scene")) - {"crowd", "horde"}))
def test_a_scene_that_only_extends_a_demo_is_that_demo(name, tmp_path):
    (tmp_path / "a.scene.toml").write_text(f'extends = "{name}"')
    scenes = tf.load_scene(name), tf.load_scene(tmp_path / "a.scene.toml"), tf.make_scene({"extends": name})
    assert len({(s.title, s.world.hash(), tf.View(s).image((200, 100)).tobytes()) for s in scenes}) == 1


def test_make_scene_takes_the_keys_of_a_file_and_names_its_faults():
    keys = tomllib.loads(stock.find("scene", "hunters").read_text())
    assert tf.make_scene(keys, 9).world.hash() == tf.load_scene("hunters", 9).world.hash()
    assert refusal(tf.make_scene, keys | {"sed": 1}).endswith("Did you mean 'seed'?")
    assert "[grid] or a [terrain]" in refusal(tf.make_scene, {})


@pytest.fixture
def base(tmp_path):
    (tmp_path / "shared" / "kinds").mkdir(parents=True)
    (tmp_path / "shared" / "kinds" / "imp.kind.toml").write_text("health = 7\n[states.a]")
    (path := tmp_path / "shared" / "base.scene.toml").write_text(
        'folders = ["kinds"]\ngrid = { size = [9, 9], cell = 16 }\nvars = { a = 1, b = 2 }\n'
        'spawn = [{ kind = "imp", at = [8, 8] }]\nlooks.imp = "bat"\n'
    )
    return path


def test_tables_merge_a_map_or_a_space_replaces_and_the_parents_files_are_found(base, tmp_path, monkeypatch):
    world = tf.make_scene({"extends": base, "grid": {"rows": ["..", ".."]}, "vars": {"b": 3}}).world
    assert (world.space.width, dict(world.vars), world.actors()[0].health) == (32, {"a": 1, "b": 3}, 7)
    assert isinstance(
        tf.make_scene({"extends": base, "terrain": {"image": "island"}}).world.space, tf.Terrain
    )
    monkeypatch.chdir(tmp_path)
    (tmp_path / "imp.kind.toml").write_text("health = 8\n[states.a]")
    assert tf.make_scene({"extends": "shared/base"}).world.actors()[0].health == 8


def test_a_fault_is_named_in_the_file_that_has_it(base, tmp_path):
    (own := tmp_path / "a.scene.toml").write_text('extends = "shared/base"\n\nsounds.hit = "thd"')
    assert "a.scene.toml:3" in refusal(tf.load_scene, own)
    base.write_text(base.read_text().replace('"bat"', '"batt"'))
    assert "base.scene.toml:5" in refusal(tf.load_scene, own)
    base.write_text('extends = "../a"')
    assert "without end" in refusal(tf.load_scene, own)


def test_a_shared_scene_with_no_map_passes_the_check_of_its_folder(tmp_path):
    (tmp_path / "shared.scene.toml").write_text("view.zoom = 2")
    assert [finding.code for finding in checks.check(tmp_path)] == ["missing-key"]
    (tmp_path / "a.scene.toml").write_text('extends = "shared"\ngrid.size = [2, 2]')
    assert checks.check(tmp_path) == []


def test_the_check_of_a_folder_finds_a_circle_of_scenes_that_have_no_map(tmp_path):
    (tmp_path / "a.scene.toml").write_text('extends = "b"')
    (tmp_path / "b.scene.toml").write_text('extends = "a"')
    assert "without end: a -> b -> a." in checks.check(tmp_path)[0].message


def test_a_base_that_inherits_its_map_is_checked_by_itself(base, tmp_path):
    (tmp_path / "middle.scene.toml").write_text(
        'extends = "shared/base"\nspawn = [{ kind = "imq", count = 1 }]'
    )
    (tmp_path / "top.scene.toml").write_text('extends = "middle"\nspawn = []')
    errors = [(f.file, f.line, f.code) for f in checks.check(tmp_path) if f.severity == "error"]
    assert errors == [(str(tmp_path / "middle.scene.toml"), 2, "unknown-kind")]


def test_a_fault_in_a_scene_is_not_laid_on_its_base_that_has_no_map(tmp_path):
    (tmp_path / "shared.scene.toml").write_text("view.zoom = 2")
    (own := tmp_path / "a.scene.toml").write_text('extends = "shared"\ngrid.size = [2, 2]\nsed = 1')
    assert [(finding.file, finding.line) for finding in checks.check(tmp_path)] == [(str(own), 3)]


def test_an_inherited_folder_that_is_missing_is_named_as_it_was_written(base):
    base.write_text(base.read_text().replace('"kinds"', '"knds"'))
    told = refusal(tf.make_scene, {"extends": base})
    assert told.endswith("base.scene.toml:1: folders[0]: There is no folder 'knds'. Did you mean 'kinds'?")


def test_a_bad_row_is_placed_in_the_file_that_has_it_if_any(base):
    base.write_text('\ngrid.rows = """\n..\n...\n"""')
    assert "base.scene.toml:4: Row 2" in refusal(tf.make_scene, {"extends": base})
    with pytest.raises(tf.TickfolkError, match=r"^Row 2"):
        tf.make_scene({"grid": {"rows": ["..", "..."]}})


def test_a_tiled_map_replaces_an_inherited_picture_with_its_settings(base):
    base.write_text('terrain = { image = "island", rule = "alpha", alpha_threshold = 9, water = 70 }')
    base.with_name("a.tmx").write_text(
        '<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">'
        '<objectgroup name="solid"><object id="1" x="0" y="80" width="128" height="16"/></objectgroup></map>'
    )
    terrain = tf.make_scene({"extends": base, "terrain": {"map": "a.tmx"}}).world.space
    assert (terrain.width, terrain.water) == (128, 70)
