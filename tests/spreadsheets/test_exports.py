"""Exports come back as they went, and no edit to one gets past the limits."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hauberk.spreadsheets import characters, monsters
from hauberk_rules.data.armor import Parrying, Stepped
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.scores import Strength
from hauberk_rules.data.weapons import WEAPONS, WeaponKind, natural
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Piece, Weapon
from hauberk_rules.names import tidy
from hauberk_rules.rulesets import RULESETS

# Files that users hold. Add one for each new version, and never write these again.
EXPORTS = Path(__file__).with_name("exports")

RULES = RULESETS["hiveworld"](House())
CHITIN = Stepped("chitin", 30, (5, 30))
PAVISE = Parrying("pavise", 70, (999, 2), True, place="shield")
PARTY = [
    Combatant(
        id="", name="Éowyn", ruleset="hiveworld", owner="412345678901234567", character_class="Bull", level=3,
        hp=9, max_hp=22, ep=1, max_ep=6, strength=Strength(18, 100), speed=-1,
        items=(
            Weapon(WEAPONS["club"], hand="main", fumbles=3, hit=-1),
            Weapon(WEAPONS["club"], number=2, damage=-2, broken=True),
            Piece(CHITIN, "torso", 17, 29), Piece(CHITIN, "torso", 0, 30, worn=False),
        ),
    ),
    Combatant(
        id="", name="=Tam", ruleset="howley", owner="@sam", character_class="ranger", hp=-12, max_hp=8,
        dead=True,
        dexterity=17, constitution=6, size="small", repair=14,
        items=(
            Weapon(WeaponKind("bolas", "S", 8, "1d3+1", "1d2", ("thrown",), (2, 2)), 2, hand="main"),
            Piece(PAVISE, "shield", 5, 70, 1),
        ),
    ),
]  # fmt: skip
BESTIARY = [
    Monster(
        name="Fen Howler", ac=0, hd="1-1", hp="2d8+1d4", attacks=(natural("1d3", "claw"), natural("2d4")),
    ),
    Monster(name="Gnat", hd="1/2", hp="2", attacks=(natural("1"), natural("1"), natural("10")), note="-"),
    Monster(
        name="007", ep=4, thac0=-1, weapon="spear +1", swings=2, armor="plate", shield="buckler", speed=-2,
        size="huge", note='@dawn, says "no";=1+1',
    ),
]  # fmt: skip


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_version_1_still_opens(format_):
    assert characters.read((EXPORTS / f"characters-1.{format_}").read_bytes(), RULES).records == PARTY
    assert monsters.read((EXPORTS / f"monsters-1.{format_}").read_bytes(), House()).records == BESTIARY


WARD = Effect("warded", 7, ("ac 6", "when struck: 1d4 fire", "has 3 images"), spell=True, level=9)
PARTY_3 = [PARTY[0].with_state(burns=4, effects=(WARD,)), PARTY[1]]
BESTIARY_3 = [*BESTIARY, Monster(name="Ember", abilities=("aura: 1d4 fire", "while in water: -2 hit"))]


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_version_3_still_opens(format_):
    assert characters.read((EXPORTS / f"characters-3.{format_}").read_bytes(), RULES).records == PARTY_3
    assert monsters.read((EXPORTS / f"monsters-3.{format_}").read_bytes(), House()).records == BESTIARY_3


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_an_export_comes_back_the_same(format_):
    assert characters.read(characters.write(PARTY, format_)[0].data, RULES).records == PARTY
    captain = Monster(name="Captain", hd="7", character_class="fighter", level=7, extra_blow=True, speed=12)
    unarmed = Monster(name="Ogre F3", hd="1/6", armor="none", attacks=(natural("1d6", "spear"),))
    bestiary = [*BESTIARY, *STARTERS, captain, unarmed]
    assert monsters.read(monsters.write(bestiary, format_)[0].data, House()).records == bestiary


@pytest.mark.parametrize(
    ("version", "was", "name"),
    [
        (1, "aura", "aura power"),
        (2, "aura", "aura power"),
        (3, "aura", "aura"),
        (2, "while hot", "while-hot"),
        (2, "when hurt by fire", "when-hurt by fire"),
        (2, "when slain", "when-slain"),
        (3, "when slain", "when slain"),
    ],
)
def test_an_older_exports_power_is_not_taken_for_a_trigger(version, was, name):
    cell = f"+1 hit; {was}: 1d4 fire"
    rows = f"name,hd,abilities,format,version\nImp,1,'{cell},hauberk-monsters,{version}"
    hero = {"name": "Ada", "class": "Bull", "hp": 5, "abilities": cell}
    document = json.dumps({"format": "hauberk-characters", "version": version, "characters": [hero]})
    read = monsters.read(rows.encode(), House()).records + characters.read(document.encode(), RULES).records
    assert [one.abilities for one in read] == [("+1 hit", f"{name}: 1d4 fire")] * 2


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_version_3_has_burns_and_all_of_an_effects_lines(format_):
    lines = ("+1 hit", "ac 6", "when struck: 1d4 fire", "has 3 images", "ends when it attacks")
    warded = PARTY[0].with_state(burns=4, effects=(Effect("warded", 7, lines, spell=True, level=9),))
    assert characters.read(characters.write([warded], format_)[0].data, RULES).records == [warded]


@given(st.text("=+-@';,\" 1/.a＝é").map(tidy) | st.text().map(tidy))
def test_text_is_no_formula_and_comes_back_unchanged(note):
    grue = Monster(name="Grue", note=note)
    (file,) = monsters.write([grue], "csv")
    (row,) = csv.DictReader(file.data.decode("utf-8-sig").splitlines())
    assert not any(part.startswith(tuple("=+-@")) for part in row["note"].split(";"))
    assert monsters.read(file.data, House()).records == [grue]


def test_a_row_added_to_an_export_may_be_as_printed():
    (file,) = monsters.write([Monster(name="Grue")], "csv")
    _, adder = monsters.read(file.data + b"Adder,6 [13],2*,,,,1-3 + poison", House()).records
    assert (adder.ac, adder.hd, adder.attacks) == (6, "2", (natural("1d3"),))


def test_json_survives_a_program_that_writes_numbers_as_decimals():
    resaved = json.dumps(json.loads(characters.write(PARTY, "json")[0].data, parse_int=float))
    assert characters.read(resaved.encode("utf-16"), RULES).records == PARTY


def test_an_export_too_large_to_import_is_split(monkeypatch):
    monkeypatch.setattr("hauberk.spreadsheets.write.LARGEST", 2_000)
    files = monsters.write(STARTERS, "json")
    assert max(len(file.data) for file in files) <= 2_000
    assert [one for file in files for one in monsters.read(file.data, House()).records] == list(STARTERS)


def test_an_entry_keeps_gear_that_this_server_lacks():
    grue = Monster(name="Grue", weapon="bolas")
    reading = monsters.read(monsters.write([grue], "json")[0].data, House())
    assert reading.records == [grue]
    assert "bolas" in "".join(reading.findings.remarks)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'{"format": "hauberk-characters", "version": 4, "heroes": 1}', "version 4, from a newer"),
        (b"name,class,hp,format,version\nAda,Bull,5,hauberk-characters,4", "version 4, from a newer"),
        (b'{"format": "hauberk-characters", "characters": []}', "version is not"),
        (b'{"format": "hauberk-monsters", "version": 1}', "hauberk-monsters file"),
        (b'{"format": "hauberk-characters", "version": 1, "characters": [3]}', "not a list of objects"),
        (b'[{"name": "Ada"}]', "not a Hauberk export"),
        (b'{"format": "hauberk-ch', "damaged"),
        pytest.param(b"[" * 100_000, "damaged", id="bottomless"),
    ],
)
def test_another_format_is_refused(data, why):
    with pytest.raises(Refusal, match=why):
        characters.read(data, RULES)


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("current hp", 23, "to 22"),
        ("current ep", -1, "0 to 6"),
        ("dead", True, "0 or less"),
        ("level", 41, "0 to 40"),
        ("str", [18, 500], "Strength is"),
        ("class", "ranger", "no class"),
        ("ruleset", "chess", "no ruleset"),
        ("name", "all", "group of targets"),
        ("owner", "&1> @everyone", "no member"),
        ("gear", 5, "not gear"),
        ("gear.armor.0.points", 30, "0 to 29"),
        ("gear.armor.0.max", 31, "1 to 30"),
        ("gear.armor.0.place", "body", "cannot be worn"),
        ("gear.armor.0.place", "shield", "cannot be worn"),
        ("gear.armor.0.plus", 1, "no magic armor"),
        ("gear.armor.0.kind.steps", [30, 5], "next step"),
        ("gear.armor.0.kind.name", "chi\ntin", "unprintable"),
        ("gear.armor.1.worn", True, "Two pieces"),
        ("gear.weapons.0.kind.damage", "1d1!", "plain dice"),
        ("gear.weapons.0.kind.against_large", "1000d6", "plain dice"),
        ("gear.weapons.0.kind.uses", [], "its uses"),
        ("gear.weapons.0.kind.size", None, "a size"),
        ("gear.weapons.0.kind.rate_of_fire", [1, 10**9], "Shots"),
        ("gear.weapons.0.kind.name", "fist", "something else"),
        ("gear.weapons.0.hit", 5, "to 0"),
        ("gear.weapons.0.plus", 100, "to 99"),
        ("gear.weapons.1.number", 1, "called club"),
        ("gear.weapons.1.hand", "main", "main hand"),
    ],
)
def test_an_edited_export_is_checked(path, value, why):
    document = json.loads(characters.write(PARTY, "json")[0].data)
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    part = document["characters"][0]
    for key in way:
        part = part[key]
    part[last] = value
    (fault,) = characters.read(json.dumps(document).encode(), RULES).findings.faults
    assert why in fault


def test_too_many_items_or_blows_are_refused():
    laden = replace(PARTY[0], items=PARTY[0].armor[1:] * 101)
    assert "0 to 100" in characters.read(characters.write([laden], "json")[0].data, RULES).findings.faults[0]
    hydra = Monster(name="Hydra", attacks=(natural("1d6"),) * 21)
    assert "0 to 20" in monsters.read(monsters.write([hydra], "json")[0].data, House()).findings.faults[0]
