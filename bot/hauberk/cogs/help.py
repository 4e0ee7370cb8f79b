"""Help: short guides, answers to everyday words, and a reference made from the commands themselves."""

from collections.abc import Mapping
from typing import Annotated

from hauberk.campaign.context import Context
from hauberk.commands import access, suggest
from hauberk.commands.cog import Answer, Cog, Command, Help
from hauberk.markup import lines
from hauberk.reply import private
from hauberk.views import tips
from hauberk.views.help import guides
from hauberk_rules.errors import Refusal
from hauberk_rules.names import choose

_LABELS = {
    "gm": "GM's guide",
    "player": "Player's guide",
    "abilities": "Abilities",
    "dice": "Dice",
    "commands": "Commands",
}


def help_cog(commands: Mapping[str, Command], groups: Mapping[str, str]) -> Cog:
    """Make /help for these commands, which may come to include it."""
    cog = Cog()

    def topics() -> list[str]:
        return list(dict.fromkeys([*_LABELS, *tips.WORDS, *groups, *commands]))

    about = Help(
        "What you want to do, such as level up; or a guide or a command",
        suggest=suggest.names(lambda *_: topics()),
    )

    @cog.command("help", by=access.ANYONE)
    async def help_on(ctx: Context, topic: Annotated[str, about] | None = None) -> Answer:
        """Learn to run a fight, to play in one, or to use a command."""
        usual = "gm" if ctx.permissions.is_campaign_gm else "player"
        meant = _topic_meant(topic, topics()) if topic else usual
        written = guides(ctx.rules(), ctx.records.rules())
        rows = {name: f"`/{name}` {command.summary}" for name, command in commands.items()}
        if meant in written:
            text = written[meant]
        elif meant in tips.WORDS:
            text = tips.answer(ctx.rules(), meant)
            if meant in commands:
                text += f"\n\n{_details(commands[meant])}"
        elif meant in commands:
            text = _details(commands[meant])
        elif meant in groups:
            text = lines(*(row for name, row in rows.items() if name.startswith(meant)))
        else:
            alone = (row for name, row in rows.items() if " " not in name)
            text = lines(*alone, *(f"`/{group} …` {does}" for group, does in groups.items()))
        return private(text, *(guide.button(label, name) for name, label in _LABELS.items() if name != meant))

    @cog.button("guide", "/help", by=access.ANYONE)
    async def guide(ctx: Context, topic: str) -> Answer:
        return await help_on(ctx, topic)

    return cog


def _topic_meant(typed: str, topics: list[str]) -> str:
    try:
        return choose(typed.lstrip("/ "), topics, "help topic")
    except Refusal:
        if word := tips.word_in(typed):
            return word
        raise


def _details(command: Command) -> str:
    return lines(
        f"`{command.usage}`",
        f"{command.summary}\n-# For {command.access.who}.",
        *(f"**{name}**: {option.help}" for name, option in command.options.items()),
    )
