"""Autocomplete. It offers only what the caller may see."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, islice

from hauberk.campaign import lookup
from hauberk.campaign.bestiary import Bestiary
from hauberk.campaign.context import Context
from hauberk.commands.cog import Choice, Options, Suggest, SuggestCombatants
from hauberk.views.vitals import label
from hauberk.visibility import Viewer
from hauberk_rules.characters import casters
from hauberk_rules.characters.inventory import by_name
from hauberk_rules.characters.things import catalogue
from hauberk_rules.combat.actions import target_obstacle
from hauberk_rules.combat.attack import arms
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.data.classes import FOLLOWERS
from hauberk_rules.data.scores import RACES
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import LINES
from hauberk_rules.model.actions import Attack
from hauberk_rules.model.combatant import FOES, PARTY, Combatant, SpellSlot
from hauberk_rules.names import fold, plural, singular
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

MOST = 25


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Those that begin with what was typed, then those that hold it."""
    key = fold(typed)
    holding = [name for name in dict.fromkeys(names) if key in fold(name)]
    return sorted(holding, key=lambda name: not fold(name).startswith(key))[:MOST]


def names(source: Callable[[Context, Options], Iterable[str]]) -> Suggest:
    return lambda ctx, typed, options: [(name, name) for name in matching(typed, source(ctx, options))]


def people(source: Callable[[Context, Options], Iterable[Combatant]]) -> Suggest:
    """A label may end up in a public reply, so it holds only what everyone may know."""

    def suggest(ctx: Context, typed: str, options: Options) -> list[Choice]:
        found = {one.name: one for one in source(ctx, options)}
        everyone = Viewer.everyone(ctx.records.house)
        return [(label(everyone.combatant(found[name])), name) for name in matching(typed, found)]

    return SuggestCombatants(suggest)


def groups(source: Callable[[Context, Options], list[Combatant]]) -> Suggest:
    """Completes the last name of a list. Sides and groups come first, where no crowd can push them out."""

    def suggest(ctx: Context, typed: str, options: Options) -> list[Choice]:
        *earlier, last = (piece.strip() for piece in typed.split(","))
        among, chosen = source(ctx, options), set(map(fold, earlier))
        kinds = Counter(one.kind for one in among if one.kind)
        crowds = [
            *(one.state.side for one in among if one.state.channel),
            "all",
            *(plural(kind) for kind, number in kinds.items() if number > 1),
        ]
        each = [one.name for one in among]
        offered = crowds + each if len(among) > 1 else each + crowds
        lists = (", ".join([*earlier, name]) for name in matching(last, offered) if fold(name) not in chosen)
        return [(text, text) for text in lists]

    return SuggestCombatants(suggest)


def readable(ctx: Context, who: Combatant) -> Combatant:
    """Nothing is suggested from a sheet that the caller may not read."""
    if not ctx.permissions.viewer.sees_numbers(who):
        raise Refusal(f"Only the GM may see what {who.name} has.")
    return who


def _subject(ctx: Context, options: Options) -> Combatant:
    """Whom the command is about, as far as has been typed."""
    name = next((options[key] for key in ("character", "who", "from") if options.get(key)), None)
    return readable(ctx, lookup.anyone(ctx, name))


def _rules(ctx: Context, options: Options) -> Ruleset:
    if options.get("ruleset") in RULESETS:
        return ctx.records.rules(options["ruleset"])
    if "name" in options:  # someone new; only a character has a class
        return ctx.rules_for_class(str(options["class"])) if "class" in options else ctx.rules()
    if options.get("character") or lookup.owned(ctx):
        return ctx.records.rules(_subject(ctx, options).ruleset)
    return ctx.rules()


def _classes(ctx: Context, options: Options) -> list[str]:
    """Someone new may take a class of this channel's fight."""
    here = ctx.rules().classes if "name" in options and not options.get("ruleset") else ()
    return list(dict.fromkeys((*here, *_rules(ctx, options).classes, *FOLLOWERS)))


def _living(ctx: Context, options: Options) -> list[Combatant]:
    return [one for one in (lookup.present(ctx) if ctx.encounter else ctx.records.characters) if not one.gone]


def _enemies_first(ctx: Context, options: Options) -> list[Combatant]:
    current = ctx.fight.current if ctx.encounter else None
    side = (current.state.side if current else FOES) if ctx.permissions.is_gm else PARTY
    targets = _living(ctx, options)
    mine = [one for one in lookup.owned(ctx) if one.state.channel == ctx.caller.channel]
    if mine and not ctx.permissions.is_gm:
        targets = [one for one in targets if not target_obstacle(ctx.fight, mine[0], Attack(), one)]
    return sorted(targets, key=lambda one: (one.state.side == side, one.status != "up"))


def _mine(ctx: Context, options: Options) -> list[Combatant]:
    return [one for one in _living(ctx, options) if ctx.permissions.controls(one)]


def _weapons(ctx: Context, options: Options) -> Iterable[str]:
    """The pack first, then the catalogue."""
    equipping = "name" not in options and (options.get("character") or lookup.owned(ctx))
    pack = _subject(ctx, options).weapons if equipping else ()
    return chain((arm.name for arm in pack if arm.usable), _rules(ctx, options).weapons())


def things(ctx: Context, typed: str, options: Options) -> list[Choice]:
    """Completes the last name of a list, after any count."""
    last = re.split(r",(?!\d)", typed)[-1].lstrip(" 0123456789,")
    rules = ctx.rules()
    known = (*catalogue(rules), *(f"scroll of {spell.name}" for spell in casters.all_spells(rules)))
    lists = (typed.removesuffix(last) + name for name in matching(singular(last), known))
    return [(text, text) for text in lists]


def spells(typed: str, names: Iterable[str]) -> list[str]:
    """As `matching`, whether or not its inventor is typed."""
    known = list(names)
    return matching(typed, known) or matching(typed.partition(" ")[2] or typed, known)


def spell_lists(ctx: Context, typed: str, options: Options) -> list[Choice]:
    """Completes the last name of a list, with spells that would still fit."""
    who = lookup.character(ctx, options.get("character") or None)
    rules, last = ctx.rules(who.ruleset), re.split("[,;]", typed)[-1].lstrip()
    earlier = typed.removesuffix(last)
    room = casters.empty_slots(rules, casters.memorize(rules, who, earlier if fold(earlier) else casters.ANY))
    fitting = (one for one in casters.class_spells(rules, who) if room[SpellSlot(one.spell_list, one.level)])
    names = [casters.listable(one.name) for one in sorted(fitting, key=casters.likelihood(rules))]
    lists = (earlier + name for name in spells(last, names if earlier else [casters.ANY, *names]))
    return [(text, text) for text in lists]


def monsters(ctx: Context, typed: str, options: Options) -> list[Choice]:
    """The bestiary may hold thousands, so this searches its keys, which are folded already."""
    sources, key = Bestiary(ctx).sources, fold(typed)
    exact = (source[key] for source in sources if key in source)
    holding = (source[name] for source in sources for name in source if key in name)
    found = (one.name for one in islice(chain(exact, holding), 4 * MOST))
    return [(name, name) for name in matching(typed, found)]


combatants = people(lambda ctx, _: lookup.present(ctx))
targets = people(_enemies_first)
actors = people(_mine)
characters = people(lambda ctx, _: chain(lookup.owned(ctx), ctx.records.characters))
anyone = people(lambda ctx, _: chain(lookup.owned(ctx), lookup.known(ctx)))
character_lists = groups(lambda ctx, _: [*lookup.owned(ctx), *ctx.records.characters])
known_lists = groups(lambda ctx, _: lookup.known(ctx))
attackers = groups(_mine)
target_lists = groups(_living)
sides = names(lambda ctx, _: (PARTY, FOES, *(one.state.side for one in lookup.present(ctx))))
effects = names(lambda ctx, _: (effect.name for one in _living(ctx, _) for effect in one.state.effects))
rulesets = names(lambda ctx, _: RULESETS)
classes = names(_classes)
races = names(lambda ctx, _: RACES)
abilities = names(lambda ctx, _: LINES)
locations = names(lambda ctx, options: _rules(ctx, options).locations)
aims = names(lambda ctx, _: ctx.rules().locations)
stances = names(lambda ctx, _: ctx.rules().stances())
touches = names(lambda ctx, _: ctx.rules().touches())
carried = names(lambda ctx, options: by_name(_subject(ctx, options)))
own_weapons = names(
    lambda ctx, options: arms(readable(ctx, lookup.subject(ctx, options.get("attacker") or None)))
)
weapons = names(_weapons)
armors = names(lambda ctx, options: _rules(ctx, options).armors())
shields = names(lambda ctx, options: _rules(ctx, options).armors(shields=True))
places = names(lambda ctx, options: (*_rules(ctx, options).locations, SHIELD))
added_armor = names(
    lambda ctx, _: (kind.name for kinds in ctx.records.house.armor.values() for kind in kinds)
)
added_weapons = names(lambda ctx, _: (kind.name for kind in ctx.records.house.weapons))
