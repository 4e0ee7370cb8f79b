"""Pastes too long for Discord's box."""

import pytest

from hauberk.reply import Caller

WYRM = "Wyrm: AC 2; HD 9; #AT 3; Dmg 5-20/1-8/1-8"
CUT = WYRM.partition("20")[0]
COMMANDS = pytest.mark.parametrize("command", ["encounter paste", "bestiary add"])


async def kept(server):
    caller = Caller(server=str(server.guild.id), channel=str(server.channel.id), member="", name="")
    table = await server.bot.runner.snapshot(caller)
    return [one.name for one in (*table.records.bestiary.values(), *table.fight.roster)]


@COMMANDS
async def test_a_paste_that_discord_may_have_cut_is_refused_whole(server, command):
    gm, table = server.gm, server.channel
    await gm.slash(table, "encounter start")
    as_cut = [
        f"\n{CUT}".rjust(4_000, "~"),
        f"\n{CUT}".rjust(3_950, "~"),  # blank space was trimmed
        "🐉" * 1_000 + f"\n{CUT}".rjust(2_000, "~"),  # counted in UTF-16
        "~\n" * 1_000 + f"\n{CUT}".rjust(1_000, "~"),  # counted with Windows' line ends
    ]
    for text in as_cut:
        answer = await gm.submit_modal(await gm.slash(table, command), {"text": text})
        assert "off at 4,000 characters" in answer.response.content
        assert "file option" in answer.response.content
    answer = await gm.slash(table, command, text=f". {CUT}".rjust(6_000, "~"))
    assert "off at 6,000 characters" in answer.response.content
    assert not await kept(server)
    await gm.slash(table, command, text=f". {WYRM}".rjust(5_000, "~"))
    assert await kept(server) == ["Wyrm"]


@pytest.mark.parametrize(
    ("command", "encoding"),
    [("encounter paste", "utf-8-sig"), ("encounter paste", "utf-16"), ("bestiary add", "cp1252")],
)
async def test_a_long_paste_comes_as_a_file(server, command, encoding):
    await server.gm.slash(server.channel, "encounter start")
    text = "Fée: AC 6; HD 1; Dmg 1–4".ljust(20_000 - len(WYRM), "\n") + WYRM
    file = "Lair.TXT", text.replace("\n", "\r\n").encode(encoding)
    answer = await server.gm.slash(server.channel, command, file=file)
    assert "5d4/1d8/1d8" in answer.response.content
    assert ("read as Windows-1252" in answer.response.content) == (encoding == "cp1252")
    assert sorted(await kept(server)) == ["Fée", "Wyrm"]


async def test_a_file_that_cannot_be_read_says_why(server):
    await server.gm.slash(server.channel, "encounter start")
    for name, data, options, why in [
        ("lair.rtf", rb"{\rtf1 " + WYRM.encode(), {}, "not a plain text file"),
        ("lair.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", {}, "not a plain text file"),
        ("lair.txt", WYRM.replace("Wyrm", "Żmij").encode("cp1250"), {}, "the encoding UTF-8"),
        ("lair.txt", b"", {}, "no stat block"),
        ("lair.txt", WYRM.rjust(20_001).encode(), {}, "that has 20,001"),
        ("lair.txt", WYRM.rjust(90_000).encode(), {}, "90,000 bytes"),
        ("lair.txt", WYRM.encode(), {"text": WYRM}, "not both"),
    ]:
        answer = await server.gm.slash(server.channel, "encounter paste", file=(name, data), **options)
        assert why in answer.response.content
    assert not await kept(server)
