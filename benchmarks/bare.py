"""The baseline: a discord.py bot that only answers.

The arguments `buttons` and `commit` add a turn's buttons and a row on disk, to show what those cost any bot.
"""

import asyncio
import os
import sqlite3
import sys

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
CHOICES = [app_commands.Choice(name=f"Orc {number}", value=f"Orc {number}") for number in range(25)]


@tree.command()
async def attack(interaction: discord.Interaction, target: str, attacker: str) -> None:
    text = f"{attacker} attacks {target}"
    if "commit" in sys.argv:
        await asyncio.to_thread(database.execute, "INSERT INTO log VALUES (?)", [text])
    await interaction.response.send_message(text, **{"view": buttons()} if "buttons" in sys.argv else {})


def buttons() -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label in ("Attack", "Powers", "Stance", "Auto", "End turn"):
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    return view


@attack.autocomplete("target")
async def targets(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return CHOICES


if __name__ == "__main__":
    database = sqlite3.connect("bare.db", isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (text)")
    client.run(os.environ["DISCORD_TOKEN"])
