"""Sheets as people keep them, and as their programs save them."""

import datetime
import zipfile
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hauberk.spreadsheets import characters, monsters
from hauberk.spreadsheets.read import decode
from hauberk_rules.characters.create import new_character
from hauberk_rules.characters.inventory import equip
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS

RULES = RULESETS["hiveworld"](House())
CLEAN = "name,class,hp,str,armor\nÉowyn,Bull,12,18/50,leather\n"
EOWYN = equip(
    RULES,
    new_character(RULES, "", "", {"name": "Éowyn", "character_class": "Bull", "hp": 12, "strength": "18/50"}),
    armor="leather",
)
HEADER = ["name", "class", "hp", "str", "armor"]


def party(data):
    return characters.read(data.encode() if isinstance(data, str) else data, RULES)


def bestiary(data):
    return monsters.read(data.encode() if isinstance(data, str) else data, House())


def workbook(*sheets, **cells):
    book, out = openpyxl.Workbook(), BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {number}", number)
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        book["Tab 0"][place] = value
    book.save(out)
    return out.getvalue()


def archive(**parts):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in parts.items():
            zipped.writestr(f"xl/{name}.xml", data)
    return out.getvalue()


FORMS = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    **{f"split at {mark!r}": CLEAN.replace(",", mark) for mark in (";", "\t", "|", ", ")},
    **{f"ended by {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n,,,\n", ",,\n")},
    "synonyms": "ARMOUR,Hit Points,Strength,Caste,Character Name\nLeather,12,18/50,bull,Éowyn",
    "title": "[Draft] Our party, at last\nName\n\n" + CLEAN.replace(",", ";"),
    "decimal point": CLEAN.replace("12", "12.0"),
    "scientific": CLEAN.replace("12", "1.20E+01"),
    "decimal comma": CLEAN.replace(",", ";").replace("12", "12,00"),
    "numbered rows": "No.,name,class,hp,str,armor\n1,Éowyn,Bull,12,18/50,leather\n2,,,,,\n3.0,,,,,\n4.",
    "header again": CLEAN + ",".join(HEADER),
    "placeholders": "name,class,hp,str,armor,level,shield\nÉowyn,Bull,12,'18/50,leather,—,N/A",
    "workbook": workbook(
        [["Loot"], [5]], [["Party"], [], [None, *HEADER], [None, "Éowyn", "Bull", 12.0, "18/50", "leather"]]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_what_create_gives(form):
    assert party(FORMS[form]).records == [EOWYN]


@pytest.mark.parametrize("name", ["Дра́кон", "بн", "ÉÈÀÇ", "龍🐉", "Þórr “Æ”"])
def test_a_short_file_of_odd_names_is_not_taken_for_another_encoding(name):
    assert party(f"name,class,hp\n{name},Bull,5").records[0].name == name


@pytest.mark.parametrize("name", ["Éowyn", "ÉÈÀÇ", "Þórr “Æ”", "Gnat ½", "Väinämöinen", "Søren"])
@pytest.mark.parametrize("before", [0, 250_000])
def test_a_few_accents_are_read_as_western_text_wherever_they_come(name, before):
    text = "Orc,5\n" * (before // 6) + f"{name},4\n"
    assert decode(text.encode("cp1252")) == (text, "Windows-1252")


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"),
    [
        ("Ada", "ascii", []),
        ("Иван", "utf-8", []),
        ("Иван", "utf-8-sig", []),
        ("Иван", "utf-16", ["Read as UTF-16"]),
        ("Zoë", "utf-16-le", ["Read as UTF-16"]),
        ("Zoë", "cp1252", ["Read as Windows-1252"]),
        ("Zoë", "mac-roman", ["Read as Windows-1252"]),
    ],
)
def test_an_encoding_other_than_utf_8_is_named(name, encoding, read_as):
    remarks = party(f"name,class,hp\n{name},Bull,5".encode(encoding)).findings.remarks
    assert [remark.partition(".")[0] for remark in remarks] == read_as


@pytest.mark.parametrize(
    "data", ["name,class,hp\nÅsa,Bull,5".encode("mac-roman"), CLEAN.encode("utf-16")[:-1]]
)
def test_text_that_cannot_be_decoded_is_refused_with_the_fix(data):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        party(data)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1250") for name in ("Łukasz", "Michał", "Wąs", "Żaneta", "Bożena", "Ştefan")),
        ("Иван", "cp1251"), ("Иван", "koi8-r"),
        ("Νίκος", "cp1253"), ("דוד", "cp1255"), ("José", "mac-roman"), ("1–8", "mac-roman"),
    ],
)  # fmt: skip
def test_another_code_page_is_refused_with_the_line_and_the_fix(name, encoding):
    with pytest.raises(Refusal, match=r"line 3 has .*CSV UTF-8"):
        party(f"name,class,hp\nAda,Bull,5\n{name},Bull,5".encode(encoding))


@pytest.mark.parametrize(
    "text",
    ["Núñez", "Óin", "¿Qué?", "Nº 3, 1ª", "£5, 2 m³", "bite¹", "ação", "créée", "cœur", "Hyvää yötä"],
)
def test_western_words_and_signs_are_not_doubted(text):
    assert decode(f"Orc,{text}".encode("cp1252")) == (f"Orc,{text}", "Windows-1252")


def test_every_fault_is_listed_and_nothing_is_read():
    reading = party(
        "Party\nname,class,hp,dex,weapon\nAda,Bull,5\nBo,Bard,0,x,wand\n\nada,Bull,,9\nCy,Bull,1,2,club,3"
    )
    assert not reading.records
    assert sorted(fault.partition(":")[0] for fault in reading.findings.faults) == [
        *("Row 4, class", "Row 4, dex", "Row 4, hp", "Row 4, weapon"),
        *("Row 6, hp", "Row 6, name", "Row 7"),
    ]


def test_a_row_with_words_only_in_an_ignored_column_is_not_blank():
    (fault,) = party("name,class,hp,Player\nAda,Bull,5,Sam\n,,,Kit").findings.faults
    assert fault.startswith("Row 3: It has no figures")


def test_columns_that_are_not_read_are_named():
    reading = party("name,class,hp,Owner,Gear,Eyes,,Luck\nAda,Bull,5,Sam,rope,grey,x,")
    assert set(reading.findings.ignored) == {"owner", "gear", "Eyes", "column 7", "Luck"}
    assert reading.records[0].owner == ""


@pytest.mark.parametrize(
    ("column", "cell", "why"),
    [
        *(
            ("damage", cell, "is a date")
            for cell in ("8-Jan", "Jan-08", "01/08/2026", "1/8/26", "2026-01-08")
        ),
        ("hd", "01. Feb", "is a date"),
        ("damage", datetime.date(2026, 1, 8), "is a date"),
        ("name", datetime.date(2026, 5, 1), "is a date"),
        ("hp", "1.234", "thousands or a decimal"),
        ("damage", "1,234", "thousands or a decimal"),
        ("ac", "#REF!", "the error #REF!"),
        ("weapon", "wand", "no weapon"),
    ],
)
def test_a_doubtful_cell_is_named(column, cell, why):
    row = {"name": "Grue", "size": "L", column: cell}
    (fault,) = bestiary(workbook([list(row), list(row.values())])).findings.faults
    assert fault.startswith(f"Row 2, {column}:")
    assert why in fault


@pytest.mark.parametrize("strength", ["0.36", "9/25", "Jan-50"])
def test_a_mangled_strength_is_named(strength):
    (fault,) = party(CLEAN.replace("18/50", strength)).findings.faults
    assert "a spreadsheet makes" in fault


def test_printed_figures_are_read_as_in_a_stat_block():
    wolf, guard, archer = bestiary(
        "Monster;Armour Class;Hit Dice;HP;#AT;Dmg;Weapon;Armor;SZ\n"
        "Wolf;−1;0,5;2-8;2;1–4;;;S\nGuard;;3**;;2;;spear;chain mail;\nArcher;;½;;2;;long bow;;"
    ).records
    assert (wolf.ac, wolf.hd, wolf.hp, wolf.size) == (-1, "1/2", "2d4", "small")
    assert [blow.damage for blow in wolf.attacks] == ["1d4", "1d4"]
    assert (guard.hd, guard.swings, guard.armor) == ("3", 2, "chain mail")
    assert (archer.hd, archer.swings) == ("1/2", 1)


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("name,hd\nUndead\nWight,4", "Row 2: It has no figures"),
        ("name,hp\nWight,4\nTotal:,4", "Row 3: It looks like a row of totals"),
        ("name,HP,Hit Points\nWight,4,5", "“HP” and “Hit Points” both mean hp"),
        ("name,#AT\nWight,#DIV/0!", "the error #DIV/0!"),
        ("name,AC\nWight,15", "Row 2: AC 15 looks like ascending"),
        ("name,damage\nWight,500d6", "Row 2: Damage is plain dice"),
    ],
)
def test_a_doubtful_table_is_named(sheet, why):
    assert why in bestiary(sheet).findings.faults[0]


WRONG = {
    "no column headed name": b"",
    "no column headed hp": b"name,class\nAda,Bull",
    "no characters": b"name,class,hp",
    "Row 2 is not CSV": b'name,class,hp\n"Ada,Bull,5\nBo,Bull,6',
    "not a CSV": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "damaged": workbook([HEADER])[:-200],
    "at most 1,000 characters": b"name,class,hp\n" + b"Ada,Bull,5\n" * 1_001,
    "at most 5 MB": bytes(5 * 2**20 + 1),
    "at most 50 MB": archive(workbook=bytes(50 * 2**20 + 1)),
    "column CV and row 900,000": workbook([HEADER], CV900000="stray"),
}


@pytest.mark.parametrize("why", WRONG)
def test_a_wrong_file_is_refused(why):
    with pytest.raises(Refusal, match=why):
        party(WRONG[why])


@pytest.mark.parametrize(("read", "layout"), [(party, characters.LAYOUT), (bestiary, monsters.LAYOUT)])
@given(data=st.data())
def test_any_cells_give_records_or_faults(read, layout, data):
    names = [column.name for column in layout.columns]
    cells = st.text("0123456789d+-/.x {}[]²٣½'ab", max_size=6) | st.sampled_from(["Bull", "club", "howley"])
    row = ["Ada", *data.draw(st.lists(cells, min_size=len(names) - 1, max_size=len(names) - 1))]
    reading = read(f"{','.join(names)}\n{','.join(row)}")
    assert bool(reading.records) != bool(reading.findings.faults)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_templates_import(ruleset):
    reading = party(characters.template(RULESETS[ruleset](House())).data)
    assert [(one.ruleset, str(one.strength)) for one in reading.records] == [(ruleset, "18/50")]
    assert [(one.abilities, one.xp) for one in reading.records] == [(("+1 saves",), 4_500)]


def test_the_monster_template_imports_with_no_doubt():
    reading = bestiary(monsters.template().data)
    assert [(one.abilities, one.morale, one.xp) for one in reading.records] == [
        ((), 13, 15),
        (("immune to cold", "on bite wound: save poison or 2d4 poison"), 14, 420),
    ]
    assert not reading.findings.doubts


@pytest.mark.parametrize(
    ("cells", "morale", "xp", "abilities", "note"),
    [
        ("8,65,,", 8, 65, (), ""),
        ('Elite (13-14),"1,400",,', 13, 1_400, (), ""),
        ("55%,100 + 5/hp,,drains two levels; howls", 11, 200, ("on hit: drain 2",), "Special howls"),
    ],
)
def test_the_template_filled_in_from_a_book(cells, morale, xp, abilities, note):
    header = monsters.template().data.splitlines()[0]
    (grue,) = bestiary(header + f",Special\nGrue,5,4,20,,1d6,,,,{cells}".encode()).records
    assert (grue.morale, grue.xp, grue.abilities, grue.note) == (morale, xp, abilities, note)


@pytest.mark.parametrize(
    ("row", "character_class", "gear"),
    [
        ("Magic-User,Robes,No,Staff", "mage", ["quarterstaff"]),
        ("MU,no armour,FALSE,Fists", "mage", []),
        (
            'Priest,Chain Mail,"Shield, small",Hammer (+1)',
            "cleric",
            ["chainmail", "small shield", "warhammer +1"],
        ),
        ('Ftr,Nil,,"Sword, long, +2"', "fighter", ["long sword +2"]),
        ("pa,,,2H Sword", "paladin", ["two-handed sword"]),
    ],
)
def test_everyday_words_are_understood(row, character_class, gear):
    (who,) = party(f"name,ruleset,hp,class,armor,shield,weapon\nAda,howley,5,{row}").records
    assert (who.character_class, [item.name for item in (*who.armor, *who.weapons)]) == (
        character_class,
        gear,
    )


@pytest.mark.parametrize("row", ["howley,Psionicist", "hiveworld,Magic-User"])
def test_a_class_that_the_ruleset_lacks_is_not_swapped_for_another(row):
    assert "no class" in party(f"name,hp,ruleset,class\nAda,5,{row}").findings.faults[0]


@pytest.mark.parametrize("name", ["Jiří", "Dvořák"])
def test_a_czech_name_is_not_taken_for_a_danish_one(name):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        decode(f"name,hp\n{name},5\n".encode("cp1250"))
