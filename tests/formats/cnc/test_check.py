import re
from pathlib import Path

import pytest
from formats.cnc.cnc_files import mod, numbered_shp, write
from support import ROOT

from tickfolk.formats import cnc

FIRESTORM = {"firestrm.ini": "[GI]\nSpeed=9"}
BURNING = "[F]\nIsFlamingGuy=yes\nImage=GI\n"

NORMAL = [
    {},
    {"md": "md"},
    {"runs": {"Walk": "8,3,6", "Idle2": "71,15,0,", "Die2": "0,0,0", "Up": "0,1,1", "Crawl": "8, 6, 6"}},
    {"runs": {"Die1": "134,15", "Die3": "134,15,0", "Idle1": "900,0,0"}},
    {"art": "FireUp=6\nFireProne=6\nImage=GI\nCameo=A\nCameo=A"},
    {"art": "FireUp=9", "files": {"rules.ini": "[InfantryTypes]\n1=GI\n[GI]\nPrimary=none"}},
    {"art": "FireProne=9", "runs": {"Down": "0,0,0"}},
    {"more_rules": "[General]\nCrew=gi\nSome words without a meaning"},
    {"more_art": "[Spare]\nSequence=Gone"},
    {"more_art": BURNING + "RunningFrames=6\nRate=500"},
    {"more_art": "[A]\nImage=GI\nPingPong=yes\nRandomRate=220,600"},
    {"files": {"rules.ini": "\ufeff; a comment\r\n[InfantryTypes]\r\n1=GI\r\n[GI]\r\nSpeed=1"}},
    {"files": {"rules.ini": "[InfantryTypes]\n1=GI\n[GI]\nName=Zoë".encode("cp1252")}},
    {"files": FIRESTORM | {"artfs.ini": "[GISequence]\nWalk=9,6,6"}},
]

# The mod, then the one finding: its severity, its code, the start of its line and words from its message.
FAULTS = [
    ({"files": {"art.ini": "[GI]\nCameo=A"}}, "error no-sequence", "[GI]", "crashes"),
    ({"md": "md", "files": {"artmd.ini": "[GI]\nCameo=A"}}, "error no-sequence", "[GI]", "frame 0"),
    ({"more_rules": "[General]\nCrew=E1"}, "error no-sequence", "Crew=", "no [E1]"),
    (
        {"files": {"rules.ini": "[InfantryTypes]\n1=GI\n2=E1\n[GI]\na=1"}},
        "warning no-sequence",
        "2=E1",
        "no [E1]",
    ),
    ({"rules": "Image=gi", "files": {"art.ini": "[GI]\nCameo=A"}}, "error no-sequence", "Image=", "is [GI]"),
    ({"files": {"art.ini": "[GI]\nSequence=Gone"}}, "error absent-sequence", "Sequence=", "no [Gone]"),
    ({"runs": {"Walk": "8 ,6,6"}}, "error misread-entry", "Walk=", "as 8,0,0, so it never plays"),
    ({"runs": {"Walk": "8;6,6"}}, "error misread-entry", "Walk=", "never plays"),
    ({"runs": {"Walk": "8,6.6"}}, "warning misread-entry", "Walk=", "as 8,6,0"),
    ({"runs": {"Idle1": "56,15,0,w"}}, "warning misread-entry", "Idle1=", "ignores 'w'"),
    ({"runs": {"Idle1": "56,15,0 ,W"}}, "warning misread-entry", "Idle1=", "as 56,15,0."),
    ({"runs": {"Idle1": "56,15,0,NorthNorth"}}, "error compass-overrun", "Idle1=", "buffer"),
    ({"runs": {"Walk": "8,-6,6"}}, "error negative-number", "Walk=", "negative count"),
    ({"runs": {"Walk": "-8,6,6"}}, "error negative-number", "Walk=", "below 0"),
    ({"runs": {"Walk": "8,6,-6"}}, "warning negative-number", "Walk=", "stride"),
    ({"runs": {"Walk": "8,10,8"}}, "warning facings-overlap", "Walk=", "not a count of facings"),
    ({"runs": {"Walk": "8,6,6,N"}}, "warning compass-on-loop", "Walk=", "every tick"),
    (
        {"runs": {"Die1": "570,15,0"}},
        "error frames-outside",
        "Die1=",
        "frame 584, but gi.shp has frames 0 to 583",
    ),
    ({"runs": {"Up": "277,2,2"}}, "warning frames-in-shadow", "Up=", "frame 292"),
    ({"files": {"gi.shp": numbered_shp(585)}}, "warning odd-frame-count", "", "585 frames"),
    ({"runs": {"Die3": "900,10,0"}}, "warning never-played", "Die3=", "never starts Die3"),
    ({"runs": {"Guard": "8,4,6"}}, "note never-played", "Guard=", "never starts Guard"),
    ({"runs": {"Ready": "0,4,4"}}, "note never-played", "Ready=", "only the first"),
    ({"more_art": "[Old]\nWalk=1,1,1"}, "note unused-art", "[Old]", "Old"),
    ({"more_art": "[B]\nSequence=GISequence", "files": {"b.shp": b""}}, "note unused-art", "[B]", "List it"),
    ({"art": "FireUp=7"}, "error shot-never-leaves", "FireUp=7", "0 to 6"),
    ({"art": "FireProne=7"}, "warning shot-never-leaves", "FireProne=7", "0 to 6"),
    ({"art": "FireUp=3", "rules": "JumpJet=yes"}, "error shot-never-leaves", "FireUp=3", "FireFly"),
    ({"runs": {"walk": "8,6,6"}}, "warning wrong-case", "walk=", "Write Walk="),
    ({"art": "Fireup=2"}, "warning wrong-case", "Fireup=", "Write FireUp="),
    ({"rules": "JumpJte=yes"}, "warning misspelt-key", "JumpJte=", "Write JumpJet="),
    ({"runs": {"Strugle": "0,6,0"}}, "warning unknown-action", "Strugle=", "'Struggle'"),
    ({"runs": {"Struggle": "0,6,0"}, "md": "md"}, "warning ignored-action", "Struggle=", "Tiberian Sun has"),
    ({"art": "Image=B"}, "warning ignored-image", "Image=", "gi.shp"),
    ({"runs": {"WalkSounds": "6 Step"}, "md": "md"}, "warning sound-never-plays", "WalkSounds=", "0 to 5"),
    (
        {"runs": {"WalkSounds": "1 A 2 B 3 C"}, "md": "md"},
        "warning sound-never-plays",
        "WalkSounds=",
        "2 pairs",
    ),
    ({"files": FIRESTORM | {"artfs.ini": "[GISequence]\nWalk=9,6"}}, "warning left-over", "Walk=9", "9,6,6"),
    (
        {"files": {"firestrm.ini": "[B]\na=1", "artfs.ini": "[GI]\nFireUp=1"}},
        "warning layer-not-read",
        "FireUp=1",
        "firestrm.ini has no [GI]",
    ),
    ({"more_art": "Walk=9,6,6"}, "warning duplicate-key", "Walk=9", "Walk=8,6,6 on line 8"),
    ({"more_art": "[GI]\nCameo=A"}, "warning duplicate-section", "[GI]", "line 1"),
    ({"more_art": "[Tank]\nVoxel=yes\nVoxel=no"}, "note duplicate-key", "Voxel=no", "Remove one"),
    ({"more_art": "Die5-149,15,0"}, "warning no-equals", "Die5-", "no '='"),
    ({"rules": "[Gun"}, "warning open-header", "[Gun", "fall into [GI]"),
    ({"rules": "Owner=" + "GDI," * 200}, "warning long-line", "Owner=", "511"),
    (
        {"files": {"rules.ini": "\ufeff[InfantryTypes]\n1=GI\n[GI]\na=1"}},
        "warning encoding",
        "\ufeff",
        "mark",
    ),
    ({"md": "md", "art": "$Inherits=Gone"}, "warning absent-parent", "$Inherits=", "no [Gone]"),
    ({"md": "md", "more_art": "[B]:[C]\na=1\n[C]\na=1"}, "note absent-parent", "[B]:", "Move it up"),
    ({"md": "md", "more_art": "[#include]\n1=b.ini"}, "warning include-missing", "1=b.ini", "skips"),
    ({"more_art": BURNING}, "error running-frames", "[F]", "divides by zero"),
    (
        {"more_art": BURNING + "RunningFrames=37"},
        "error running-frames",
        "RunningFrames=",
        "0 to 295 of the 292",
    ),
    ({"more_art": BURNING + "RunningFrames=6\nEnd=60"}, "warning death-cut-short", "End=", "Remove"),
    ({"more_art": "[A]\nImage=GI\nTrailerAnim=B"}, "error trailer-separation", "TrailerAnim=", "zero"),
    ({"more_art": "[A]\nImage=GI\nRate=1000"}, "warning frozen-animation", "Rate=", "900"),
    ({"more_art": "[A]\nImage=GI\nStart=580\nEnd=5"}, "warning frames-outside", "End=", "frame 584"),
    ({"files": {"gi.shp": numbered_shp(584)[:-1]}}, "error damaged-file", "", "frame 583"),
    ({"files": {"unittem.pal": b"JASC-PAL"}}, "error damaged-file", "", "8 bytes"),
    ({"files": {"gi.shp": None}}, "note not-checked", "", "1 SHP (gi.shp)"),
    ({"files": {"art.ini": None}}, "note not-checked", "", "art.ini"),
]


@pytest.mark.parametrize("changes", NORMAL)
def test_what_is_normal_gives_no_finding(tmp_path, changes):
    assert cnc.check(mod(tmp_path, **changes)) == []


@pytest.mark.parametrize(("changes", "kind", "line", "words"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_each_fault_gives_one_finding_at_its_line(tmp_path, changes, kind, line, words):
    (finding,) = cnc.check(mod(tmp_path, **changes))
    assert f"{finding.severity} {finding.code}" == kind
    assert words in finding.message
    assert bool(finding.line) == bool(line)
    if line:
        assert Path(finding.file).read_text("utf-8").split("\n")[finding.line - 1].startswith(line)


def test_actions_left_over_from_an_earlier_sequence_are_named(tmp_path):
    art = "[GI]\nSequence=Old\n[Old]\nReady=0,1,1\nIdle1=56,15,0"
    mod(tmp_path, files=FIRESTORM | {"art.ini": art, "artfs.ini": "[GI]\nSequence=New\n[New]\nReady=0,1,1"})
    (finding,) = cnc.check(tmp_path)
    assert "[New] has no Idle1, so GI keeps 56,15,0 from line 5 of art.ini" in finding.message


def test_a_shared_sequence_is_reported_once(tmp_path):
    rules = "[InfantryTypes]\n1=GI\n2=TWIN\n[GI]\na=1\n[TWIN]\nImage=GI"
    findings = cnc.check(mod(tmp_path, {"Walk": "8,10,8", "Die1": "900,1,0"}, files={"rules.ini": rules}))
    assert [finding.code for finding in findings] == ["facings-overlap", "frames-outside"]


def test_a_lone_shp_is_checked_against_the_art_that_is_named(tmp_path):
    mod(tmp_path / "mod", {"Die1": "590,15,0"})
    write(tmp_path, {"new.shp": numbered_shp(600)})
    (finding,) = cnc.check(tmp_path / "new.shp", art=tmp_path / "mod/art.ini")
    assert "new.shp has frames 0 to 599" in finding.message


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs/checks.md").read_text("utf-8")
    source = "".join(path.read_text("utf-8") for path in Path(cnc.__file__).parent.rglob("*.py"))
    listed = set(
        re.findall(
            r"`([a-z-]+)`",
            "".join(re.findall(r"^\| `[^|]*", manual.split("## Tiberian Sun and Red Alert 2")[1], re.M)),
        )
    )
    assert {fault[1].split()[1] for fault in FAULTS} <= listed
    assert [code for code in listed if f'"{code}"' not in source] == []


def test_without_rules_a_sequence_key_in_the_wrong_case_is_still_found(tmp_path):
    path = write(tmp_path, {"new.ini": "[GI]\nsequence=S\n[S]\nwalk=8,6,6"}) / "new.ini"
    assert cnc.claims(path)
    assert [(f.line, f.code) for f in cnc.check(path) if f.severity == "warning"] == [(2, "wrong-case")]
