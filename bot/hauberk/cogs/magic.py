"""/cast, and casting by buttons."""

from base64 import b64decode, b64encode
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, Options, Report, access, suggest
from hauberk.commands import options as o
from hauberk.commands.access import TICKET_HOLDER, key_for, named, turn_of
from hauberk.markup import bold, lines, listed
from hauberk.reply import Button, Message, Reply, private
from hauberk.storage.records import PLAY
from hauberk.views import vitals
from hauberk.views.vitals import attacks, figures, secrets, spell_slots
from hauberk.visibility import Viewer
from hauberk_rules.combat import actions
from hauberk_rules.combat.spells import cast_named, cost_obstacle, most_targets, repertoire
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Cast
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PLAY)

SPELL_LEVELS = (1, 9)


def _castable(ctx: Context, options: Options) -> list[str]:
    """Only what there is a slot or a use for."""
    who = suggest.readable(ctx, lookup.subject(ctx, options.get("who") or None))
    rules = ctx.rules(who.ruleset)
    return [cast.power.name for cast in repertoire(rules, who) if not cost_obstacle(rules, who, cast)]


@cog.command("cast", by=access.owner("who", lookup.subject))
async def cast(
    ctx: Context,
    spell: Annotated[str, Help("A spell or a power", suggest=suggest.names(_castable))],
    targets: o.Targets | None = None,
    who: o.Actor | None = None,
    level: Annotated[int, Help("For a spell that the bot does not know: its level", SPELL_LEVELS)]
    | None = None,
) -> Answer:
    """Cast a spell, use a power, or turn undead."""
    caster = lookup.subject(ctx, who)
    act = cast_named(ctx.rules(caster.ruleset), caster, spell, level)
    if caster.state.channel != ctx.caller.channel:
        named = lookup.group(ctx, targets, ctx.records.characters) if targets else [caster]
        if fighter := next((one for one in named if one.state.channel != caster.state.channel), None):
            raise Refusal(f"{fighter.name} and {caster.name} are not in the same fight.")
        actions.perform(ctx.scene(caster), caster, act, named, by_gm=ctx.permissions.governs(caster))
        return Report()
    fight, by_gm = ctx.fight, ctx.permissions.is_gm
    # This says more than a want of targets would.
    if why := actions.obstacle(fight, caster, act, by_gm=by_gm):
        raise Refusal(why)
    if targets:
        chosen = lookup.group(ctx, targets, spare_hidden=True)
    else:
        chosen = actions.default_targets(fight, caster, act)
    actions.perform(fight, caster, act, chosen, by_gm=by_gm)
    # A monster's spell is not known until it goes off.
    return Report(private=caster.monster and act.spell is not None)


_A_PAGE = 20
TARGETS_A_PAGE = 15


def open_casts(fight: Fight, who: Combatant) -> list[Cast]:
    """Those that could be cast now, at someone."""
    casts = (cast for cast in repertoire(fight.rules, who) if not actions.obstacle(fight, who, cast))
    return list({cast.power.name: cast for cast in casts if _has_targets(fight, who, cast)}.values())


def _has_targets(fight: Fight, who: Combatant, cast: Cast) -> bool:
    """Buttons cannot leave anyone out of a power that is for everyone."""
    if cast.power.reach == "everyone":
        everyone = actions.obvious_targets(fight, who, cast) or ()
        return not any(actions.target_obstacle(fight, who, cast, one) for one in everyone)
    return bool(actions.targets(fight, who, cast))


def menu(viewer: Viewer, fight: Fight, who: Combatant, ticket: str, page: int = 0) -> Message:
    """For whoever plays them. A monster's holds all that its GM may need on its turn."""
    if not viewer.sees_numbers(who):
        raise Refusal(f"Only the GM may see what {who.name} can do.")
    casts, start, rules = open_casts(fight, who), page * _A_PAGE, fight.rules
    buttons = [
        choose_targets.button(_label(cast), ticket, key_for(cast.power.name), "", "0")
        for cast in casts[start : start + _A_PAGE]
    ]
    if start + _A_PAGE < len(casts):
        buttons.append(choose_spell.button("More", ticket, str(page + 1)))
    slots = spell_slots(rules, who)
    text = lines(
        f"{bold(who.name)}: {figures(rules, who)} · {attacks(rules, who)}" if who.monster else "Cast what?",
        secrets(who),
        f"-# Slots left: {slots}" if slots else None,
    )
    return Message(text, True, tuple(buttons))


@cog.button("spells", "/cast", by=TICKET_HOLDER)
async def choose_spell(ctx: Context, ticket: str, page: str) -> Answer:
    return Reply((menu(ctx.permissions.viewer, ctx.fight, turn_of(ctx, ticket), ticket, int(page)),))


@cog.button("spell", "/cast", by=TICKET_HOLDER, style="primary")
async def choose_targets(ctx: Context, ticket: str, spell: str, choice: str, page: str) -> Answer:
    fight, who, viewer = ctx.fight, turn_of(ctx, ticket), ctx.permissions.viewer
    act, chosen = _cast(fight, who, spell), _unpacked(fight, choice)
    if (obvious := actions.obvious_targets(fight, who, act)) is not None:
        return _cast_at(fight, who, act, obvious)
    room = most_targets(act.power, act.level) - len(chosen)
    others = [one for one in actions.targets(fight, who, act) if one not in chosen]
    if not (chosen or others):
        raise Refusal(f"Nobody is left in view whom {act.power.name} could be for.")
    if actions.is_help(act):
        others.sort(key=lambda one: vitals.health_left(viewer.combatant(one)))
    if chosen and not (room and others):
        return _cast_at(fight, who, act, chosen)

    def adding(text: str, more: list[Combatant], page: int = 0) -> Button:
        button = choose_targets.button(text, ticket, spell, _packed(fight, chosen + more), str(page))
        return replace(button, style="secondary")

    start = int(page) * TARGETS_A_PAGE
    buttons = [go.button(f"Cast on {len(chosen)}", ticket, spell, choice)] if chosen else []
    every = chosen + [one for one in others if one.status != "surrendered"]
    if 1 < len(every) - len(chosen) <= room:
        buttons.append(go.button(f"All {len(every)}", ticket, spell, _packed(fight, every)))
    buttons += [
        adding(vitals.choice(viewer.combatant(one)), [one]) for one in others[start : start + TARGETS_A_PAGE]
    ]
    if start + TARGETS_A_PAGE < len(others):
        buttons.append(adding("More", [], int(page) + 1))
    whom = f"{listed(one.name for one in chosen)}, and whom else" if chosen else "whom"
    return private(f"{bold(act.power.name.capitalize())} on {whom}?", *buttons)


@cog.button("cast", "/cast", by=TICKET_HOLDER, style="danger")
async def go(ctx: Context, ticket: str, spell: str, choice: str) -> Answer:
    fight, who = ctx.fight, turn_of(ctx, ticket)
    return _cast_at(fight, who, _cast(fight, who, spell), _unpacked(fight, choice))


def _cast_at(fight: Fight, who: Combatant, act: Cast, chosen: list[Combatant]) -> Report:
    """As with the Attack button, this ends the turn."""
    actions.perform(fight, who, act, chosen, end_turn=True)
    return Report()


def _cast(fight: Fight, who: Combatant, key: str) -> Cast:
    names = (cast.power.name for cast in repertoire(fight.rules, who))
    if not (name := named(key, names)):
        raise Refusal(f"{who.name} no longer has that.")
    act = cast_named(fight.rules, who, name)
    if why := actions.obstacle(fight, who, act):
        raise Refusal(why)
    return act


def _label(cast: Cast) -> str:
    return cast.power.name.capitalize() + (f" ({cast.spell.level})" if cast.spell else "")


def _packed(fight: Fight, chosen: list[Combatant]) -> str:
    """A bit for each of those in view, after a check that they are still the same."""
    ids, in_view = {one.id for one in chosen}, [one.id for one in fight.in_view]
    bits = sum(1 << place for place, id_ in enumerate(in_view) if id_ in ids)
    packed = b64encode(bits.to_bytes((bits.bit_length() + 7) // 8)).decode()
    return f"{key_for(' '.join(in_view))[:3]}.{packed}" if chosen else ""


def _unpacked(fight: Fight, choice: str) -> list[Combatant]:
    bits = int.from_bytes(b64decode(choice.partition(".")[2]))
    chosen = [one for place, one in enumerate(fight.in_view) if bits >> place & 1]
    if choice and _packed(fight, chosen) != choice:
        raise Refusal("Someone has come or gone since then. Choose the spell again.")
    return chosen
