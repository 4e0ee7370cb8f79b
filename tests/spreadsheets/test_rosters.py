"""Sheets as people keep them: a roster's own columns, a web page's table, and OpenDocument."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from hauberk.spreadsheets import characters, monsters
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS

ADND = RULESETS["adnd"](House())


@pytest.mark.parametrize(
    ("dex", "shield", "armor", "ac"), [(10, "", "", 1), (17, "medium shield", "", 1), (10, "", "leather", 8)]
)
def test_an_ac_counts_where_no_armor_is_named(dex, shield, armor, ac):
    sheet = f"Name,Class,HP,AC,Dex,Shield,Armor\nQuill,fighter,9,1,{dex},{shield},{armor}"
    (quill,) = characters.read(sheet.encode(), ADND).records
    assert ADND.defense(quill) == ac


def test_an_assassin_is_read_as_a_thief_and_it_is_said():
    read = characters.read(b"Name,Class,HP\nSable,Assassin,9", ADND)
    assert read.records[0].character_class == "thief"
    assert read.findings.doubts == {"Assassin is read as thief": ["Sable"]}


def test_hit_dice_before_a_colon_are_not_the_xp():
    sheet = b"Name,AC,HD,Dmg,XP\nCur,4,4-7,1-10,4 HD: 420<br>5 HD: 650"
    assert monsters.read(sheet, House()).records[0].xp == 420


def test_each_blow_may_have_a_column():
    sheet = b"name,hd,ac,attack1_thaco,attack1_damage,attack2_damage\nraider,2,7,18,2-9,1d4"
    (raider,) = monsters.read(sheet, House()).records
    assert (raider.thac0, [blow.damage for blow in raider.attacks]) == (18, ["1d8+1", "1d4"])


def ods(*rows):
    content = "<office:document-content><office:body><office:spreadsheet><table:table table:name='A'>"
    content += "".join(rows) + "</table:table></office:spreadsheet></office:body></office:document-content>"
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", content)
    return data.getvalue()


def row(*texts, times=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = "".join(map(cell.format, texts)) + '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def test_ods_imports_as_csv_does():
    sheet = ods(row("Name", "AC", "HD", "Dmg"), row("Grue", "5", "3+1", "2-8"), row(times=1_048_000))
    assert (
        monsters.read(sheet, House()).records
        == monsters.read(b"Name,AC,HD,Dmg\nGrue,5,3+1,2-8", House()).records
    )


def test_an_ods_that_spans_too_many_cells_is_refused():
    with pytest.raises(Refusal, match="column C and row 1,000,002"):
        monsters.read(ods(row("Name", "AC", "HD"), row(times=1_000_000), row("stray")), House())
