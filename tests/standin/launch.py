"""Point discord.py at the stand-in, then run a program: launch.py PORT (-m MODULE | SCRIPT) [ARGUMENTS]."""

import runpy
import sys

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def redirect(port):
    """Stop unless every address that discord.py connects to now leads to loopback."""
    origin = f"127.0.0.1:{port}"
    for owner, name, address in (
        (Route, "BASE", f"http://{origin}/api"),
        (DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{origin}/gateway")),
        (discord.Asset, "BASE", f"http://{origin}/cdn"),
    ):
        if not hasattr(owner, name):
            sys.exit(f"Not started: discord.py has no {owner.__name__}.{name} to point at the stand-in.")
        setattr(owner, name, address)
    if URL(Route("GET", "/users/@me").url).authority != origin:
        sys.exit("Not started: discord.py's requests would not go to the stand-in.")


if __name__ == "__main__":
    _, port, *sys.argv = sys.argv
    redirect(int(port))
    if sys.argv[0] == "-m":
        del sys.argv[0]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")
