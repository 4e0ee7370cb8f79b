"""What the beaten leave, a room's treasure, and taking and sharing them."""

import asyncio
import json
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from hauberk.client.upkeep import abandon_channel
from hauberk.storage.schema import metadata
from hauberk_rules import limits
from hauberk_rules.model.items import Piece, Weapon, tally
from tests.session import ScriptedSession

PARTY = (
    "/rules set rule:ruleset value:howley",
    ":as alice",
    "/character create name:Bran class:fighter hp:30",
    ":as bob",
    "/character create name:Tess class:thief hp:9",
    "/character create name:Odo class:hireling hp:5",
    ":as carol",
    "/character create name:Late class:mage hp:4",
    ":as gm",
    "/encounter start",
    "/encounter join character:Bran, Tess, Odo",
    "/encounter add name:Guard count:2 hp:9 weapon:long sword armor:chainmail",
    "/encounter set who:Guard 1 item:body points:60",
    "/encounter damage targets:Guards amount:99",
)


@pytest.fixture
async def won(table):
    """Two guards lie dead, one in battered mail. The fight has yet to be ended."""
    await table(*PARTY)
    return table


async def pile(table, channel="table"):
    found = (await table.stored()).by_kind["loot"].get(channel)
    return tally(found.items) if found else {}


async def carried(table, name):
    return tally((await table.who(name)).items)


async def test_only_the_beaten_foes_leave_their_gear(won):
    await won(
        "/encounter add name:Runner hp:5 weapon:spear",
        "/encounter set who:Runner status:fled",
        "/encounter add name:Coward hp:5 weapon:club",
        "/encounter set who:Coward status:surrendered",
        "/encounter add name:Victor hp:5 weapon:mace",
        "/encounter add name:Bear hp:5 ac:5",
        "/encounter add name:Friend hp:5 weapon:pick side:party",
        "/encounter add name:Lurker hp:5 weapon:flail hidden:true",
        "/encounter damage targets:Bear, Friend, Lurker amount:99",
        "/encounter end",
    )
    assert await pile(won) == {"long sword": 2, "club": 1, "chainmail": 2}


async def test_a_corpse_that_was_cleared_away_is_looted_and_one_who_fled_is_not(won):
    await won("/encounter add name:Runner hp:5 weapon:spear", "/encounter set who:Runner status:fled")
    await won("/encounter remove who:Guard 1", "/encounter remove who:Runner", "/encounter end")
    assert await pile(won) == {"long sword": 2, "chainmail": 2}


async def test_what_a_foe_threw_is_found(won):
    await won(
        "/encounter add name:Hurler hp:5 weapon:spear", "/attack Bran attacker:Hurler thrown:true roll:2"
    )
    assert not (await won.who("Hurler")).weapons
    await won("/encounter damage targets:Hurler amount:99", "/encounter end")
    assert (await pile(won))["spear"] == 1


async def test_foes_who_all_lie_asleep_are_looted(won):
    await won("/encounter add name:Dozer hp:5 weapon:flail", "/encounter effect targets:Dozer name:asleep")
    await won("/encounter end")
    assert (await pile(won))["flail"] == 1


async def test_the_soundest_goes_first_and_each_keeps_its_wear(won):
    await won("/encounter end", ":as alice", "/loot take item:chainmail", ":as bob")
    assert "chainmail (60/140 points)" in (await won("/loot show")).text
    await won("/loot take item:chainmail character:Tess")
    assert [(await won.who(name)).armor[0].points for name in ("Bran", "Tess")] == [140, 60]


async def test_four_presses_end_the_fight_share_the_coin_and_take_a_sword(won):
    await won("/encounter next", "/character equip character:Guard 1 item:101 gp, 9 sp")
    await won(":press End fight", ":as alice", ":press Loot")
    assert "Bran, Tess: 40 gp, 3 sp each" in (await won(":press Share coin")).public
    assert (await won(":press long sword")).public == "Bran takes long sword"
    assert await carried(won, "Bran") == {"long sword": 1, "gp": 40, "sp": 3}
    assert await carried(won, "Odo") == {"gp": 20, "sp": 1}
    assert await pile(won) == {"long sword": 1, "chainmail": 2, "gp": 1, "sp": 2}


async def test_the_menu_takes_one_thing_but_all_the_arrows_and_nothing_once_any_is_gone(won):
    await won("/encounter end", "/loot add items:3 potions of healing, 20 arrows, ruby", ":as alice")
    await won("/loot show", ":press potion, 20 arrows")
    assert await carried(won, "Bran") == {"potion of healing": 1, "arrow": 20}
    await won(":as gm", "/loot take item:ruby character:Odo", ":as alice")
    assert "is gone" in await won.refuses(":press potion, ruby")


async def test_the_gm_chooses_for_whom(won):
    await won("/encounter end", ":press Loot", ":press Take for Odo", ":press long sword")
    assert await carried(won, "Odo") == {"long sword": 1}


async def test_a_suit_of_many_pieces_is_taken_whole(party):
    await party("/encounter start", "/encounter join character:all", "/encounter add name:Orc count:2")
    await party("/encounter damage targets:Orcs amount:99", "/encounter end")
    await party("/loot take item:leather character:Tess")
    assert len({piece.place for piece in (await party.who("Tess")).armor}) == 6
    assert (await pile(party))["leather head"] == 1


async def test_ordinary_gear_is_gone_when_the_next_fight_starts(won):
    await won(
        "/encounter end", "/loot add items:5 gp, dagger +1, silver dagger, 9 arrows, garnet (50 gp), key"
    )
    before = await pile(won)
    assert "Left behind: 2 long swords" in (await won("/encounter start")).public
    assert await pile(won) == {"gp": 5, "dagger +1": 1, "silver dagger": 1, "garnet": 1, "key": 1}
    await won("/undo")
    assert await pile(won) == before


async def test_loot_is_for_those_who_fought_and_not_during_the_next_fight(won):
    await won("/encounter end", "/loot add items:10 gp, ruby", ":as carol")
    assert "last fight" in await won.refuses("/loot take item:ruby")
    assert "last fight" in await won.refuses("/loot share")
    assert not (await won("/loot show")).reply.messages[0].choices
    await won(":as gm", "/loot share characters:Late", "/encounter start", "/encounter join character:Bran")
    assert await carried(won, "Late") == {"gp": 10}
    await won(":as alice")
    assert "only the GM" in await won.refuses("/loot take item:ruby")


async def test_armor_of_another_ruleset_stays_in_the_pile(won):
    await won("/encounter end", "/character create name:Ox class:Bull hp:9 ruleset:hiveworld")
    assert "not HiveWorld armor" in await won.refuses("/loot take item:chainmail character:Ox")


async def test_a_player_undoes_their_own_taking_unless_the_pile_has_changed(won):
    await won("/encounter end", ":as alice", "/loot take item:chainmail", "/undo")
    assert (await pile(won))["chainmail"] == 2
    await won("/loot take item:chainmail", ":as bob", "/loot take item:long sword", ":as alice")
    assert "The loot has changed" in await won.refuses("/undo")


@pytest.mark.parametrize(
    "how",
    [
        "text:2 Orc; Treasure: 2d6 gp, moonstone (50 gp)",
        "text:2 Orc treasure:2d6 gp, moonstone (50 gp)",
        'text:"Imp: AC 6; HD 1; Dmg 1-4; Treasure: 2d6 gp" treasure:moonstone (50 gp)',
    ],
)
async def test_a_rooms_treasure_is_secret_until_the_gm_adds_it_once(party, how):
    await party(f"/prepared add name:Crypt {how}", "/encounter start prepared:Crypt")
    ended = await party("/encounter join character:all", "/encounter end")
    assert "treasure of Crypt" in ended.text and "Crypt" not in ended.public
    assert (await party(":as alice", ":press Loot")).text == "There is no loot here."
    await party(":as gm", ":press Loot", ":dice d6=3,4", ":press Add treasure")
    assert await pile(party) == {"gp": 7, "moonstone": 1}
    assert "added already" in await party.refuses(":press Add treasure")


async def test_the_gm_is_told_of_a_treasure_that_waits_no_longer(party):
    for room in range(limits.TREASURES + 1):
        await party(f"/prepared add name:Room {room} text:1 Orc treasure:{room + 701} gp")
        ended = await party(f"/encounter start prepared:Room {room}", "/encounter end")
    assert "Room 0 waits no longer: 701 gp" in ended.text and "701" not in ended.public


@pytest.mark.parametrize("printed", ["D", "L, M; C in lair", "Qx5", "Nil", "Type B", "1d8 sp (50%)"])
async def test_a_stat_blocks_treasure_type_is_no_treasure(table, printed):
    await table(f'/prepared add name:Den text:"Imp: AC 6; HD 1; Dmg 1-4; Treasure: {printed}"')
    assert (await table.stored()).by_kind["prepared"]["den"].treasure == ""


async def test_treasure_that_cannot_be_read_is_refused_when_it_is_prepared(table):
    assert "whole number" in await table.refuses("/prepared add name:Den text:2 Orc treasure:1.5 gp")


async def test_the_limits_refuse_the_gm_but_never_the_end_of_a_fight(won, monkeypatch):
    monkeypatch.setattr(limits, "LOOT", 3)
    await won("/loot add items:999,999,999 gp")
    assert "at most 999,999,999 gp" in await won.refuses("/loot add items:1 gp")
    assert "at most 3 items" in await won.refuses("/loot add items:key, ruby, map")
    assert "2 are left out" in (await won("/encounter end")).public
    assert await pile(won) == {"gp": 999_999_999, "long sword": 1, "chainmail": 1}
    assert "/140" not in (await won("/loot show")).text


async def test_a_pile_in_which_nothing_waits_makes_way_first(table, monkeypatch):
    monkeypatch.setattr(limits, "PILES", 2)
    await table("/loot add items:ruby", ":in hall", "/loot add items:club", ":in cave", "/loot add items:map")
    assert set((await table.stored()).by_kind["loot"]) == {"table", "cave"}
    assert "is gone" in (await table(":in pit", "/loot add items:key")).public


async def test_a_deleted_channel_takes_its_loot_and_that_of_its_threads(table):
    for channel in ("hall", "hall/attic", "table"):
        await table(f":in {channel}", "/loot add items:ruby")
    await abandon_channel(table.runner, "local", "hall")
    assert set((await table.stored()).by_kind["loot"]) == {"table"}


async def test_loot_is_in_the_servers_data_and_is_erased_with_it(won):
    exported = await won("/encounter end", "/data export scope:server")
    assert len(json.loads(exported.file.data)["records"]["loot"]["table"]["items"]) == 4
    await won(":as alice", "/data delete confirm:true", ":as gm", "/loot add items:30 gp", "/loot share")
    assert await carried(won, "Tess") == {"gp": 20}
    await won("/data delete scope:server confirm:true")
    assert await pile(won) == {}


# Nothing is made or lost by moving it

OWNERS = {"Bran": "alice", "Tess": "bob", "Odo": "bob"}
HOARD = (
    "1,003 gp, 7 sp, 5 potions of healing, 3 garnets (50 gp each), 2 garnets (10 gp each), 20 arrows, "
    "3 hand axes, wand of fire (7 charges), wand of fire (9 charges), ring of protection +1"
)
WORDS = st.sampled_from(
    [
        "gp",
        "30 gp",
        "1 sp",
        "2 potions of healing",
        "potion of healing",
        "garnet",
        "4 garnets",
        "7 arrows",
        "arrows",
        "1 hand axe",
        "hand axe",
        "wand of fire",
        "ring",
        "chainmail",
        "long sword",
        "2 long swords",
        "1 gp, 1 arrow",
        "5,000 gp",
    ]
)
NAMES = st.sampled_from(list(OWNERS))
MOVES = st.one_of(
    st.builds(lambda who, item: (OWNERS[who], f"/loot take item:{item} character:{who}"), NAMES, WORDS),
    st.builds(
        lambda who, to, item: (OWNERS[who], f"/character give item:{item} from:{who} to:{to}"),
        NAMES,
        NAMES,
        WORDS,
    ),
    st.tuples(st.sampled_from(["alice", "bob", "gm"]), st.sampled_from(["/loot share", "/undo"])),
    st.tuples(st.just("gm"), st.sampled_from(["json", "csv"])),
)


async def everything(table):
    """Each thing with its wear, charges and worth, whoever has it."""
    state, found = await table.stored(), Counter()
    for holder in (*state.by_kind["combatant"].values(), *state.by_kind["loot"].values()):
        for item in holder.items:
            if isinstance(item, Weapon):
                found[item.model, item.fumbles, item.hit, item.broken] += item.quantity
            else:
                found[item.stowed() if isinstance(item, Piece) else item.times(1)] += item.quantity
    return +found


@settings(
    phases=[Phase.generate],  # shrinking would replay the fight hundreds of times
    max_examples=10,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(rounds=st.lists(st.tuples(MOVES, MOVES), min_size=6, max_size=12))
async def test_things_and_coin_are_conserved_while_two_members_move_them_at_once(store, tmp_path, rounds):
    """The two have runners of their own, as in two processes, so only the database stands between them."""
    await store.execute(*(table.delete() for table in metadata.sorted_tables))
    first, second = ScriptedSession(store), ScriptedSession(store)
    await first(*PARTY, "/encounter end", f"/loot add items:{HOARD}")
    await first("/loot take item:300 gp, 2 potions of healing, 9 arrows, 1 hand axe character:Bran")
    # Undone, the lines above would rightly unmake the hoard.
    await store.execute(metadata.tables["log"].update().values(changes=None))
    expected = await everything(first)

    async def move(table, member, line):
        await table(f":as {member}")
        if not line.startswith("/"):
            file = (await table(f"/character export everyone:true format:{line}")).file
            (tmp_path / file.name).write_bytes(file.data)
            await table(f"/character import file:{tmp_path / file.name} replace:true")
        elif not (reply := await table.answer(line)).ok:
            assert "went wrong" not in reply.messages[0].text

    for one, other in rounds:
        moves = move(first, *one), move(second, *other)
        if one[1][0] == other[1][0] == "/":
            await asyncio.gather(*moves)
        else:  # an import puts back the sheets as they were exported
            for each in moves:
                await each
        assert await everything(first) == expected, (one, other)


async def test_of_two_who_reach_for_one_thing_at_once_one_gets_it(won, store):
    await won("/encounter end", "/loot add items:ruby", ":as alice")
    other = ScriptedSession(store)
    await other(":as bob", "/loot show")
    replies = await asyncio.gather(*(table.answer("/loot take item:ruby") for table in (won, other)))
    assert sorted(reply.ok for reply in replies) == [False, True]
    assert sum([(await carried(won, name)).get("ruby", 0) for name in OWNERS]) == 1


async def test_an_export_holds_what_was_just_taken_through_another_process(won, store):
    await won("/encounter end", "/loot add items:ruby")
    await ScriptedSession(store)("/loot take item:ruby character:Bran")
    assert b"ruby" in (await won("/character export character:Bran")).file.data
