"""What the bot may do where it is called. Asking for what is forbidden counts towards a ban."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True,
    read_message_history=True, pin_messages=True,
)  # fmt: skip


def invite(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def is_member(client: discord.Client, server: str | int | None) -> bool:
    """A server can add the commands without the bot, which can then answer them and nothing more."""
    return client.get_guild(int(server or 0)) is not None


def shut_out(interaction: discord.Interaction) -> bool:
    """Whether this is a private thread that the bot cannot see, of which its permissions give no sign."""
    thread, guild = interaction.channel, interaction.guild
    return (
        isinstance(thread, discord.Thread)
        and thread.is_private()
        and not interaction.app_permissions.manage_threads
        and not (guild and guild.get_thread(thread.id))
    )


def may_post(interaction: discord.Interaction) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True, send_messages=not in_thread, send_messages_in_threads=in_thread
    )
    return is_member(interaction.client, interaction.guild_id) and interaction.app_permissions >= needed
