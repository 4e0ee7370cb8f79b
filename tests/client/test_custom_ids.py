"""No form's or button's id passes 100 characters, whatever is typed and however old the campaign is."""

import pytest
from sqlalchemy import update

from hauberk.client import messages
from hauberk.client.messages import LONGEST_ID, length, pack
from hauberk.commands.cog import log_privately
from hauberk.dispatch.registry import COMMANDS
from hauberk.reply import text_box
from hauberk.storage import schema
from hauberk.storage.store import Store
from hauberk_rules.model import replace
from tests.session import ScriptedSession

LONG = "🐀" * 59 + "s"
PASTING = [command for command in COMMANDS.values() if {"text", "file"} <= command.options.keys()]


@pytest.mark.parametrize("command", PASTING, ids=lambda command: command.name)
@pytest.mark.parametrize("typed", ["a|b=c", "s" * 60, LONG, "9" * 500], ids=len)
async def test_a_form_hands_back_every_option(command, typed):
    samples = {str: typed, bool: True, int: 99}
    given = {
        name: samples[option.kind] for name, option in command.options.items() if name not in ("text", "file")
    }
    form = messages.modal(replace(text_box("Paste", "Orc"), command=command.name, given=given)).to_dict()
    assert length(form["custom_id"]) <= LONGEST_ID
    for label in form["components"]:
        label["component"].setdefault("value", "Orc")
    assert messages.submitted(form) == (command, given | {"text": "Orc"})


@pytest.fixture
async def old(store):
    """A created campaign, after nine million commands in it and as many before it."""

    async def aged():
        await store.execute(update(schema.servers).values(version=9_000_000))
        return ScriptedSession(Store(store.engine))

    await ScriptedSession(store)("/roll d6")
    await (await aged())("/campaign create Frost")
    return await aged()


def fits(said):
    assert said.buttons
    for button in said.buttons.values():
        assert length(pack(button.handler, *button.arguments)) < LONGEST_ID, button  # and a menu's mark
    return True


async def break_weapons(table):
    for one in table.records.characters:
        table.put(replace(one, items=(*(replace(weapon, broken=True) for weapon in one.weapons), *one.armor)))
    return log_privately("Broken.")


async def test_the_buttons_for_a_weapon_with_a_long_name(old):
    await old(f"/rules weapon name:{LONG} damage:1d8", ":as bob", "/character create Tess Bull 9")
    await old(":as alice", f"/character create Bran Bull 9 weapon:{LONG}", "/character equip weapon:dagger")
    await old(":as gm", "/encounter start", ":as alice", "/encounter join", ":as gm")
    await old("/encounter add Husk hp:9", ":dice d10=9,1")
    assert fits(await old("/encounter next"))
    assert fits(await old(":press Weapon"))
    assert LONG in (await old(f":press {LONG}")).public
    await old.runner.play(old.caller, "/encounter set", break_weapons)
    assert fits(bill := await old("/encounter end")) and f"Repair {LONG} (Bran)" in bill.buttons
    assert fits(await old(":as alice", "/repair"))
    assert fits(await old("/repair smith:Tess"))
    await old.answer(f":press Repair {LONG}")
    asked = await old(":press Ask Tess")
    assert fits(asked) and LONG in asked.public
    assert LONG in (await old(":as bob", ":dice d20=1", ":press Take the job")).public


async def test_the_buttons_that_choose_among_200_targets(old):
    await old("/encounter start", '/encounter add Wyrm hp:9 abilities:"breath (area): 1d2"')
    await old("/encounter add Husk count:199 hp:9 side:husks", "/encounter initiative Wyrm 99")
    await old("/encounter next")
    assert fits(await old(":press Breath"))
    assert fits(await old(":press More"))
    await old(":press All 199")
    assert (await old.who("Husk 199")).hp < 9
