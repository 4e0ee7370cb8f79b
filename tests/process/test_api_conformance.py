"""What the bot sends keeps to Discord's published description of its API, and to the limits it leaves out."""

import json
import os
from pathlib import Path

import pytest
import pytest_asyncio
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.standin import until
from tests.standin.rest import ROUTES

OPENAPI = os.environ.get("DISCORD_OPENAPI")

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def requests(bot):
    """All that is sent during a fight as large as they come."""
    guild = bot.standin.guild()
    gm, alice = guild.member("gm", manager=True), guild.member("@everyone")
    await alice.slash("character create", name="Bran", class_="Bull", hp=12, weapon="long sword")
    await gm.slash("character edit", character="Bran", abilities="zap (area): 1")
    imported = await alice.upload("character import", "party.csv", b"name,class,hp\nWren,Miner,6\n")
    assert "Wren" in imported.text
    started = await gm.slash("encounter start")
    await until(lambda: gm.channel.board)
    await alice.press(await alice.press(started, "Join"), "Bran")
    await gm.press(await gm.press(started, "Join"), "Create")  # which opens a form with a list in it
    await gm.submit(
        await gm.slash("encounter paste", side="s" * 60, hidden=False), "Orc: AC 6; HD 1; Dmg 1-8"
    )
    await gm.slash("encounter add", name="🐀" * 25 + "w" * 30, count="198", hd="1")
    await gm.autocomplete("attack", "target", "")
    await gm.slash("encounter effect", targets="foes", name="asleep", skip=True)
    await gm.slash("encounter initiative", who="Bran", total=50)
    turn = await gm.slash("encounter next")  # which pings Alice
    await until(lambda: (board := gm.channel.board) and "round 1" in board.text.lower())
    targets = await alice.press(await alice.press(turn, "Cast"), "Zap")
    await alice.choose(await alice.press(targets, "More"), "All 🐀", "Orc")
    await until(lambda: targets.id not in gm.channel.messages)
    await gm.slash("encounter status")
    await gm.slash("encounter area", targets="all", damage="2d6")
    await gm.slash("odds roll", dice="3d6")
    await gm.slash("data export", scope="server")
    await gm.slash("encounter end")
    await until(lambda: gm.channel.board is None)
    return bot.standin.requests


@pytest.mark.skipif(not OPENAPI, reason="DISCORD_OPENAPI does not name Discord's OpenAPI file")
async def test_every_request_fits_the_openapi_description(requests):
    api = json.loads(Path(OPENAPI).read_bytes())  # noqa: ASYNC240
    for request in requests:
        operation = api["paths"][request.route][request.method.lower()]
        if request.body is not None:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            validator = Draft202012Validator(schema | {"components": api["components"]})
            error = best_match(validator.iter_errors(_with_ids_as_text(request.body)))
            assert not error, f"{request.route} {error.json_path}: {error.message}"


async def test_the_fight_uses_every_route_and_none_is_refused(requests):
    after_a_restart = {("GET", "/channels/{channel_id}")}
    assert {(each.method, each.route) for each in requests} | after_a_restart == {
        route[:2] for route in ROUTES
    }
    assert {each.status for each in requests} == {200, 204}


async def test_no_command_is_over_8000_characters(requests):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, part.get("options", []) + part.get("choices", [])))

    (sync,) = (each for each in requests if each.path.endswith("/commands"))
    assert max(map(size, sync.body)) <= 8_000


async def test_every_message_fits_and_says_whom_it_may_ping(requests):
    bodies = [each.body.get("data", each.body) for each in requests if isinstance(each.body, dict)]
    messages = [body for body in bodies if body.get("content") or body.get("embeds")]
    assert any(message["allowed_mentions"].get("users") for message in messages)
    for message in messages:
        assert message["allowed_mentions"]["parse"] == []
        assert len((message.get("content") or "").encode("utf-16-le")) // 2 <= 2_000


def _with_ids_as_text(body):
    """discord.py sends uploads' and pinged users' ids as numbers, where the description asks for text."""
    if not isinstance(body, dict):
        return body
    fixed = {key: _with_ids_as_text(value) for key, value in body.items()}
    if "attachments" in body:
        fixed["attachments"] = [each | {"id": str(each["id"])} for each in body["attachments"]]
    if "users" in body:
        fixed["users"] = list(map(str, body["users"]))
    return fixed
