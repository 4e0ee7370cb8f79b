import re
from io import BytesIO

from PIL import Image

from hauberk.client.messages import length


async def test_a_roll_shows_every_die_and_how_it_was_read(table):
    said = await table(":dice d6=2,5,5,3", "/roll 4d6k3 label:Strength")
    assert said.reply.messages[0].text.startswith("**Strength**\n🎲 4d6kh3 (~~2~~, 5, 5, 3) = **13**\n-# ")
    assert "highest" in said.public


async def test_times_and_roll_again(table):
    assert (await table(":dice d6=1,2,3,4,5,6", "/roll d6+1 times:3")).reply.total == 9
    assert (await table(":as bob", ":press Roll again")).reply.total == 18
    assert "1 to 25" in await table.refuses("/roll d6 times:26")


async def test_a_long_result_keeps_its_total_and_fits_one_message(table):
    for line in (
        "/roll 1000d1000000",
        f"/roll 999d6kh500[{'_' * 200}] {'a' * 200} times:25 label:{'*' * 100}",
    ):
        said = await table(line)
        assert length(said.reply.messages[0].text) <= 2_000
        assert f"{said.reply.total:,}" in said.public


async def test_odds_and_forecasts_come_from_a_worker_and_change_nothing(table):
    await table(
        "/rules set ruleset howley",
        "/character create Plate fighter 9 armor:full plate weapon:mace",
        "/encounter start",
        "/encounter join",
        "/encounter add Cutpurse hp:1 weapon:dagger",
    )
    before = await table.stored()

    roll = await table("/odds roll 2d6 at-least:10")
    assert roll.public == "2d6: mean 7.0, range 2 to 12\nAt least 10: 16.7%\nExact."
    assert Image.open(BytesIO(roll.file.data)).format == "PNG"

    attack = await table("/odds attack Plate attacker:Cutpurse")
    assert (
        "Hit 70% · miss 30%\nOf all attacks, misses included: 40% bypass armor\n"
        "Expected loss: 1.0 hit points, 0.75 armor points" in attack.text
    )
    assert "fist: hit 70%, loss 0.6" in attack.text

    forecast = await table("/encounter forecast fights:300")
    assert "Forecast from 300 fights" in forecast.text
    assert forecast.text.startswith("Easy\nThe party wins 9")
    assert re.search(r"from [12]?\d\d fights", (await table("/encounter forecast")).text), "it is lopsided"
    assert Image.open(BytesIO(forecast.file.data)).format == "PNG"

    assert not attack.public + forecast.public
    assert await table.stored() == before
    await table("/encounter remove Cutpurse")
    assert "two sides" in await table.refuses("/encounter forecast")


async def test_an_onlooker_gets_the_odds_for_their_own_character(party):
    await party("/encounter start", ":as alice")
    assert "Bran attacking Tess" in (await party("/odds attack Tess")).text
