"""A usual party, entered as its sheets are written and played against the classic monsters."""

import pytest

PARTY = {
    "ann": [
        "Brak class:fighter level:5 hp:44 str:18/76 specialty:long sword weapon:long sword +1 "
        "armor:chainmail +1",
        "Hob class:hireling hp:5 weapon:spear armor:leather",
    ],
    "bea": ["Syl class:fighter/mage level:4/5 race:elf dex:17 hp:24 weapon:long sword armor:elven chainmail"],
    "cal": ["Dorn class:cleric level:5 race:dwarf con:16 wis:17 hp:34 weapon:mace armor:banded"],
    "dee": [
        'Pip class:thief level:6 race:halfling hp:22 weapon:silver dagger abilities:"+1 defense; +1 saves"'
    ],
    "eli": [
        "Wren class:ranger level:5 hp:38 weapon:long sword offhand:short sword armor:studded leather",
        "Fang class:war dog hp:12",
    ],
    "fay": ["Ash class:fighter level:4 dex:17 hp:30 weapon:long bow armor:leather"],
}
FOES = {
    "Troll": 'ac:4 hd:6+6 damage:1d4+4/1d4+4/1d8+4 size:large abilities:"regenerates 3 unless fire, acid"',
    "Ghoul": 'count:3 ac:6 hd:2 damage:1d3/1d3/1d6 abilities:"undead; '
    'on hit: save paralysis or paralyzed 1d6+2 rounds except elves"',
    "Wight": 'ac:5 hd:4+3 damage:1d4 abilities:"undead; needs silver; on hit: drain 1"',
    "Drake": 'ac:2 hd:7 damage:1d6/1d6/2d8 size:huge abilities:"immune to fire; '
    'breath (area, 3 uses): 3d6 fire, save breath for half"',
}
FAVORITES = ("Turn undead", "Breath", "Fireball (3)", "Magic missile (1)")


@pytest.fixture(params=["howley", "adnd"])
async def company(table, request):
    for player, sheets in PARTY.items():
        await table(
            f":as {player}", *(f"/character create {sheet} ruleset:{request.param}" for sheet in sheets)
        )
    await table(":as gm", f"/encounter start ruleset:{request.param}", "/encounter join character:all")
    return table


async def test_the_sheets_show_all_of_it(company):
    shown = {
        "Brak": ["18/76", "Specialist: long sword", "chainmail +1"],
        "Syl": ["level 4/5 elf fighter/mage", "THAC0 17", "wizard 4/2/1", "resists sleep, charm 90%"],
        "Dorn": ["Wis 17", "priest 5/5/2", "+4 saves against poison"],
        "Pip": ["silver dagger", "+1 defense"],
        "Hob": ["level 0 hireling", "death 16"],
        "Fang": ["bite 2d4"],
    }
    for name, facts in shown.items():
        sheet = (await company(f"/character sheet {name}")).text
        assert [fact for fact in facts if fact not in sheet] == []


async def test_each_is_labelled_in_the_working_of_a_roll(company):
    await company("/encounter add Husk hp:999", "/stance two-weapons who:Wren")
    workings = {
        "/attack Husk attacker:Brak roll:15 charge:true": ["+2 Str", "+1 specialist", "+2 charge", "+4 Str"],
        "/attack Husk attacker:Pip roll:15 backstab:true": ["+4 backstab", "×3"],
        "/attack Husk attacker:Ash range:long": ["+2 Dex", "−5 range"],
        "/attack Husk attacker:Wren": ["long sword", "short sword"],
        "/save poison who:Dorn": ["+4 dwarf"],
        "/save breath who:Pip": ["+1 ability"],
    }
    for line, labels in workings.items():
        said = (await company(line)).public
        assert [label for label in labels if label not in said] == []


async def test_what_a_player_changes_by_hand_is_listed_at_the_next_fight(company):
    ruleset = (await company.who("Brak")).ruleset
    await company(
        "/encounter end", ":as ann", '/character edit Brak race:dwarf wis:18 abilities:"+5 hit"', ":as gm"
    )
    said = await company(f"/encounter start ruleset:{ruleset}", "/encounter join character:Brak")
    assert all(change in said.text for change in ("human → dwarf", "wis 10 → 18", "+5 hit"))


async def play_turn(table, said):
    """Press as its player would: a favorite spell or power at everyone, else an attack, else nothing."""
    who = (await table.fight()).current
    await table(f":as {(who.owner or '@gm')[1:]}")
    if menu := next((label for label in ("Cast", "Powers") if label in said.buttons), None):
        offered = (await table(f":press {menu}")).buttons
        menu = next((label for label in FAVORITES if label in offered), None)
    said = await table(f":press {menu or ('Attack' if 'Attack' in said.buttons else 'End turn')}")
    while not said.public:
        said = await table(f":press {next(iter(said.buttons))}")
    return said


async def test_the_party_fights_them_all_to_the_end_by_buttons(company):
    await company(
        "/stance two-weapons who:Wren", *(f"/encounter add {name} {rest}" for name, rest in FOES.items())
    )
    said, story = await company("/encounter next"), ""
    for _ in range(200):
        if "🏁" in story:
            break
        said = await play_turn(company, said)
        story += said.public
    deeds = (
        "🏁",
        "casts fireball",
        "uses turn undead",
        "uses breath",
        "no effect",
        "Fang ",
    )
    assert [deed for deed in deeds if deed not in story] == []
    assert "XP" in (await company(":as gm", "/encounter end")).public
