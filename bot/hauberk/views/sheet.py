"""A character's sheet, and what it has been up to between fights."""

from typing import get_args

from hauberk.markup import bold, counted, escape, lines, listed, mention
from hauberk.views.dice import signed
from hauberk.views.experience import progress
from hauberk.views.spells import spell_list, unknown_spells
from hauberk.views.vitals import figures, pools, rounds_left, spell_slots, weapon_wear
from hauberk_rules.characters.inventory import by_name
from hauberk_rules.combat.riders import idle_riders
from hauberk_rules.combat.spells import uses_left
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.data.classes import SAVE_BONUS
from hauberk_rules.data.items import COINS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.saves import Save
from hauberk_rules.data.scores import race_lines
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Coin, Item, Piece, Thing, Weapon, written
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.statblocks import write_routine


def title(who: Combatant) -> str:
    levels = "/".join(map(str, who.class_levels.values()))
    if not who.character_class:
        return bold(who.name)
    race = f"{who.race} " if who.race else ""
    return f"{bold(who.name)}, level {levels} {race}{who.character_class}"


def sheet(rules: Ruleset, who: Combatant) -> str:
    scores = [f"Str {who.strength}", f"Dex {who.dexterity}", f"Con {who.constitution}"]
    if rules.has_class_powers:
        scores.append(f"Wis {who.wisdom}")
    scores += [f"speed {signed(who.speed)}", who.size]
    if rules.gear_wears:
        scores.append(f"repair {who.repair}")
    saves = ", ".join(f"{name} {rules.save_needed(who, name)}" for name in get_args(Save))
    saves += "".join(
        f" · {signed(SAVE_BONUS[name])} as a {name}" for name in who.class_levels if name in SAVE_BONUS
    )
    slots, uses, effects = spell_slots(rules, who), uses_left(who), who.state.effects
    under = (effect.name + ("" if who.state.channel else rounds_left(effect)) for effect in effects)
    pack = [(name, item) for name, item in by_name(who).items() if not item.in_use]
    coins = sorted((item for _, item in pack if isinstance(item, Coin)), key=lambda one: -COINS[one.name])
    return lines(
        title(who),
        f"-# {rules.title}" + (f" · played by {mention(who.owner)}" if who.owner else ""),
        f"{pools(who)} · {figures(rules, who)}",
        " · ".join(scores),
        f"Saves: {saves}",
        progress(rules, who),
        f"Morale {who.morale}" if who.morale else None,
        f"🎯 Specialist: {escape(who.specialty)}" if who.specialty else None,
        f"✨ Slots left: {slots}" if slots else None,
        spell_list(rules, who),
        *(f"✨ {escape(line)}" for line in (*race_lines(who.race, who.constitution), *who.abilities)),
        idle_lines(who),
        unknown_spells(rules, who),
        f"✨ Uses left: {listed(f'{name} {left}' for name, left in uses.items())}" if uses else None,
        f"Under effects: {listed(under)}" if effects else None,
        f"⚔️ {escape(write_routine(who.natural_attacks))}" if who.natural_attacks else None,
        *(f"⚔️ {_item(rules, arm.name, arm)}" for arm in who.weapons if arm.hand),
        *_armor(rules, who),
        *(f"🎒 {_item(rules, name, item)}" for name, item in pack if not isinstance(item, Coin)),
        f"💰 {listed(map(written, coins))}" if coins else None,
        f"-# {escape(who.note)}" if who.note else None,
    )


def idle_lines(who: Combatant) -> str | None:
    blows = dict.fromkeys(rider.blow for rider in idle_riders(who))
    if not blows:
        return None
    return f"⚠️ No blow is called {listed(blows)}, so its rider is idle. Name one, as in `damage:bite 1d6`."


def lost_lines(old: Combatant | Monster, new: Combatant | Monster) -> str | None:
    """In a form that can be typed back."""
    lost = [line for line in old.abilities if line not in new.abilities]
    if not lost:
        return None
    return (
        f"⚠️ No longer: {escape('; '.join(lost))}\n-# `abilities` replaces every line, so repeat any to keep."
    )


def outfit(who: Combatant) -> str:
    """What is worn and held, in a few words."""
    held = (arm.name for arm in who.weapons if arm.hand)
    natural = (blow.name for blow in who.natural_attacks if blow.name)
    gear = dict.fromkeys([*(piece.model for piece in who.worn), *held, *natural])
    return listed(gear) or "no weapon or armor"


def downtime(who: Combatant) -> str:
    spent = who.downtime
    time_off = [f"{counted(spent.days, 'day')} of rest"] if spent.days else []
    time_off += [f"{counted(spent.hours, 'hour')} of repair"] if spent.hours else []
    edits = [
        f"{edit.what} {edit.was} → {edit.now}" if edit.was else f"{edit.what}: {edit.now}"
        for edit in spent.edits
        if edit.what != "new gear"
    ]
    gear = [edit.now for edit in spent.edits if edit.what == "new gear"]
    return lines(
        f"Since its last fight: {', '.join(time_off)}" if time_off else None,
        f"New gear: {escape(', '.join(gear))}" if gear else None,
        f"Changed by hand: {escape('; '.join(edits))}" if edits else None,
    )


def _armor(rules: Ruleset, who: Combatant) -> list[str]:
    """One line for all the places whose armor is alike."""
    alike: dict[str, list[str]] = {}
    for place in (*rules.locations, SHIELD):
        if piece := who.wearing(place):
            alike.setdefault(_item(rules, piece.model, piece), []).append(place)
    whole = list(rules.locations)
    return [
        f"🛡️ {text}" if places in (whole, [SHIELD]) else f"🛡️ {', '.join(places)}: {text}"
        for text, places in alike.items()
    ]


def _item(rules: Ruleset, name: str, item: Item) -> str:
    if isinstance(item, Weapon):
        name = name if item.count is None else f"{name} ×{item.count:,}"
        facts = [escape(item.kind.damage), *(["off hand"] if item.hand == "off" else []), *weapon_wear(item)]
    elif isinstance(item, Thing) and item.kind.lines:
        return escape(f"{written(item)}: {'; '.join(item.kind.lines)}")
    elif not isinstance(item, Piece):
        return escape(written(item))
    else:
        stops = item.protection
        wear = [*([f"stops {stops}"] if stops else []), f"{item.points}/{item.max} points"]
        facts = wear if rules.gear_wears else [str(item.kind) if item.usable else "**ruined**"]
    return f"{escape(name)} ({', '.join(facts)})"
