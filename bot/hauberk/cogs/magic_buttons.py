"""Casting by buttons: the spell, then its targets. Those chosen so far travel in each button's id."""

from base64 import b64decode, b64encode

from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import Cog
from hauberk.commands.tickets import TICKET_HOLDER, key_for, named, turn_of
from hauberk.markup import bold, lines, listed
from hauberk.reply import Button, Message, Reply, private
from hauberk.table.table import Table
from hauberk.views import words
from hauberk.views.vitals import attacks, figures, secrets, spell_slots
from hauberk_rules.abilities.powers import most_targets
from hauberk_rules.acts.acts import Cast
from hauberk_rules.acts.casting import cast_named, repertoire
from hauberk_rules.acts.checks import is_help, obstacle, target_obstacle
from hauberk_rules.acts.perform import perform
from hauberk_rules.acts.targets import obvious_targets, targets
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace
from hauberk_rules.turns.fight import Fight

cog = Cog()

_A_PAGE = 20
TARGETS_A_PAGE = 15


def open_casts(fight: Fight, who: Combatant) -> list[Cast]:
    """Those that could be cast now, at someone."""
    casts = (cast for cast in repertoire(fight.rules, who) if not obstacle(fight, who, cast))
    return list({cast.power.name: cast for cast in casts if _has_targets(fight, who, cast)}.values())


def _has_targets(fight: Fight, who: Combatant, cast: Cast) -> bool:
    """Buttons cannot leave anyone out of a power that is for everyone."""
    if cast.power.reach == "everyone":
        everyone = obvious_targets(fight, who, cast) or ()
        return not any(target_obstacle(fight.rules, who, cast, one) for one in everyone)
    return bool(targets(fight, who, cast))


def menu(fight: Fight, who: Combatant, ticket: str, page: int = 0) -> Message:
    """For whoever plays them. A monster's holds all that its GM may need on its turn."""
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
async def choose_spell(table: Table, ticket: str, page: str) -> Answer:
    return Reply((menu(table.fight, turn_of(table, ticket), ticket, int(page)),))


@cog.button("spell", "/cast", by=TICKET_HOLDER, style="primary")
async def choose_targets(table: Table, ticket: str, spell: str, choice: str, page: str) -> Answer:
    fight, who, viewer = table.fight, turn_of(table, ticket), table.authority.viewer
    act, chosen = _cast(fight, who, spell), _unpacked(fight, choice)
    if (obvious := obvious_targets(fight, who, act)) is not None:
        return _go(fight, who, act, obvious)
    room = most_targets(act.power, act.level) - len(chosen)
    others = [one for one in targets(fight, who, act) if one not in chosen]
    if is_help(act):
        others.sort(key=lambda one: one.hp / one.max_hp)
    if chosen and not (room and others):
        return _go(fight, who, act, chosen)

    def adding(text: str, more: list[Combatant], page: int = 0) -> Button:
        button = choose_targets.button(text, ticket, spell, _packed(fight, chosen + more), str(page))
        return replace(button, style="secondary")

    start = int(page) * TARGETS_A_PAGE
    buttons = [go.button(f"Cast on {len(chosen)}", ticket, spell, choice)] if chosen else []
    every = chosen + [one for one in others if one.status != "surrendered"]
    if 1 < len(every) - len(chosen) <= room:
        buttons.append(go.button(f"All {len(every)}", ticket, spell, _packed(fight, every)))
    buttons += [
        adding(words.choice(viewer.combatant(one)), [one]) for one in others[start : start + TARGETS_A_PAGE]
    ]
    if start + TARGETS_A_PAGE < len(others):
        buttons.append(adding("More", [], int(page) + 1))
    whom = f"{listed(one.name for one in chosen)}, and whom else" if chosen else "whom"
    return private(f"{bold(act.power.name.capitalize())} on {whom}?", *buttons)


@cog.button("cast", "/cast", by=TICKET_HOLDER, style="danger")
async def go(table: Table, ticket: str, spell: str, choice: str) -> Answer:
    fight, who = table.fight, turn_of(table, ticket)
    return _go(fight, who, _cast(fight, who, spell), _unpacked(fight, choice))


def _go(fight: Fight, who: Combatant, act: Cast, chosen: list[Combatant]) -> Report:
    """As with the Attack button, this ends the turn."""
    perform(fight, who, act, chosen, end_turn=True)
    return Report()


def _cast(fight: Fight, who: Combatant, key: str) -> Cast:
    names = (cast.power.name for cast in repertoire(fight.rules, who))
    if not (name := named(key, names)):
        raise Refusal(f"{who.name} no longer has that.")
    act = cast_named(fight.rules, who, name)
    if why := obstacle(fight, who, act):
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
