"""What a member who runs a fight, drops in or erases themself cannot do to everyone else."""

import pytest

from hauberk.cogs.encounter_characters import IDLE_SECONDS
from tests.storage.rows import rows


@pytest.fixture
async def hosted(party):
    """Mallory, an ordinary member and the caller, runs a fight that Bran has joined."""
    await party(":as mallory", "/encounter start", ":as alice", "/encounter join", ":as mallory")
    return party


@pytest.mark.parametrize(
    "line",
    [
        "/character edit character:Bran name:Fool",
        "/encounter set Bran abilities:undead",
        "/character equip character:Bran armor:none",
        "/character unequip item:armor character:Bran",
        "/character drop item:long sword character:Bran",
        "/character give item:long sword to:Orc from:Bran",
    ],
)
async def test_running_a_fight_gives_no_say_over_anothers_sheet(hosted, line):
    await hosted("/encounter add Orc")
    assert "another player's character" in await hosted.refuses(line)
    await hosted(":as gm", "/encounter gm", line)


async def test_running_a_fight_shows_nobodys_secret_rolls(hosted):
    for member in ("gm", "alice"):
        await hosted(f":as {member}", "/roll d20 label:omen secret:true")
    assert "omen" not in (await hosted(":as mallory", "/log")).text


async def test_only_a_gm_of_the_campaign_is_shown_where_its_fights_are(hosted):
    await hosted(":in cellar", "/encounter start name:Ambush", ":in table")
    assert "Ambush" not in (await hosted(":as alice", "/campaign show")).text
    assert "Ambush" in (await hosted(":as gm", "/campaign show")).text


async def test_an_undone_bestiary_entry_is_not_told_to_a_co_gm(hosted):
    await hosted("/encounter gm gm", ":as gm", "/bestiary add Wyrm: AC 0; HD 9; Dmg 3-18", "/undo")
    assert "Wyrm" not in (await hosted(":as mallory", "/log")).text


@pytest.mark.parametrize("line", ["/encounter end", "/encounter gm", "/encounter join Tess"])
async def test_what_a_server_gm_did_is_not_a_members_to_undo(hosted, line):
    await hosted("/encounter gm gm", ":as gm", line, ":as mallory")
    await hosted.refuses("/undo")
    await hosted(":as gm", "/undo")


async def test_a_co_gm_is_removed_but_does_not_remove_the_first(hosted):
    await hosted("/encounter gm carol", ":as carol")
    await hosted.refuses("/encounter gm mallory remove:true")
    await hosted(":as mallory", "/encounter gm carol remove:true")
    assert "needs a GM" in await hosted.refuses("/encounter gm remove:true")
    await hosted(":as carol")
    await hosted.refuses("/encounter damage Bran 1")


async def test_undo_passes_over_what_others_did_outside_the_fight(hosted):
    await hosted("/encounter damage Bran 9", ":as newcomer", "/character create Pip Bull 5")
    await hosted(":as gm", "/rules set pvp on", ":as mallory", "/undo")
    assert (await hosted.who("Bran")).hp == 20 and await hosted.who("Pip")


async def test_a_players_undo_is_as_if_the_unseen_had_not_happened(fight):
    await fight(":as carol", "/character create Pip Bull 5", ":as gm", "/encounter add Wolf hidden:true")
    assert "Pip" in (await fight(":as carol", "/undo")).public
    assert await fight.who("Wolf")


async def test_erasing_oneself_leaves_the_trail_unsigned_and_undoable(hosted, database_url):
    await hosted("/encounter gm carol", "/undo", "/encounter gm bob", "/encounter gm bob remove:true")
    await hosted("/encounter damage Bran 99", "/roll d6 label:mine")
    await hosted(":as carol", "/data delete confirm:true", ":as mallory")
    assert "/encounter gm" in (await hosted("/data delete confirm:true")).public
    left = str(await rows(database_url))
    assert not any(word in left for word in ("mallory", "carol", "mine"))
    told = (await hosted(":as gm", "/log")).text
    assert "someone · /encounter damage" in told and "Undid someone's" in told
    await hosted("/undo")
    assert (await hosted.who("Bran")).hp == 20
    await hosted(*["/undo"] * 4)
    assert not (await hosted.stored()).by_kind["encounter"]


async def test_a_gms_changes_between_fights_outlast_their_erasure_even_if_undone(party):
    await party("/character edit Bran hp:1", "/undo", "/data delete confirm:true")
    assert "hp 20 → 1" in (await party("/log")).text


async def test_a_newcomers_erasure_leaves_the_history_alone(fight):
    await fight("/encounter damage Raider 60", ":as newcomer", "/character create Pip Bull 5")
    assert not (await fight("/data delete confirm:true")).public
    await fight(":as gm", "/undo")
    assert (await fight.who("Raider")).hp == 777


async def test_an_erasure_on_ones_own_turn_calls_the_next_and_earlier_turns_can_be_undone(fight):
    await fight("/encounter next", ":as bob")
    said = await fight("/data delete confirm:true")
    assert "Tess leaves the fight" in said.public and "Raider's turn" in said.public
    assert said.pings == ["@gm"]
    await fight(":as gm", "/undo")
    assert await fight.turn() == (1, "Bran")


async def test_a_round_that_an_erasure_sets_off_is_told_in_its_own_channel(fight):
    await fight(
        "/encounter initiative Tess -20", "/encounter next", "/encounter next", ":as bob", ":in lobby"
    )
    ((channel, message),) = (await fight("/data delete confirm:true")).reply.elsewhere
    assert channel == "table" and "Round 2" in message.text and message.buttons
    assert "Round 2" in (await fight(":in table", "/log count:1")).text


async def test_erasing_oneself_does_not_lift_a_removal(fight, database_url):
    await fight("/encounter remove Tess", ":as bob", "/data delete confirm:true")
    assert "bob" not in str(await rows(database_url))
    await fight("/character create Pip Bull 5")
    assert "removed" in await fight.refuses("/encounter join")
    await fight(":as gm", "/encounter join Pip")


@pytest.mark.parametrize(
    "line",
    [
        "/rest",
        "/downtime 1",
        "/character delete",
        "/character edit level:2",
        "/repair torso",
        "/heal Bran 1",
        "/encounter join",
    ],
)
async def test_whatever_says_that_a_character_is_in_another_fight_names_the_channel(fight, line):
    await fight(":in lobby", *["/encounter start"] * ("join" in line), ":as alice")
    assert "#table" in await fight.refuses(line)
    assert "#table" in (await fight("/character list")).text


async def test_an_owner_takes_a_character_out_of_a_gathering_fight_from_anywhere(hosted):
    await hosted(":as bob", ":in lobby")
    await hosted.refuses("/encounter remove Bran")
    said = await hosted(":as alice", "/encounter remove Bran")
    assert [channel for channel, _ in said.reply.elsewhere] == ["table"]
    await hosted("/rest", ":in table", "/encounter join")


async def test_or_out_of_one_that_has_been_idle_for_a_day(fight):
    began = fight.runner.clock()
    fight.runner.clock = lambda: began + IDLE_SECONDS - 60
    await fight(":as bob", "/roll d6", ":as alice")
    assert "idle for a day" in await fight.refuses("/encounter remove Bran")
    fight.runner.clock = lambda: began + IDLE_SECONDS + 1
    assert "Tess's turn" in (await fight("/encounter remove Bran")).public
