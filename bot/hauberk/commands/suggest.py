"""Autocomplete. It offers only what the caller may see."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any

from hauberk.commands.cog import Choice, Suggest
from hauberk.table import lookup
from hauberk.table.permissions import controls, may_target, sees_numbers
from hauberk.table.roster import STARTING_BESTIARY
from hauberk.table.table import Table
from hauberk.views.eyes import health
from hauberk_rules.acts.attack import arms
from hauberk_rules.combatants.combatant import FOES, PARTY, Combatant
from hauberk_rules.gear.inventory import items
from hauberk_rules.gear.items import SHIELD
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

MOST = 25

Options = Mapping[str, Any]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Those that begin with what was typed, then those that hold it."""
    key = fold(typed)
    holding = [name for name in dict.fromkeys(names) if key in fold(name)]
    return sorted(holding, key=lambda name: not fold(name).startswith(key))[:MOST]


def names(source: Callable[[Table, Options], Iterable[str]]) -> Suggest:
    return lambda table, typed, options: [(name, name) for name in matching(typed, source(table, options))]


def people(source: Callable[[Table, Options], Iterable[Combatant]]) -> Suggest:
    def suggest(table: Table, typed: str, options: Options) -> list[Choice]:
        found = {one.name: one for one in source(table, options)}
        return [(f"{name} ({_state(table, found[name])})", name) for name in matching(typed, found)]

    return suggest


def groups(source: Callable[[Table, Options], list[Combatant]]) -> Suggest:
    """Completes the last name of a list."""

    def suggest(table: Table, typed: str, options: Options) -> list[Choice]:
        *earlier, last = (piece.strip() for piece in typed.split(","))
        among, chosen = source(table, options), set(map(fold, earlier))
        offered = chain((one.name for one in among), dict.fromkeys(one.bout.side for one in among), ["all"])
        lists = (", ".join([*earlier, name]) for name in matching(last, offered) if fold(name) not in chosen)
        return [(text, text) for text in lists]

    return suggest


def _state(table: Table, who: Combatant) -> str:
    return f"{who.hp}/{who.max_hp} hp" if sees_numbers(table, who) else health(who)


def _subject(table: Table, options: Options) -> Combatant:
    """Whom the command is about, as far as has been typed."""
    name = next((options[key] for key in ("character", "who", "from") if options.get(key)), None)
    return lookup.anyone(table, name)


def _rules(table: Table, options: Options) -> Ruleset:
    if options.get("ruleset") in RULESETS:
        return table.rules(options["ruleset"])
    if "name" in options:  # someone new; only a character has a class
        return table.rules() if "class" in options else table.local_rules()
    if options.get("character") or lookup.owned(table):
        return table.rules(_subject(table, options).ruleset)
    return table.local_rules()


def _living(table: Table, options: Options) -> list[Combatant]:
    return [one for one in (lookup.present(table) if table.encounter else table.characters) if not one.dead]


def _enemies_first(table: Table, options: Options) -> list[Combatant]:
    current = table.fight.current if table.encounter else None
    side = (current.bout.side if current else FOES) if table.is_gm else PARTY
    targets = (one for one in _living(table, options) if may_target(table, one))
    return sorted(targets, key=lambda one: (one.bout.side == side, one.status != "up"))


def _mine(table: Table, options: Options) -> list[Combatant]:
    return [one for one in _living(table, options) if controls(table, one)]


def _weapons(table: Table, options: Options) -> Iterable[str]:
    """The pack first, then the catalogue."""
    equipping = "name" not in options and (options.get("character") or lookup.owned(table))
    pack = _subject(table, options).weapons if equipping else ()
    return chain((arm.name for arm in pack if arm.usable), _rules(table, options).weapons())


def monsters(table: Table, typed: str, options: Options) -> list[Choice]:
    """The bestiary may hold thousands, so this searches its keys, which are folded already."""
    own = table.stored.shelves["monster"] if table.is_server_gm or table.is_gm else {}
    key = fold(typed)
    exact = (shelf[key] for shelf in (own, STARTING_BESTIARY) if key in shelf)
    holding = (shelf[name] for shelf in (own, STARTING_BESTIARY) for name in shelf if key in name)
    return [
        (name, name)
        for name in matching(typed, (one.name for one in islice(chain(exact, holding), 4 * MOST)))
    ]


combatants = people(lambda table, _: lookup.present(table))
targets = people(_enemies_first)
actors = people(_mine)
characters = people(lambda table, _: chain(lookup.owned(table), table.characters))
anyone = people(lambda table, _: chain(lookup.owned(table), lookup.known(table)))
attackers = groups(_mine)
target_lists = groups(_living)
sides = names(lambda table, _: (PARTY, FOES, *(one.bout.side for one in lookup.present(table))))
effects = names(
    lambda table, _: (effect.name for one in lookup.present(table) for effect in one.bout.effects)
)
rulesets = names(lambda table, _: RULESETS)
classes = names(lambda table, options: _rules(table, options).classes)
locations = names(lambda table, options: _rules(table, options).locations)
aims = names(lambda table, _: table.local_rules().locations)
stances = names(lambda table, _: table.local_rules().stances())
touches = names(lambda table, _: table.local_rules().touch_uses())
carried = names(lambda table, options: items(_subject(table, options)))
own_weapons = names(lambda table, options: arms(lookup.subject(table, options.get("attacker") or None)))
weapons = names(_weapons)
armors = names(lambda table, options: _rules(table, options).armors())
shields = names(lambda table, options: _rules(table, options).armors(shields=True))
places = names(lambda table, options: (*_rules(table, options).locations, SHIELD))
added_armor = names(lambda table, _: (kind.name for kinds in table.house.armor.values() for kind in kinds))
added_weapons = names(lambda table, _: (kind.name for kind in table.house.weapons))
