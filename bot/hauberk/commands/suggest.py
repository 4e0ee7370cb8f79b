"""Autocomplete. It offers only what the caller may see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any

from hauberk.commands.cog import Choice, Naming, Suggest
from hauberk.table import lookup
from hauberk.table.bestiary import Bestiary
from hauberk.table.table import Table
from hauberk.viewer.viewer import Viewer
from hauberk.views.words import label
from hauberk_rules.abilities.examples import LINES
from hauberk_rules.abilities.races import RACES
from hauberk_rules.acts.acts import Attack
from hauberk_rules.acts.attack import arms
from hauberk_rules.acts.checks import target_obstacle
from hauberk_rules.combatants.combatant import FOES, PARTY, Combatant
from hauberk_rules.gear.armor import SHIELD
from hauberk_rules.gear.inventory import items
from hauberk_rules.names import fold
from hauberk_rules.plurals import plural
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.tables.classes import FOLLOWERS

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
    """A label may end up in a public reply, so it holds only what everyone may know."""

    def suggest(table: Table, typed: str, options: Options) -> list[Choice]:
        found, everyone = (
            {one.name: one for one in source(table, options)},
            Viewer.everyone(table.records.house),
        )
        return [(label(everyone.combatant(found[name])), name) for name in matching(typed, found)]

    return Naming(suggest)


def groups(source: Callable[[Table, Options], list[Combatant]]) -> Suggest:
    """Completes the last name of a list. Sides and groups come first, where no crowd can push them out."""

    def suggest(table: Table, typed: str, options: Options) -> list[Choice]:
        *earlier, last = (piece.strip() for piece in typed.split(","))
        among, chosen = source(table, options), set(map(fold, earlier))
        kinds = Counter(one.kind for one in among if one.kind)
        crowds = [
            *(one.bout.side for one in among if one.bout.channel),
            "all",
            *(plural(kind) for kind, number in kinds.items() if number > 1),
        ]
        each = [one.name for one in among]
        offered = crowds + each if len(among) > 1 else each + crowds
        lists = (", ".join([*earlier, name]) for name in matching(last, offered) if fold(name) not in chosen)
        return [(text, text) for text in lists]

    return Naming(suggest)


def _sheet(table: Table, who: Combatant) -> Combatant:
    return table.authority.viewer.combatant(who)


def _subject(table: Table, options: Options) -> Combatant:
    """Whom the command is about, as far as has been typed."""
    name = next((options[key] for key in ("character", "who", "from") if options.get(key)), None)
    return _sheet(table, lookup.anyone(table, name))


def _rules(table: Table, options: Options) -> Ruleset:
    if options.get("ruleset") in RULESETS:
        return table.records.rules(options["ruleset"])
    if "name" in options:  # someone new; only a character has a class
        return table.records.rules() if "class" in options else table.rules()
    if options.get("character") or lookup.owned(table):
        return table.records.rules(_subject(table, options).ruleset)
    return table.rules()


def _living(table: Table, options: Options) -> list[Combatant]:
    return [
        one
        for one in (lookup.present(table) if table.encounter else table.records.characters)
        if not one.gone
    ]


def _enemies_first(table: Table, options: Options) -> list[Combatant]:
    current = table.fight.current if table.encounter else None
    side = (current.bout.side if current else FOES) if table.authority.is_gm else PARTY
    targets = _living(table, options)
    if not table.authority.is_gm and (mine := lookup.owned(table)):
        targets = [one for one in targets if not target_obstacle(table.rules(), mine[0], Attack(), one)]
    return sorted(targets, key=lambda one: (one.bout.side == side, one.status != "up"))


def _mine(table: Table, options: Options) -> list[Combatant]:
    return [one for one in _living(table, options) if table.authority.controls(one)]


def _weapons(table: Table, options: Options) -> Iterable[str]:
    """The pack first, then the catalogue."""
    equipping = "name" not in options and (options.get("character") or lookup.owned(table))
    pack = _subject(table, options).weapons if equipping else ()
    return chain((arm.name for arm in pack if arm.usable), _rules(table, options).weapons())


def monsters(table: Table, typed: str, options: Options) -> list[Choice]:
    """The bestiary may hold thousands, so this searches its keys, which are folded already."""
    shelves, key = Bestiary(table).shelves, fold(typed)
    exact = (shelf[key] for shelf in shelves if key in shelf)
    holding = (shelf[name] for shelf in shelves for name in shelf if key in name)
    return [
        (name, name)
        for name in matching(typed, (one.name for one in islice(chain(exact, holding), 4 * MOST)))
    ]


combatants = people(lambda table, _: lookup.present(table))
targets = people(_enemies_first)
actors = people(_mine)
characters = people(lambda table, _: chain(lookup.owned(table), table.records.characters))
anyone = people(lambda table, _: chain(lookup.owned(table), lookup.known(table)))
character_lists = groups(lambda table, _: [*lookup.owned(table), *table.records.characters])
attackers = groups(_mine)
target_lists = groups(_living)
sides = names(lambda table, _: (PARTY, FOES, *(one.bout.side for one in lookup.present(table))))
effects = names(lambda table, _: (effect.name for one in _living(table, _) for effect in one.bout.effects))
rulesets = names(lambda table, _: RULESETS)
classes = names(lambda table, options: (*_rules(table, options).classes, *FOLLOWERS))
races = names(lambda table, _: RACES)
abilities = names(lambda table, _: LINES)
locations = names(lambda table, options: _rules(table, options).locations)
aims = names(lambda table, _: table.rules().locations)
stances = names(lambda table, _: table.rules().stances())
touches = names(lambda table, _: table.rules().touches())
carried = names(lambda table, options: items(_subject(table, options)))
own_weapons = names(
    lambda table, options: arms(_sheet(table, lookup.subject(table, options.get("attacker") or None)))
)
weapons = names(_weapons)
armors = names(lambda table, options: _rules(table, options).armors())
shields = names(lambda table, options: _rules(table, options).armors(shields=True))
places = names(lambda table, options: (*_rules(table, options).locations, SHIELD))
added_armor = names(
    lambda table, _: (kind.name for kinds in table.records.house.armor.values() for kind in kinds)
)
added_weapons = names(lambda table, _: (kind.name for kind in table.records.house.weapons))
