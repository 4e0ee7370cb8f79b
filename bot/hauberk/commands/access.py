"""Who may use a command or a button. Each declares one of these, which is checked before it runs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from hauberk.campaign import lookup
from hauberk.campaign.context import Context
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.house import GM_ROLE
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Slot

Values = Mapping[str, Any]
Find = Callable[[Context, str | None], Combatant]


@dataclass(frozen=True)
class Access:
    who: str  # for /help and the manual
    check: Callable[[Context, Values], None]


def _any_gm(ctx: Context, values: Values) -> None:
    if not ctx.permissions.is_campaign_gm:
        ctx.permissions.require_gm()


def _referee(ctx: Context, values: Values) -> None:
    if ctx.encounter or not ctx.permissions.is_campaign_gm:
        ctx.permissions.require_gm()


def _starter(ctx: Context, values: Values) -> None:
    if ctx.records.info or ctx.records.house[GM_ROLE]:
        ctx.permissions.require_campaign_gm("start an encounter here")


def _healer(ctx: Context, values: Values) -> None:
    if not ctx.encounter:
        for patient in lookup.group(ctx, values["targets"], ctx.records.characters):
            ctx.permissions.require_control(patient)


def _mender(ctx: Context, values: Values) -> None:
    if "item" in values:
        owner("character").check(ctx, values)


def _data_holder(ctx: Context, values: Values) -> None:
    if values.get("scope") == "server":
        ctx.permissions.require_manager("export or erase the server's data")


CAMPAIGN_GM = "a server GM (in a created campaign, its own GM)"

ANYONE = Access("anyone", lambda ctx, values: None)
GM = Access("the fight's GM", lambda ctx, values: ctx.permissions.require_gm())
ANY_GM = Access(f"the fight's GM, or {CAMPAIGN_GM}", _any_gm)
REFEREE = Access(f"the fight's GM, or between fights {CAMPAIGN_GM}", _referee)
STARTER = Access(
    "anyone, or once gm-role is set, a server GM; in a created campaign, only its own GM", _starter
)
HEALER = Access("a player, for their own side on their turn, or their own characters; or the GM", _healer)
MENDER = Access("anyone for the list, and for a job, its player or GM", _mender)
DATA_HOLDER = Access("anyone, and for the whole server, Manage Server", _data_holder)


def server_gm(to_do: str) -> Access:
    return Access("a server GM", lambda ctx, values: ctx.permissions.require_server_gm(to_do))


def campaign_gm(to_do: str) -> Access:
    return Access(CAMPAIGN_GM, lambda ctx, values: ctx.permissions.require_campaign_gm(to_do))


def gm_or_manager(to_do: str) -> Access:
    return Access(
        "a GM of a created campaign, or Manage Server",
        lambda ctx, values: ctx.permissions.require_gm_or_manager(to_do),
    )


def owners(option: str, find: Callable[[Context, str | None], list[Combatant]]) -> Access:
    """Whoever plays all who are named in that option, or is GM over them."""

    def check(ctx: Context, values: Values) -> None:
        for one in find(ctx, values.get(option)):
            ctx.permissions.require_control(one)

    return Access("their player or GM", check)


def owner(option: str, find: Find = lookup.character) -> Access:
    return owners(option, lambda ctx, name: [find(ctx, name)])


def owner_or_campaign_gm(option: str, to_do: str | None = None) -> Access:
    """For what outlasts a fight, and so is not for whoever runs one. With `to_do`, it waits for its end."""

    def check(ctx: Context, values: Values) -> None:
        who = lookup.anyone(ctx, values.get(option))
        ctx.permissions.require_control(who)
        ctx.permissions.require_owner_or_campaign_gm(who)
        if to_do:
            ctx.permissions.require_gm_if_fighting(who, to_do)

    player = "their player between fights" if to_do else "their player"
    return Access(f"{player}, or {CAMPAIGN_GM}", check)


def actor(option: str) -> Access:
    """The same as `owner`, for one who acts in this channel's fight."""
    player = owner(option, lookup.actor)
    return Access(
        player.who, lambda ctx, values: None if ctx.permissions.is_gm else player.check(ctx, values)
    )


_PASSED = "That turn has passed. “My turn” on the board, or /encounter status, shows where things stand."


def key_for(name: str) -> str:
    return f"{crc32(name.encode()):x}"


def named(key: str, names: Iterable[str]) -> str | None:
    """The name that a key stands for, if it is still among these. A name stands for itself too."""
    return next((name for name in names if key in (key_for(name), name)), None)


def ticket_for(fight: Fight, slot: Slot) -> str:
    return f"{fight.encounter.id}/{fight.encounter.round}/{slot.who}/{slot.nth}"


def pressed_fight(ctx: Context, fight_id: str) -> Fight:
    if ctx.encounter is None or ctx.encounter.id != fight_id:
        raise Refusal("That button belongs to a fight that is over.")
    return ctx.fight


def holder(ctx: Context, ticket: str) -> Combatant:
    """Whose ticket it is, for an act that needs no turn."""
    fight_id, _round, who, _nth = ticket.split("/")
    pressed_fight(ctx, fight_id)
    if not (found := next((one for one in lookup.present(ctx) if one.id == who), None)):
        raise Refusal(_PASSED)
    return found


def turn_of(ctx: Context, ticket: str, *, to_end: bool = False, ahead: bool = False) -> Combatant:
    """The same, while the ticket's slot is the one open to them; or with `ahead`, their next."""
    fight, who = ctx.fight, holder(ctx, ticket)
    slot = fight.slot_to_end(who) if to_end else fight.slot_for(who)
    if ahead and not slot:
        slot = fight.free_slots().get(who.id)
    if not slot or ticket_for(fight, slot) != ticket:
        raise Refusal(_PASSED)
    return who


TICKET_HOLDER = Access(
    "whoever's turn it is, or the GM",
    lambda ctx, values: ctx.permissions.require_control(holder(ctx, values["ticket"])),
)
