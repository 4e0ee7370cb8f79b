"""Who may use a command or a button. Each declares one of these, which is checked before it runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hauberk.gm_role import GM_ROLE
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant

Values = Mapping[str, Any]
Find = Callable[[Table, str | None], Combatant]


@dataclass(frozen=True)
class Access:
    who: str  # for /help and the manual
    check: Callable[[Table, Values], None]


def _any_gm(table: Table, values: Values) -> None:
    if not table.authority.is_campaign_gm:
        table.authority.require_gm()


def _referee(table: Table, values: Values) -> None:
    if table.encounter or not table.authority.is_campaign_gm:
        table.authority.require_gm()


def _starter(table: Table, values: Values) -> None:
    if table.records.charter or table.records.house[GM_ROLE]:
        table.authority.require_campaign_gm("start an encounter here")


def _healer(table: Table, values: Values) -> None:
    if not table.encounter:
        for patient in lookup.group(table, values["targets"], table.records.characters):
            table.authority.require_control(patient)


def _mender(table: Table, values: Values) -> None:
    if "item" in values:
        owner("character").check(table, values)


def _data_holder(table: Table, values: Values) -> None:
    if values.get("scope") == "server":
        table.authority.require_manager("export or erase the server's data")


CAMPAIGN_GM = "a server GM (in a created campaign, its own GM)"

ANYONE = Access("anyone", lambda table, values: None)
GM = Access("the fight's GM", lambda table, values: table.authority.require_gm())
ANY_GM = Access(f"the fight's GM, or {CAMPAIGN_GM}", _any_gm)
REFEREE = Access(f"the fight's GM, or between fights {CAMPAIGN_GM}", _referee)
STARTER = Access(
    "anyone, or once gm-role is set, a server GM; in a created campaign, only its own GM", _starter
)
HEALER = Access("a player, for their own side on their turn, or their own characters; or the GM", _healer)
MENDER = Access("anyone for the list, and for a job, its player or GM", _mender)
DATA_HOLDER = Access("anyone, and for the whole server, Manage Server", _data_holder)


def server_gm(to_do: str) -> Access:
    return Access("a server GM", lambda table, values: table.authority.require_server_gm(to_do))


def campaign_gm(to_do: str) -> Access:
    return Access(CAMPAIGN_GM, lambda table, values: table.authority.require_campaign_gm(to_do))


def steward(to_do: str) -> Access:
    return Access(
        "a GM of a created campaign, or Manage Server",
        lambda table, values: table.authority.require_steward(to_do),
    )


def owners(option: str, find: Callable[[Table, str | None], list[Combatant]]) -> Access:
    """Whoever plays all who are named in that option, or is GM over them."""

    def check(table: Table, values: Values) -> None:
        for one in find(table, values.get(option)):
            table.authority.require_control(one)

    return Access("their player or GM", check)


def owner(option: str, find: Find = lookup.character) -> Access:
    return owners(option, lambda table, name: [find(table, name)])


def keeper(option: str, to_do: str | None = None) -> Access:
    """For what outlasts a fight, and so is not for whoever runs one. With `to_do`, it waits for its end."""

    def check(table: Table, values: Values) -> None:
        who = lookup.anyone(table, values.get(option))
        table.authority.require_control(who)
        table.authority.require_owner_or_campaign_gm(who)
        if to_do:
            table.authority.require_gm_if_fighting(who, to_do)

    return Access(f"their player{' between fights' * bool(to_do)}, or {CAMPAIGN_GM}", check)


def actor(option: str) -> Access:
    """The same as `owner`, for one who acts in this channel's fight."""
    player = owner(option, lookup.actor)
    return Access(
        player.who, lambda table, values: None if table.authority.is_gm else player.check(table, values)
    )
