"""Asking whom an act is for: a button for each where it takes one, and one select where it takes several."""

from collections.abc import Callable, Mapping, Sequence

from hauberk.campaign.context import Context
from hauberk.commands.access import key_for
from hauberk.markup import lines
from hauberk.reply import MOST_OPTIONS, Button, Reply, Select, menu
from hauberk.views import vitals
from hauberk_rules.combat import actions
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Act
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import plural

# A choice is the number of a page, or else one or more of these with commas between them:
# "@" and someone's id, "*" and the key of a kind, or "*" alone for all.
FIRST_PAGE = "0"
ALL = "*"
_BUTTONS_A_PAGE = 15
_MOST_KINDS = 8

Offer = Callable[[str, str], Button]  # from a label and a choice, the button that brings that choice back


def choose_targets(
    ctx: Context,
    question: str,
    among: Sequence[Combatant],
    offer: Offer,
    choice: str,
    *,
    most: int = 1,
    friends: Sequence[Combatant] = (),
    also: Sequence[Button] = (),
    how: Mapping[str, str] | None = None,
) -> list[Combatant] | Reply:
    """Those whom `choice` names, or the menu that asks for them. Begin with `FIRST_PAGE`.

    `among` has the likeliest first. `friends` may be caught too, but are in no kind, and no part of "all".
    `also` are further buttons, which lead the menu. `how` has a word or two for some labels, by id.
    """
    if choice.isdecimal():
        if not among and not friends:
            raise Refusal("Nobody is left in view whom that could be for.")
        page = int(choice)
    else:
        chosen = _named(choice, among, friends)
        if len(chosen) <= most:
            return chosen
        question, page = lines(question, f"That was {len(chosen)}, and it reaches {most} at most."), 0

    def option(one: Combatant) -> Button:
        label = vitals.choice(ctx.permissions.viewer.combatant(one))
        if how and how.get(one.id):
            label = f"{label} · {how[one.id]}"
        return offer(f"{label} · friend" if one in friends else label, f"@{one.id}")

    groups = _groups(among, most, offer)
    room = _BUTTONS_A_PAGE if most == 1 else MOST_OPTIONS - len(groups)
    ordered = _in_pages(among, friends, room)
    pages = -(-len(ordered) // room)
    page %= pages
    options = [*groups, *map(option, ordered[page * room :][:room])]
    more = [replace(offer("More", str(page + 1)), style="secondary")] if pages > 1 else []
    if most == 1 or len(options) == 1:
        return menu(question, *also, *options, *more)
    hint = f"Choose up to {most}" if most < len(ordered) else "Choose any number"
    return menu(question, *also, *more, select=Select(hint, tuple(options), min(most, len(options))))


def likeliest(ctx: Context, who: Combatant, act: Act) -> list[Combatant]:
    """Whom an act could be for. Help puts the worst hurt first, and harm those who have just attacked."""
    fight, viewer = ctx.fight, ctx.permissions.viewer
    among = actions.enemies(fight, who) if act is PLAIN else actions.targets(fight, who, act)
    if actions.is_help(act):
        return sorted(among, key=lambda one: vitals.health_left(viewer.combatant(one)))
    attackers = who.state.last_seen.attackers if who.state.last_seen else ()
    return sorted(among, key=lambda one: (one.status != "up", one.name not in attackers))


def _named(choice: str, among: Sequence[Combatant], friends: Sequence[Combatant]) -> list[Combatant]:
    chosen: dict[str, Combatant] = {}
    for part in choice.split(","):
        if part.startswith(ALL):
            found = [one for one in _in_groups(among) if part in (ALL, ALL + key_for(_kind(one)))]
        else:
            found = [one for one in (*among, *friends) if part == f"@{one.id}"]
        if not found:
            raise Refusal("That target is gone, or out of reach. Choose again from the turn's buttons.")
        chosen |= {one.id: one for one in found}
    return list(chosen.values())


def _kind(one: Combatant) -> str:
    """Going by the name, which is all that players know of it."""
    return vitals.kind_of(one.name) if one.monster else one.name


def _kinds(some: Sequence[Combatant]) -> dict[str, list[Combatant]]:
    kinds: dict[str, list[Combatant]] = {}
    for one in some:
        kinds.setdefault(_kind(one), []).append(one)
    return kinds


def _in_groups(among: Sequence[Combatant]) -> list[Combatant]:
    """Nobody harms one who has surrendered but by naming them."""
    return [one for one in among if one.status != "surrendered"]


def _groups(among: Sequence[Combatant], most: int, offer: Offer) -> list[Button]:
    """All of them, and all of each kind, as far as the act reaches so many."""
    every = _in_groups(among)
    kinds = [
        offer(f"All {plural(kind).lower()} ({len(alike)})", ALL + key_for(kind))
        for kind, alike in _kinds(every).items()
        if 1 < len(alike) <= most and len(alike) < len(every)
    ]
    whole = [offer(f"All {len(every)}", ALL)] if 1 < len(every) <= most else []
    return [*whole, *kinds[:_MOST_KINDS]]


def _in_pages(among: Sequence[Combatant], friends: Sequence[Combatant], room: int) -> list[Combatant]:
    """In their order, except that one of every kind is brought on to the first page."""
    everyone = [*among, *friends]
    leaders = {alike[0].id for some in (among, friends) for alike in _kinds(some).values()}
    first = {one.id for one in sorted(everyone, key=lambda one: one.id not in leaders)[:room]}
    return sorted(everyone, key=lambda one: one.id not in first)
