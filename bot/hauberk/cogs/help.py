"""Help: two short guides, and a reference made from the commands themselves."""

from collections.abc import Mapping
from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog, Command
from hauberk.markup import lines
from hauberk.reply import private
from hauberk.table.table import Table
from hauberk_rules.names import choose

GUIDES = {
    "gm": """\
### Your first fight
`/encounter start` opens a fight in this channel, with you as GM.
`/encounter add name:Orc count:3` brings in foes. `/encounter paste` reads a module's stat blocks.
Players make characters and press **Join**. You press **Roll initiative**.
On a monster's turn press **Attack**, or **Group attack** for them all.
**Powers** has a monster's breath or gaze. Its poison, regeneration and immunities apply by themselves.
`/encounter status` shows you the numbers that players cannot see.
`/encounter forecast` says whether the fight is fair.
`/undo` takes back anything.
`/encounter end` gives each character's repair bill.
-# HiveWorld is the default. For Howley's Evasion Class rules: `/rules set rule:ruleset value:howley`""",
    "player": """\
### Playing
`/character create name:Bran class:Bull hp:12 ep:6 armor:leather weapon:long sword` makes your character.
Press **Join** when the GM starts a fight.
You are pinged on your turn: press **Attack**, **Stance** or **End turn**.
`/attack target:Orc 1` does the same, with options for aiming, facing and bonuses.
Casters press **Cast**, or use `/cast`.
`/character sheet` shows how your armor is wearing.
`/repair` mends it after the fight, and `/rest` mends you.
`/roll 4d6kh3` rolls anything else.""",
    "abilities": """\
### Abilities
One plain line each, with `;` between. Give them to `/encounter add`, `/bestiary edit` or `/character edit`.
`+1 hit` `+1 defense` `+4 saves against poison` adjust rolls
`immune to fire, sleep` `half from slashing` `double from cold` meet damage first
`needs silver` `needs +2` `magic resistance 25%` `undead`
`regenerates 3 unless fire, acid` gets up again, until burned
`on hit: save paralysis or held 1d6+2 rounds` follows any blow not parried
`on wound: save poison or dead` is kept out by armor that holds
`on bite hit: 1d4 each round` `on hit: drain 1` `on hit: ruin metal`
`breath (area, 3 uses): 6d6 fire, save breath for half` is a power, for `/cast`
`mend (touch sustained, 2 uses): heal 1d8` is a Touch
-# `/rules show spells` has thirty more examples.""",
    "dice": """\
### Dice
`3d6` `d20+5` `d%` `4dF` `(2d6+1)x10` roll and add up; division rounds down
`4d6kh3` `2d20kl1` `4d6dl1` keep or drop the highest or lowest
`1d6!` `1d6!!` `1d6!p` explode, compound, penetrate
`2d6ro<3` `1d6rr1` reroll once, or until it no longer matches
`4d6mi2` `4d6ma5` set each die's least or most
`max(1, 1d6-2)` `min(d8, d6)` take the greatest or least
`6d10t7f1` counts successes, less failures
`d20+5>=15` gives success or failure
`2d6[fire]` `d20+5 to hit` carry labels""",
}


def help_cog(commands: Mapping[str, Command], groups: Mapping[str, str]) -> Cog:
    """Make /help for these commands, which may come to include it."""
    cog = Cog()

    def topics() -> list[str]:
        return [*GUIDES, "commands", *groups, *commands]

    @cog.command("help", by=access.ANYONE)
    async def help_on(
        table: Table,
        topic: Annotated[
            str,
            About(
                "gm, player, abilities, dice, commands, or a command",
                suggest=suggest.names(lambda *_: topics()),
            ),
        ]
        | None = None,
    ) -> Answer:
        """Learn to run a fight, to play in one, or to use a command."""
        meant = (
            choose(topic.lstrip("/ "), topics(), "help topic")
            if topic
            else "gm"
            if table.authority.is_campaign_gm
            else "player"
        )
        if meant in GUIDES:
            text = GUIDES[meant]
        elif meant in commands:
            text = _details(commands[meant])
        elif meant in groups:
            text = lines(
                *(
                    f"`/{name}` {command.summary}"
                    for name, command in commands.items()
                    if name.startswith(meant)
                )
            )
        else:
            alone = (f"`/{name}` {command.summary}" for name, command in commands.items() if " " not in name)
            text = lines(*alone, *(f"`/{group} …` {about}" for group, about in groups.items()))
        labels = {
            "gm": "GM's guide",
            "player": "Player's guide",
            "abilities": "Abilities",
            "dice": "Dice",
            "commands": "Commands",
        }
        return private(text, *(guide.button(label, name) for name, label in labels.items() if name != meant))

    @cog.button("guide", "/help", by=access.ANYONE)
    async def guide(table: Table, topic: str) -> Answer:
        return await help_on(table, topic)

    return cog


def _details(command: Command) -> str:
    return lines(
        f"`{command.usage}`",
        f"{command.summary}\n-# For {command.access.who}.",
        *(f"**{name}**: {option.help}" for name, option in command.options.items()),
    )
