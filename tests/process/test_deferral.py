"""Slow commands are deferred in private, and only what is public then comes out."""

import re

import pytest

from tests.process.play import ALWAYS_DEFERS
from tests.standin import until

PROGRAM = ALWAYS_DEFERS

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_public_result_is_posted_and_the_placeholder_removed(gm):
    answer = await (rolled := gm.slash("roll", dice="d1+41"))
    assert rolled.deferred and not answer.private and "**42**" in answer.text
    await until(lambda: list(gm.channel.messages.values()) == [answer])


@pytest.mark.parametrize("options", [{"dice": "d20", "secret": True}, {"dice": "nonsense"}])
async def test_a_secret_or_a_refusal_stays_private(gm, options):
    answer = await (rolled := gm.slash("roll", **options))
    assert rolled.deferred and answer.private and answer.text
    assert not gm.channel.public


@pytest.mark.parametrize("refusal", [(401, 50027), (404, 10015)])
async def test_once_the_token_expires_only_the_public_part_is_said(shared, gm, refusal):
    await gm.slash("encounter start")
    for asked in (gm.slash("encounter add", name="Troll", hp="4242"), gm.slash("roll", dice="d1+76")):
        for method in ("POST", "PATCH"):
            shared.fail(method, f"webhooks/.*/{asked.token}", *refusal)
        await asked.send()
    await until(lambda: "joins the fight" in gm.channel.public and "**77**" in gm.channel.public)
    assert "4242" not in gm.channel.public


async def test_a_command_that_stores_nothing_shows_once_if_delivered_again(shared, bot, gm):
    answer = await (odds := gm.slash("odds roll", dice="3d6"))
    await until(lambda: shared.sent("DELETE", odds.token))
    await gm.slash("help")
    await odds.send()
    await until(lambda: len(shared.sent("POST", f"{odds.token}/callback")) == 2)

    async def worked_out_again():
        return "still running" not in (await gm.slash("odds roll", dice="2d4")).text

    await until(worked_out_again)
    assert gm.channel.public.count(answer.text) == 1


async def test_a_long_forecast_shows_its_progress_to_the_gm_alone(gm):
    await gm.slash("encounter start")
    for side in ("party", "foes"):
        await gm.slash("encounter add", name="Orc", count="5", side=side)
    for fights in (500, 5_000, 50_000):  # until one is long on this machine
        answer = await (asked := gm.slash("encounter forecast", fights=fights))
        assert answer.private and "Forecast from" in answer.text
        if asked.meanwhile:
            break
    assert re.fullmatch(r"⏳ Played [\d,]+ fights?\n-# So far: \w+, party .* ± .*", asked.meanwhile[0])
    assert "Played" not in gm.channel.public


async def test_a_box_cannot_open_after_a_deferral_and_says_so(gm):
    await gm.slash("encounter start")
    answer = await gm.slash("encounter paste")
    assert answer.private and "Try again" in answer.text
