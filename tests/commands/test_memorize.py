"""Lists of spells at the table, and the Cast menu of a caster who has hundreds."""

import pytest

from hauberk.dispatch import registry
from hauberk.spreadsheets import characters
from hauberk_rules.characters.casters import class_spells, slots_left, spells_left


@pytest.fixture
async def mage(table):
    await table("/rules set ruleset adnd", ":as alice", "/character create name:Vex class:mage level:9 hp:30")
    return table


async def begin(table):
    """It is Vex's turn, against four orcs."""
    await table(
        ":as gm", "/encounter start", "/encounter join character:all", "/encounter add Orc count:4 hp:40"
    )
    await table("/encounter initiative Vex 1", ":dice d10=9,9,9,9", "/encounter next", ":as alice")


async def rules_of(table):
    return (await table.runner.snapshot(table.caller)).records.rules("adnd")


async def left(table, name="Vex"):
    return spells_left(await rules_of(table), await table.who(name))


async def suggested(table, command, option, typed):
    asked = registry.COMMANDS[command].options[option]
    return [value for _, value in await registry.complete(table.runner, table.caller, asked, typed, {})]


async def test_a_list_is_shown_spent_undone_and_rested(mage):
    said = await mage("/memorize spells:knock, armor x2")
    assert "Wizard 1: armor ×2\n📖 Wizard 2: knock" in said.public
    assert "Empty slots: 2 of wizard 1, 2 of wizard 2" in said.public
    assert "for the GM to apply" in (await mage("/cast knock")).public
    assert "knock (none left)" in (await mage("/character sheet")).text
    assert "knock 1 left" in (await mage("/undo")).text
    await mage("/cast knock", "/rest days:0")
    assert await left(mage) == {"knock": 0, "armor": 2}
    await mage("/rest")
    assert await left(mage) == {"knock": 1, "armor": 2}
    await mage("/memorize spells:Any")
    assert await left(mage) is None
    assert "memorized knock, armor x2" in (await mage("/undo")).text


async def test_the_button_opens_a_form_that_holds_the_list(mage):
    for line in ("/character sheet", "/rest", "/downtime days:1"):
        form = (await mage("/memorize spells:sleep, web (2)", line, ":press Memorize")).reply.prompt
        assert (form.command, form.given) == ("memorize", {"character": "Vex"})
        assert form.fields[0].value == "sleep, web x2"
    assert not (await mage(":as bob", "/character sheet Vex")).buttons


async def test_nothing_is_memorized_in_a_fight(mage):
    await begin(mage)
    assert "during a fight" in await mage.refuses("/memorize spells:sleep")


async def test_a_campaigns_own_spell_is_memorized_played_or_not(mage):
    await mage(
        ":as gm", '/rules spell name:"Ice, Thin" level:2', "/rules spell knock does:heal 1", ":as alice"
    )
    await mage("/memorize spells:ice thin, knock", "/cast ice thin")
    assert await left(mage) == {"ice, thin": 0, "knock": 1}


@pytest.mark.parametrize("format_", ["csv", "xlsx", "json"])
async def test_an_export_keeps_the_list_and_what_is_spent_of_it(mage, format_):
    await mage("/character create name:Ithil class:cleric/mage level:3/3 hp:20")
    await mage("/memorize spells:detect magic x3, sleep, knock", "/cast knock", "/cast detect magic")
    await mage("/character edit level:1/1")
    who = await mage.who("Ithil")
    (read,) = characters.read(characters.write([who], format_)[0].data, await rules_of(mage)).records
    assert (read.memorized, read.used) == (who.memorized, who.used)


async def test_a_sheets_list_is_kept_if_it_fits(mage):
    sheet = b"name,class,hp,Spells\nAda,mage,4,Sleep\nBo,mage,4,sleep; light\n"
    ada, bo = characters.read(sheet, await rules_of(mage)).records
    assert (ada.memorized, bo.memorized) == ((("sleep", 1, "wizard"),), ())


async def test_a_list_is_the_whole_menu(mage):
    await mage("/memorize spells:knock, magic missile x2")
    await begin(mage)
    assert list((await mage(":press Cast")).buttons) == ["Magic missile (1) ×2", "Knock (2)"]


async def test_with_no_list_the_likeliest_are_one_press_away_and_every_spell_can_be_reached(mage):
    await mage(":as gm", *(f"/rules spell name:{'z' * n} does:1d6 level:{n % 5 + 1}" for n in range(1, 41)))
    await begin(mage)
    first = (await mage(":press Cast")).buttons
    assert list(first)[:3] == ["Magic missile (1)", "Sleep (1)", "Fireball (3)"]
    assert len(first) <= 15
    reached = set()
    for level in range(1, 6):
        said = await mage(f":press Level {level}…")
        for _ in range(3):
            options = said.reply.messages[0].select.options
            assert len(options) <= 25
            reached |= {option.label.removesuffix(" · GM").lower() for option in options}
            said = await mage(":press More")
        await mage(":press Back")
    spells = class_spells(await rules_of(mage), await mage.who("Vex"))
    assert {one.name for one in spells if not one.does or one.name.startswith("z")} <= reached
    await mage(":press Level 1…", ":press More", ":press Alarm · GM")
    assert slots_left(await rules_of(mage), await mage.who("Vex")) == {"wizard": [3, 3, 3, 2, 1]}


async def test_suggestions_come_likeliest_first_and_only_where_they_fit(mage):
    assert (await suggested(mage, "cast", "spell", ""))[:3] == ["magic missile", "sleep", "fireball"]
    assert (await suggested(mage, "cast", "spell", "Melf's ac"))[0] == "acid arrow"
    assert (await suggested(mage, "memorize", "spells", "web, sle"))[0] == "web, sleep"
    assert not await suggested(mage, "memorize", "spells", "light x4, sleep")


async def test_a_target_takes_a_missile_for_each_time_that_it_is_named(mage):
    await begin(mage)
    await mage(":dice d4=1,1,1,1,1", "/cast magic missile targets:Orc 1, Orc 2, Orc 1, Orc 1, Orc 1")
    assert [(await mage.who(f"Orc {n}")).hp for n in (1, 2)] == [32, 38]


async def test_a_caster_of_two_lists_is_told_whose_slot_it_took_and_may_choose(mage):
    await mage("/character create name:Ithil class:cleric/mage level:3/3 hp:20")
    assert "give its level" in await mage.refuses("/cast summon goose")
    assert "takes a priest slot of level 1" in (await mage("/cast summon goose level:1")).public
    await mage("/cast summon goose (wizard) level:2")
    assert slots_left(await rules_of(mage), await mage.who("Ithil")) == {"priest": [1, 1], "wizard": [2, 0]}


async def test_a_scroll_of_any_spell_can_be_read(mage):
    await mage("/character equip item:scroll of Floating Disc")
    assert "for the GM to apply" in (await mage("/use scroll")).public
    assert not (await mage.who("Vex")).things


async def test_a_monsters_list_is_its_secret_and_a_slip_in_it_is_named(mage):
    await begin(mage)
    said = await mage(":as gm", '/encounter add Hexer hd:3 abilities:"casts web, magic misile"')
    assert "Did you mean magic missile" in said.text
    seen = [said.public, *[(await mage(":as alice", line)).text for line in ("/encounter status", "/log")]]
    assert not any("web" in text or "misile" in text for text in seen)


async def test_what_a_spell_leaves_is_told_to_the_gm_alone_and_once(mage):
    await mage(":as gm", "/rules set turn-order open")
    await begin(mage)
    assert "Left to the GM" not in (await mage("/cast sleep targets:Orc 1")).text
    assert "Left to the GM" not in (await mage("/log")).text
    said = await mage(":as gm", "/encounter next")
    assert "Left to the GM, of sleep" in said.text
    assert "Left to the GM" not in said.public
    assert "Left to the GM" not in (await mage("/cast sleep who:Vex targets:Orc 2")).text
