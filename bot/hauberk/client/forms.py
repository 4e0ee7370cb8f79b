"""Opening a refused form again with all that was typed. Discord lets only a button do that."""

from typing import Any

import discord
from cachetools import TTLCache

from hauberk.campaign.transaction import refusal
from hauberk.client import messages
from hauberk.reply import Button, Field, HandlerId, Prompt, Reply
from hauberk_rules.model import replace

AGAIN = HandlerId("form-again")
_MOST_KEPT, _SECONDS_KEPT = 1_000, 3_600


class Forms:
    """What was typed is too long for a button's id, and is not to be stored. So it waits in memory."""

    def __init__(self) -> None:
        self._opened: TTLCache[tuple[int, str], Prompt] = TTLCache(_MOST_KEPT, _SECONDS_KEPT)
        self._refused: TTLCache[str, Prompt] = TTLCache(_MOST_KEPT, _SECONDS_KEPT)

    def modal(self, interaction: discord.Interaction, prompt: Prompt) -> discord.ui.Modal:
        made = messages.modal(prompt)
        self._opened[interaction.user.id, made.custom_id] = prompt
        return made

    def offer_again(self, interaction: discord.Interaction, refused: Reply) -> Reply:
        data: Any = interaction.data
        command, carried, typed = messages.filled_in(data)
        opened = self._opened.get((interaction.user.id, data["custom_id"]), Prompt(f"/{command}", ()))
        known = {field.option: field for field in opened.fields}
        fields = (
            replace(
                known.get(option, Field(option, option.capitalize(), many_lines=True)), value=text or None
            )
            for option, text in typed.items()
        )
        self._refused[str(interaction.id)] = Prompt(opened.title, tuple(fields), command, dict(carried))
        again = Button("Try again", AGAIN, (str(interaction.id),), "primary")
        first, *rest = refused.messages
        return replace(refused, messages=(replace(first, buttons=(again, *first.buttons), menu=True), *rest))

    async def reopen(self, key: str) -> Reply:
        if prompt := self._refused.get(key):
            return Reply(prompt=prompt)
        return refusal(
            "What you typed was kept for an hour, or until Hauberk restarted. Begin the form anew."
        )
