"""/cast, and casting by buttons."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.commands import Answer, Choice, Cog, Context, Help, Options, Report, access, suggest
from hauberk.commands import options as o
from hauberk.commands.access import TICKET_HOLDER, key_for, turn_of
from hauberk.commands.targets import FIRST_PAGE, Offer, choose_targets, likeliest
from hauberk.markup import bold, counted, escape, lines
from hauberk.reply import MOST_OPTIONS, Button, Message, Reply, Select
from hauberk.storage.records import PLAY
from hauberk.views.vitals import attacks, figures, ranged, secrets, spell_slots
from hauberk.visibility import Viewer
from hauberk_rules.characters.casters import spells_left
from hauberk_rules.combat import actions
from hauberk_rules.combat.areas import Placement, is_placed, worth_offering
from hauberk_rules.combat.spells import (
    casts_named,
    cost_obstacle,
    is_potion,
    item_uses,
    likeliest_first,
    most_targets,
    repertoire,
    split_step,
)
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Cast
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PLAY)

SPELL_LEVELS = (1, 9)


def _castable(ctx: Context, typed: str, options: Options) -> list[Choice]:
    """Only what there is a slot or a use for, the likeliest first."""
    who = suggest.readable(ctx, lookup.subject(ctx, options.get("who") or None))
    rules = ctx.rules(who.ruleset)
    casts = (cast for cast in repertoire(rules, who) if not cost_obstacle(rules, who, cast))
    names = (cast.power.name for cast in likeliest_first(rules, casts))
    return [(name, name) for name in suggest.spells(typed, names)]


@cog.command("cast", by=access.owner("who", lookup.subject))
async def cast(
    ctx: Context,
    spell: Annotated[str, Help("A spell or a power", suggest=_castable)],
    targets: o.Targets | None = None,
    who: o.Actor | None = None,
    level: Annotated[int, Help("For a spell that the bot does not know: its level", SPELL_LEVELS)]
    | None = None,
) -> Answer:
    """Cast a spell, use a power, or turn undead."""
    caster = lookup.subject(ctx, who)
    rules = ctx.rules(caster.ruleset)
    act, *others = casts_named(rules, caster, spell, level)
    report = cast_as_typed(ctx, caster, act, targets)
    if (meant := act.spell) and not act.granted:
        other = next((one.spell for one in others if one.spell and not one.granted), None)
        if other and not caster.memorized:
            how = f"{other.name} ({other.spell_list})"
            took = f"That takes a {meant.spell_list} slot of level {meant.level}. For the other, cast {how}."
            ctx.note("", caster, secret=f"-# {escape(took)}")
    return report


def cast_as_typed(
    ctx: Context, caster: Combatant, act: Cast, targets: str | None, usual: list[Combatant] | None = None
) -> Report:
    """`usual` is whom it is for if nobody is named."""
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
        chosen = lookup.group(ctx, targets, spare_hidden=True, repeats=split_step(act.power) is not None)
    else:
        chosen = usual or actions.default_targets(fight, caster, act)
    actions.perform(fight, caster, act, chosen, by_gm=by_gm)
    # A monster's spell is not known until it goes off.
    return Report(private=caster.monster and act.spell is not None)


_A_PAGE = 15
_MOST_LIKELY = 10  # spells on the first page, where there are more than a page holds
_PLACED = "~"  # begins a choice of placement
_MOST_PLACEMENTS = 5


def can_cast(fight: Fight, who: Combatant) -> bool:
    return any(_each_open(fight, who, repertoire(fight.rules, who)))


def _each_open(fight: Fight, who: Combatant, casts: Iterable[Cast]) -> Iterator[Cast]:
    """Those that could be cast now, at someone. Placing an area is slow, so take no more than is needed."""
    unbarred = (cast for cast in casts if not actions.obstacle(fight, who, cast))
    return (cast for cast in unbarred if has_targets(fight, who, cast))


def why_no_spells(fight: Fight, who: Combatant) -> str | None:
    """If it is for a passing reason, and not for want of slots."""
    if not (who.activity.wounded or who.marked("no spells")):
        return None
    spells = (cast for cast in repertoire(fight.rules, who) if cast.spell)
    known = (cast for cast in spells if who.marked("no spells") or not cost_obstacle(fight.rules, who, cast))
    return next((actions.obstacle(fight, who, cast) for cast in known), None)


def item_buttons(fight: Fight, who: Combatant, ticket: str) -> list[Button]:
    """One for each thing that could be used now. A potion's drinks it, and has another to give it."""
    buttons = []
    for act in item_uses(who):
        if actions.obstacle(fight, who, act) or not has_targets(fight, who, act):
            continue
        name, left = act.power.name, sum(thing.uses for thing in who.things if thing.kind == act.item)
        label = f"{name.capitalize()} ({left:,})"
        if not is_potion(act):
            buttons.append(cast_at.button(label, ticket, _key(act), FIRST_PAGE))
            continue
        buttons.append(cast_at.button(label, ticket, _key(act), f"@{who.id}"))
        if len(actions.targets(fight, who, act)) > 1:
            giving = cast_at.button(f"Give {name}", ticket, _key(act), FIRST_PAGE)
            buttons.append(replace(giving, style="secondary"))
    return buttons


def _key(act: Cast) -> str:
    """An item's is of all its figures, since it may share its name with a power or another item."""
    if act.spell:
        return key_for(f"{act.spell.name} ({act.spell.spell_list}{' granted' if act.granted else ''})")
    return key_for(repr(act.item) if act.item else act.power.name)


def has_targets(fight: Fight, who: Combatant, cast: Cast) -> bool:
    """Buttons cannot leave anyone out of a power that is for everyone."""
    if cast.power.reach == "everyone":
        everyone = actions.obvious_targets(fight, who, cast) or ()
        return not any(actions.target_obstacle(fight, who, cast, one) for one in everyone)
    if is_placed(fight, cast):
        return bool(actions.placements(fight, who, cast))
    return any(actions.each_target(fight, who, cast))


def menu(viewer: Viewer, fight: Fight, who: Combatant, ticket: str, page: str = FIRST_PAGE) -> Message:
    """For whoever plays them. A monster's holds all that its GM may need on its turn.

    A page is a number, after any level that it is of: `2/0`.
    """
    if not viewer.sees_numbers(who):
        raise Refusal(f"Only the GM may see what {who.name} can do.")
    level, _, number = page.rpartition("/")
    rules, casts = fight.rules, likeliest_first(fight.rules, repertoire(fight.rules, who))
    if level:
        return _level_menu(
            fight, who, ticket, level, [it for it in casts if _level(it) == level], int(number)
        )
    shown, ready = _first_page(fight, who, casts), spells_left(rules, who) or {}
    offers = [cast_at.button(_label(cast, ready), ticket, _key(cast), FIRST_PAGE) for cast in shown]
    if who.monster:  # a Use button of its own would tell players that it carries something
        offers += item_buttons(fight, who, ticket)
    start = int(number) * _A_PAGE
    buttons = offers[start : start + _A_PAGE]
    if start + _A_PAGE < len(offers):
        buttons.append(choose_spell.button("More", ticket, str(int(number) + 1)))
    buttons += _level_buttons(fight, who, ticket, [it for it in casts if it.spell and it not in shown])
    slots = spell_slots(rules, who)
    text = lines(
        f"{bold(who.name)}: {figures(rules, who)} · {attacks(rules, who)}" if who.monster else "Cast what?",
        secrets(who),
        f"-# Slots left: {slots}" if slots else None,
    )
    return Message(text, True, tuple(buttons), menu=True)


def _first_page(fight: Fight, who: Combatant, casts: list[Cast]) -> list[Cast]:
    """Every power, and a short list whole; or else the likeliest spells that are played."""
    powers = _each_open(fight, who, (cast for cast in casts if not cast.spell))
    spells = [cast for cast in casts if cast.spell]
    if len(spells) <= _A_PAGE:
        return [*powers, *_each_open(fight, who, spells)]
    played = _each_open(fight, who, (cast for cast in spells if cast.power.steps))
    return [*powers, *islice(played, _MOST_LIKELY)]


def _level(cast: Cast) -> str:
    return str(cast.spell.level) if cast.spell else ""


def _level_buttons(fight: Fight, who: Combatant, ticket: str, others: list[Cast]) -> Iterator[Button]:
    for level, casts in groupby(sorted(others, key=_level), _level):
        if any(_each_open(fight, who, casts)):
            yield choose_spell.button(f"Level {level}…", ticket, f"{level}/{FIRST_PAGE}")


def _level_menu(
    fight: Fight, who: Combatant, ticket: str, level: str, casts: list[Cast], page: int
) -> Message:
    """One list to choose from: those that are played, and then those that are announced."""
    casts = sorted(_each_open(fight, who, casts), key=lambda cast: (not cast.power.steps, cast.power.name))
    back = choose_spell.button("Back", ticket, FIRST_PAGE)
    if not casts:
        return Message(f"Nothing of level {level} can be cast now.", True, (back,), menu=True)
    names, pages = Counter(cast.power.name for cast in casts), -(-len(casts) // MOST_OPTIONS)

    def option(cast: Cast) -> Button:
        whose = f" ({cast.spell.spell_list})" if cast.spell and names[cast.power.name] > 1 else ""
        label = cast.power.name.capitalize() + whose + ("" if cast.power.steps else " · GM")
        return cast_chosen.button(label, ticket, _key(cast))

    page %= pages
    shown = casts[page * MOST_OPTIONS :][:MOST_OPTIONS]
    more = [choose_spell.button("More", ticket, f"{level}/{page + 1}")] if pages > 1 else []
    text = lines(
        f"Cast what, of level {level}?" + (f" Page {page + 1} of {pages}." if more else ""),
        None if shown[-1].power.steps else "-# One marked GM spends its slot, and the GM applies it.",
    )
    select = Select("Choose a spell", tuple(map(option, shown)))
    return Message(text, True, (*more, back), select=select, menu=True)


@cog.button("spells", "/cast", by=TICKET_HOLDER)
async def choose_spell(ctx: Context, ticket: str, page: str) -> Answer:
    return Reply((menu(ctx.permissions.viewer, ctx.fight, turn_of(ctx, ticket, ahead=True), ticket, page),))


@cog.button("spell", "/cast", by=TICKET_HOLDER)
async def cast_chosen(ctx: Context, ticket: str, spell: str) -> Answer:
    """The options of a select can differ only in their last argument."""
    return _cast_at(ctx, ticket, spell, FIRST_PAGE)


@cog.button("cast", "/cast", by=TICKET_HOLDER, style="primary")
async def cast_at(ctx: Context, ticket: str, spell: str, choice: str) -> Answer:
    return _cast_at(ctx, ticket, spell, choice)


def _cast_at(ctx: Context, ticket: str, spell: str, choice: str) -> Answer:
    """As with the Attack button, this ends the turn."""
    fight, who = ctx.fight, turn_of(ctx, ticket, ahead=True)
    act = _cast(fight, who, spell)

    def offer(label: str, choice: str) -> Button:
        return cast_at.button(label, ticket, spell, choice)

    ways = _placements(fight, who, act) if is_placed(fight, act) else {}
    chosen: list[Combatant] | Reply | None = actions.obvious_targets(fight, who, act)
    if choice in ways:
        chosen = ways[choice].caught
    elif ways or chosen is None or choice != FIRST_PAGE:
        question, placing = f"{bold(act.power.name.capitalize())} on whom?", list[Button]()
        if ways:
            question, placing = _catches(who, act, ways, offer)
        if choice.startswith(_PLACED):
            question, choice = lines("Someone has moved since then.", question), FIRST_PAGE
        among = likeliest(ctx, who, act)
        chosen = choose_targets(
            ctx,
            question,
            among,
            offer,
            choice,
            most=most_targets(act.power, act.level),
            friends=_may_be_caught(fight, who, act, among),
            also=placing,
        )
    if isinstance(chosen, Reply):
        return chosen
    actions.perform(fight, who, act, chosen, end_turn=True)
    return Report()


def _placements(fight: Fight, who: Combatant, act: Cast) -> dict[str, Placement]:
    """Each is known by its catch."""
    if not (ways := worth_offering(actions.placements(fight, who, act))):
        raise Refusal(f"There is nowhere in range to put {act.power.name} now.")
    return {_PLACED + key_for(" ".join(one.id for one in way.caught)): way for way in ways}


def _catches(who: Combatant, act: Cast, ways: dict[str, Placement], offer: Offer) -> tuple[str, list[Button]]:
    """Whom each placement would catch, and its button."""
    rows, buttons = [], []
    for nth, (key, way) in enumerate(list(ways.items())[:_MOST_PLACEMENTS], 1):
        friends = f" · ⚠️ also {ranged((one.name for one in way.others), 4)}" if way.others else ""
        rows.append(f"**{nth}.** {ranged((one.name for one in way.meant), 4)}{friends}")
        label = counted(len(way.meant), "friend" if actions.is_help(act) else "foe")
        if way.others:
            allies = all(one.state.side == who.state.side for one in way.others)
            label += f", {counted(len(way.others), 'friend' if allies else 'other')}"
        buttons.append(replace(offer(f"{nth}. {label}", key), style="danger" if way.others else "primary"))
    return lines(f"{bold(act.power.name.capitalize())} would catch:", *rows), buttons


def _may_be_caught(fight: Fight, who: Combatant, act: Cast, meant: list[Combatant]) -> list[Combatant]:
    if actions.is_help(act) or not (act.power.has_area or act.power.hit_dice):
        return []
    ids = {one.id for one in meant}
    friends = (one for one in fight.in_view if one.state.side == who.state.side and one.id not in ids)
    return [one for one in friends if not actions.target_obstacle(fight, who, act, one)]


def _cast(fight: Fight, who: Combatant, key: str) -> Cast:
    acts = [each for each in (*repertoire(fight.rules, who), *item_uses(who)) if _key(each) == key]
    if not acts:
        raise Refusal(f"{who.name} no longer has that.")
    if why := actions.obstacle(fight, who, acts[0]):
        raise Refusal(why)
    return acts[0]


def _label(cast: Cast, ready: dict[str, int]) -> str:
    if not cast.spell:
        return cast.power.name.capitalize()
    left = ready.get(cast.spell.name, 0)
    return f"{cast.power.name.capitalize()} ({cast.spell.level})" + (f" ×{left}" if left > 1 else "")
