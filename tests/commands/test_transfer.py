"""Importing and exporting, through the commands."""

import pytest
from msgspec.structs import replace

from hauberk.commands.cog import Upload
from hauberk.dispatch import registry
from hauberk_rules.model.combatant import Downtime, SpellSlot
from tests.session import Said


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (path := tmp_path / "party.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return f'file:"{path}"'

    return save


async def test_a_server_round_trips_after_a_fight(table, saved):
    await table(
        "/rules weapon name:bolas damage:1d3+1",
        ":as alice",
        "/character create name:Bran class:Bull hp:20 ep:2 armor:leather weapon:bolas",
        "/character equip weapon:club",
        ":as gm",
        "/encounter start",
        "/encounter join character:Bran",
        "/encounter area targets:Bran damage:9 save:none",
        "/encounter set who:Bran fumbles:3",
        "/rules weapon name:bolas remove:true",
    )
    files = [(await table(f"/character export everyone:true format:{it}")).file for it in ("json", "csv")]
    assert "in a fight" in await table.refuses(f"/character import {saved(files[0].data)} replace:true")
    await table("/encounter end")
    bran = await table.who("Bran")
    assert bran.hp < 20

    await table(f"/character import {saved(files[0].data)} replace:true")
    assert await table.who("Bran") == bran  # the same as it was, so not even marked as imported
    for file in files:
        await table("/character delete character:Bran", f"/character import {saved(file.data)}")
        assert replace(await table.who("Bran"), id=bran.id, downtime=Downtime()) == bran
    assert "imported: party.csv" in (await table("/encounter start", "/encounter join character:Bran")).public


async def test_who_owns_and_who_may_overwrite(table, saved):
    await table(":as alice")
    said = await table("/character import " + saved("name,class,hp,Eyes\nBran,Bull,9,grey"))
    assert "Columns ignored: Eyes" in said.text
    bran, export = await table.who("Bran"), (await table("/character export")).file.data
    assert bran.owner == "@alice"

    stronger = saved("name,class,hp\nAda,Terry,4\nbran,Bull,30")
    assert "replace:True" in await table.refuses(f"/character import {stronger}")
    await table(":as bob")
    assert "another player's" in await table.refuses(f"/character import {stronger} replace:true")
    assert "server GM" in await table.refuses("/character export everyone:true")
    await table(":as gm", f"/character import {stronger} replace:true")
    new = await table.who("bran")
    assert (new.id, new.owner, new.max_hp) == (bran.id, "@alice", 30)
    await table("/undo")
    assert (await table.who("Bran"), await table.who("Ada")) == (bran, None)

    await table(":as bob", f"/character import {saved(export.replace(b'Bran', b'Copy'))}")
    assert (await table.who("Copy")).owner == "@bob"
    stranger = export.replace(b"Bran", b"Far").replace(b"@alice", b"412345678901234567")
    await table(":as gm", f"/character import {saved(stranger)}")
    assert (await table.who("Far")).owner == "@gm"

    crowd = "name,class,hp\n" + "".join(f"Extra {number},Bull,5\n" for number in range(50))
    assert "at most 50" in await table.refuses(f"/character import {saved(crowd)}")


async def test_the_bestiary_is_imported_in_secret_and_whole(table, saved):
    template = saved((await table("/bestiary export template:true")).file.data)
    said = await table(f"/bestiary import {template}")
    assert not said.public
    assert not said.reply.to_log.public
    assert "replace:True" in await table.refuses(f"/bestiary import {template}")
    kept, export = (await table.stored()).by_kind["monster"], await table("/bestiary export")
    assert not export.public
    await table("/undo")
    assert not (await table.stored()).by_kind["monster"]
    await table(f"/bestiary import {saved(export.file.data)}")
    assert (await table.stored()).by_kind["monster"] == kept
    await table("/encounter start", "/encounter add name:Fen Howler")
    assert (await table.who("Fen Howler")).hp == 21

    faulty = saved("name,ep\nSound,5\n" + "".join(f"Grue {number},x\n" for number in range(60)))
    assert "60 things to fix" in await table.refuses(f"/bestiary import {faulty}")
    assert b"Row 62, ep" in Said(await table.answer(f"/bestiary import {faulty}")).file.data

    doubtful = saved("name,ac,dmg,hd\n" + "".join(f"Imp {most},5,1,2-{most}\n" for most in range(3, 15)))
    said = Said(await table.answer(f"/bestiary import {doubtful}"))
    assert "Imp 3: HD “2-3”: read as 2" in said.text
    assert "Imp 14: HD “2-14”" in said.file.data.decode()

    await table(":as alice")
    for line in (f"/bestiary import {faulty}", "/bestiary export"):
        assert "server GM" in await table.refuses(line)


async def test_a_large_file_is_refused_before_it_is_fetched(table):
    upload = Upload("party.csv", 5 * 2**20 + 1, read=None)
    reply = await registry.run(
        table.runner, table.caller, registry.COMMANDS["character import"], {"file": upload}
    )
    assert "at most 5 MB" in Said(reply).text


async def test_an_export_from_a_fight_holds_only_what_would_outlast_it(table, saved):
    await table(
        "/character create name:Ilse class:fighter/mage level:4/3 hp:20 weapon:mace offhand:dagger "
        "ruleset:adnd",
        "/encounter start ruleset:adnd",
        "/encounter join character:Ilse",
        "/encounter add name:Orc",
        "/stance who:Ilse mode:two-weapons",
        "/cast who:Ilse spell:blur",
        "/encounter effect targets:Ilse name:cursed hit:-1 rounds:9 lasting:true",
    )
    while (await table.stored()).by_kind["encounter"][table.caller.channel].round < 3:
        await table("/encounter next")
    export = (await table("/character export")).file.data
    await table("/encounter end")
    ilse = await table.who("Ilse")
    assert (ilse.used, ilse.state.stance) == ((SpellSlot("wizard", 2),), "two-weapons")
    assert [(effect.name, effect.until) for effect in ilse.state.effects] == [("cursed", 7)]
    await table(f"/character import {saved(export)} replace:true")
    assert await table.who("Ilse") == ilse

    await table("/character import replace:true " + saved("name,class,hp,ruleset,wis\nIlse,mage,20,adnd,18"))
    told = (await table("/encounter start ruleset:adnd", "/encounter join character:Ilse")).public
    for change in "level 4/3 → 1", "wis 10 → 18", "used wizard 2 → none", "effects cursed → none":
        assert change in told


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_an_export_keeps_what_was_suggested(table, saved, format_):
    await table("/bestiary add text:Fen Adder: AC 6; HD 1; Dmg 1-2; SA poison")
    before = (await table.stored()).by_kind["monster"]
    assert all(entry.suggestions for entry in before.values())
    export = (await table(f"/bestiary export format:{format_}")).file.data
    await table("/bestiary remove Fen Adder", f"/bestiary import {saved(export)}")
    assert (await table.stored()).by_kind["monster"] == before
