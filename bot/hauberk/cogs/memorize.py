"""/memorize, and its button and form."""

from collections.abc import Iterable
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.campaign.roster import require_peace
from hauberk.commands import Answer, Cog, Context, Help, Report, access, announce, suggest
from hauberk.commands import options as o
from hauberk.markup import bold, escape, lines
from hauberk.reply import Button, Field, Message, Prompt, Reply
from hauberk.storage.records import PERSONAL
from hauberk.views import spells as view
from hauberk_rules.characters import casters
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PERSONAL)

_EXAMPLES = {"wizard": "sleep, magic missile x2", "priest": "cure light wounds x2, bless"}
_MOST_BUTTONS = 5


@cog.command("memorize", by=access.owner("character"))
async def memorize(
    ctx: Context,
    spells: Annotated[
        str,
        Help("Such as sleep, magic missile x2; or any. Leave out for a form", suggest=suggest.spell_lists),
    ]
    | None = None,
    character: o.Character | None = None,
) -> Answer:
    """Choose the spells that a caster has ready each day."""
    who = lookup.character(ctx, character)
    if spells is None:
        return _form(ctx, who)
    require_peace(ctx, who, "memorize spells")
    rules = ctx.rules(who.ruleset)
    who = casters.memorize(rules, who, spells)
    ctx.put(who)
    if not who.memorized:
        return announce(ctx, f"{bold(who.name)} has no list, and may cast any spell of their class")
    ctx.note(lines(f"{bold(who.name)} memorizes", view.spell_list(rules, who), view.empty_slots(rules, who)))
    return Report()


@cog.button("memorize", "/memorize", by=access.owner("character", lookup.stored_character))
async def open_form(ctx: Context, character: str) -> Answer:
    return _form(ctx, lookup.stored_character(ctx, character))


def _form(ctx: Context, who: Combatant) -> Reply:
    rules = ctx.rules(who.ruleset)
    casters.require_slots(rules, who)
    require_peace(ctx, who, "memorize spells")
    lists, present = casters.spellcasting(rules, who), casters.write_memorized(who)
    slots = ", ".join(f"{name} {'/'.join(map(str, each.slots))}" for name, each in lists.items())
    about, example = f"Slots by level: {slots}. For no list, type any.", _EXAMPLES[next(iter(lists))]
    box = Field("spells", "Spells", about, present or None, example, many_lines=True)
    typed = escape(f"/memorize character:{who.name} spells:{present or example}")
    form = Prompt("Memorize", (box,), "memorize", {"character": who.name})
    return Reply((Message(f"Type {typed}", private=True),), prompt=form)


def memorize_buttons(ctx: Context, party: Iterable[Combatant]) -> tuple[Button, ...]:
    """For those who have slots, and are in no fight."""
    free = (one for one in party if one.state.channel is None)
    some = [one for one in free if casters.spellcasting(ctx.rules(one.ruleset), one)][:_MOST_BUTTONS]
    return tuple(
        open_form.button("Memorize" + (f" ({one.name})" if len(some) > 1 else ""), one.id) for one in some
    )
