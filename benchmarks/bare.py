"""The baseline: a discord.py bot that only answers."""

import os

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
CHOICES = [app_commands.Choice(name=f"Orc {number}", value=f"Orc {number}") for number in range(25)]


@tree.command()
async def attack(interaction: discord.Interaction, target: str, attacker: str) -> None:
    await interaction.response.send_message(f"{attacker} attacks {target}")


@attack.autocomplete("target")
async def targets(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return CHOICES


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
