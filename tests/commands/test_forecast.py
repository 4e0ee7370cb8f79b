"""/encounter forecast: its word, its time, sizing a fight and forecasting a room."""

import re

import pytest

from hauberk.cogs import forecast
from hauberk_rules.analysis import forecast as batches
from hauberk_rules.dice import seeded_dice
from tests.play.world import NoProcesses


@pytest.fixture
async def even(table):
    table.runner.workers = NoProcesses()
    await table("/encounter start", "/encounter add Orc hp:5 side:party", "/encounter add Orc hp:5")
    return table


async def test_the_same_dice_give_the_same_forecast_however_short_the_batches(even, monkeypatch):
    texts = []
    for seconds in (60, 0):
        monkeypatch.setattr(batches, "_BATCH_SECONDS", seconds)
        even.dice.fallback = seeded_dice(7)
        texts.append((await even("/encounter forecast fights:60")).text)
    assert texts[0] == texts[1] and "Forecast from 60 fights," in texts[0]


async def test_a_close_fight_is_played_until_its_margin_is_five_points_and_sharpened_to_two(even):
    said = await even("/encounter forecast")
    assert re.match(r"Deadly\nThe party wins \d\d%\. Someone is lost in \d\d% of fights\.\n", said.text)
    assert re.search(r"from 3\d\d fights, ± 5\.$", said.text)
    sharp = await even(":press Sharpen")
    assert re.search(r"from 2,\d\d\d fights, ± 2\.$", sharp.text) and not (sharp.buttons or sharp.public)


async def test_it_stops_when_its_time_is_up_and_says_so(even, monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(forecast, "SECONDS", 1e-9)
    assert "from 1 fight, all that there was time for" in (await even("/encounter forecast")).text


async def test_a_word_that_is_not_sure_says_so(even):
    assert "It could be" in (await even("/encounter forecast fights:2")).text


@pytest.fixture
async def party(table):
    table.runner.workers = NoProcesses()
    await table(
        "/rules set ruleset adnd",
        "/character create Bran fighter level:3 kit:true",
        "/character create Tess fighter level:3 kit:true",
    )
    return table


async def gather(table, *foes):
    await table("/encounter start", "/encounter join all", *(f"/encounter add {foe}" for foe in foes))


async def foes(table):
    return [one for one in (await table.fight()).roster if one.monster]


def button(said, word):
    """The line that presses it, and the number that it sets."""
    (label,) = (label for label in said.buttons if label.startswith(word))
    return f":press {label}", int(label.split()[-1])


async def test_it_counts_the_hidden_and_says_so(party):
    await gather(party, "Kobold hp:1")
    text = (await party("/encounter forecast")).text
    assert text.startswith("Easy") and "Counts" not in text
    text = (await party("/encounter add Troll count:3 hidden:true", "/encounter forecast")).text
    assert text.startswith("Deadly") and "Counts the hidden." in text


async def test_healing_potions_turn_a_fight(party):
    await gather(party, 'Leech hp:60 damage:3 abilities:"+30 hit"')
    before = (await party("/encounter forecast")).text
    await party("/character equip Bran item:30 potions of extra-healing")
    after = (await party("/encounter forecast")).text
    assert before.startswith("Deadly") and "potions" not in before
    assert after.startswith(("Easy", "Fair")) and "Counts healing potions." in after


async def test_foes_who_all_lie_helpless_leave_nothing_to_forecast(party):
    await gather(party, "Orc")
    await party("/encounter effect Orc asleep")
    assert "helpless" in await party.refuses("/encounter forecast")


@pytest.mark.parametrize("there", ["Orc", "Orc count:30", "Goblin"])
async def test_a_press_makes_the_fight_as_hard_as_it_says_and_can_be_undone(party, there):
    await gather(party, there)
    before = await foes(party)
    for word in ("Easy", "Deadly"):
        said = await party("/encounter forecast size:orcs")
        assert not said.public and await foes(party) == before
        press, number = button(said, word)
        if [one.kind for one in before].count("Orc") == number:
            continue
        await party(press)
        assert [one.kind for one in await foes(party)].count("Orc") == number
        assert (await party("/encounter forecast")).text.startswith(word)
        await party("/undo")
        assert await foes(party) == before


async def test_more_of_a_kind_are_unhurt_copies_beside_those_there(party):
    await gather(party, "Orc hp:9 thac0:17 distance:60 hidden:true")
    await party("/encounter damage Orc 3", "/encounter effect Orc blessed")
    await party("/character equip character:Orc item:500 gp, opal (50 gp)")
    press, number = button(await party("/encounter forecast size:Orc fights:20"), "Deadly")
    assert not (await party(press)).public
    first, *more = await foes(party)
    assert len(more) == number - 1 > 0
    assert {(one.hp, one.thac0, one.at, one.state.hidden, one.state.effects) for one in more} == {
        (9, 17, first.at, True, ())
    }
    assert {len(one.items) for one in more} == {len(first.items) - 2}
    assert "already" in await party.refuses(press)


async def test_more_of_a_kind_roll_their_own_hit_points(party):
    await gather(party)
    await party(":dice d8=1", "/encounter add Orc")
    await party(button(await party("/encounter forecast size:Orc fights:20"), "Deadly")[0])
    assert len({one.hp for one in await foes(party)}) > 2


async def test_players_hear_only_of_the_leavers_that_they_could_see(party):
    await gather(party, "Orc count:20", "Orc count:2 hidden:true")
    await party("/encounter next")
    press, number = button(await party("/encounter forecast size:Orc fights:20"), "Easy")
    said = await party(press)
    assert "20 leave the fight" in said.public and "Orc A" in said.text and "Orc A" not in said.public
    assert len(await foes(party)) == number


async def test_sizing_that_has_no_time_to_find_anything_says_so(party, monkeypatch):
    await gather(party, "Orc")
    monkeypatch.setattr(forecast, "SECONDS", 1e-9)
    assert "too long to size" in await party.refuses("/encounter forecast size:Orc")


async def test_a_room_is_forecast_with_no_fight_begun_and_its_ground_counts(party):
    await party("/prepared add name:Hall text:14 Kobold", "/prepared add name:Door text:14 Kobold abreast:1")
    before = await party.stored()
    hall, door = [
        (await party(f"/encounter forecast prepared:{room} fights:20")).text for room in ("hall", "door")
    ]
    assert hall.startswith("Deadly: Hall") and "Against Bran, Tess." in hall
    assert not door.startswith("Deadly")
    assert await party.stored() == before


async def test_a_rooms_forecast_is_sharpened_while_it_is_prepared(party):
    await party("/prepared add name:Hall text:1 Kobold", "/encounter forecast prepared:Hall")
    assert re.search(r"± [12]\. Against", (await party(":press Sharpen")).text)
    await party("/encounter forecast prepared:Hall", "/prepared remove Hall")
    assert "no longer prepared" in await party.refuses(":press Sharpen")


async def test_a_room_begins_at_its_distance(party):
    await party("/prepared add name:Near text:1 Zombie", "/prepared add name:Far text:1 Zombie distance:2000")
    texts = [(await party(f"/encounter forecast prepared:{room} fights:5")).text for room in ("Near", "Far")]
    near, far = (int(re.search(r"About (\d+) round", text)[1]) for text in texts)
    assert far > near + 5


async def test_a_room_is_fought_by_those_in_this_channels_fight(party):
    await party("/prepared add name:Hall text:1 Orc", "/encounter start", "/encounter join Tess")
    assert "Against Tess." in (await party("/encounter forecast prepared:Hall fights:1")).text


@pytest.mark.parametrize("text", ["2d4 Orc; 1 Kobold; 1 Orc", "Orcs (2): AC 6; HD 1; hp 4, 7; Dmg 1-8"])
async def test_a_press_resizes_a_room_and_it_then_loads(party, text):
    await party(f'/prepared add name:Hall text:"{text}"')
    before = (await party("/prepared show Hall")).text
    press, number = button(await party("/encounter forecast prepared:Hall size:Orc fights:20"), "Deadly")
    assert not (await party(press)).public
    await party("/encounter start prepared:Hall")
    assert [one.kind for one in await foes(party)] == ["Orc"] * number + ["Kobold"] * ("Kobold" in text)
    assert (await party("/undo", "/undo", "/prepared show Hall")).text == before


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("size:Orc", "no encounter"),
        ("prepared:Roads", "wandering table"),
        ("prepared:Hall size:Orx", "no monster “Orx”"),
        ("prepared:Mixed size:Orc", "more than one sort"),
    ],
)
async def test_what_cannot_be_forecast(party, tmp_path, options, why):
    (mixed := tmp_path / "mixed.txt").write_text("Orc: AC 6; HD 1; Dmg 1-8\nOrc: AC 2; HD 3; Dmg 1-8")
    await party(
        "/prepared add name:Hall text:2 Orc",
        "/prepared add name:Roads text:2 Orc; 1 Ogre random:true",
        f"/prepared add name:Mixed file:{mixed}",
    )
    assert why in await party.refuses(f"/encounter forecast {options}")
