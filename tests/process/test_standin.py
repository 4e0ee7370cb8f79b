"""No bot starts until it can reach nothing but the stand-in."""

import pytest

from tests.standin import launch

SCRIPT = """
from discord import Asset, gateway, http
print(http.Route("GET", "/").url, gateway.DiscordWebSocket.DEFAULT_GATEWAY, Asset.BASE)
"""


async def test_any_script_finds_every_address_on_loopback(discord, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    script = discord.launch(tmp_path, ["script.py"])
    assert await script.exited() == 0
    assert [address.split("/")[2] for address in script.output.split()] == [f"127.0.0.1:{discord.port}"] * 3


def test_it_stops_if_an_address_has_moved(monkeypatch):
    monkeypatch.delattr(launch.Route, "BASE")
    with pytest.raises(SystemExit, match="Not started"):
        launch.redirect(1)
