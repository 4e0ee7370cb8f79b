"""The longer phrases of a narration, each for one kind of event."""

from hauberk.markup import bold, counted, escape
from hauberk.viewer.glimpse import Glimpse
from hauberk.views.words import health, soundness
from hauberk.views.working import bracket, brief, d20, signed
from hauberk_rules import events as e
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.gear.items import Piece

_MARKS = {
    "helpless": "helpless", "no attacks": "no attacks", "no spells": "no spells",
    "double slots": "acts twice from next round", "even rounds only": "acts in even rounds",
}  # fmt: skip


def blow(event: e.Attacked, verb: str) -> str:
    weapon = event.weapon.name
    article = "an" if weapon[:1].lower() in "aeiou" and not event.thrown else "a"
    means = f" with {article} {'thrown ' * event.thrown}{escape(weapon)}" if weapon else ""
    flank = f" on the {event.facing.replace('-', ' ')}" if event.facing.endswith("side") else ""
    return f"{bold(event.who.name)} {verb} {bold(event.target.name)}{flank}{means}: {d20(event.roll)}"


def damage(event: e.DamageRolled) -> str:
    if (dice := event.dice) is None:
        return f"{event.total} damage"
    shown = f"{dice} typed" if isinstance(dice, int) else brief(dice)
    return f"{event.total} damage {bracket(shown, event.modifiers)}"


def struck(event: e.ArmorStruck) -> str:
    before, after, name = event.before, event.after, escape(event.before.model)
    if isinstance(event.who, Glimpse):
        return f"its {name} is struck ({soundness(after)})"
    wear = f" ({before.points} → {after.points} points{'' if after.usable else ', **ruined**'})"
    return f"{name} stops {event.stopped or 'nothing'}{wear if after != before else ''}"


def eaten(event: e.ArmorEaten) -> str:
    who, before, after = event.who, event.before, event.after
    fate = (
        "**is ruined**"
        if not after.usable
        else "escapes"
        if event.d100 and after == before
        else "is eaten away"
    )
    points = after.usable and after != before and not isinstance(who, Glimpse)
    return (
        f"{bold(who.name)}'s {escape(before.name)} {fate}"
        + f" ({before.points} → {after.points} points)" * points
        + f" (d100 {event.d100})" * bool(event.d100)
    )


def effect_laid(effect: Effect, rounds: int | None) -> str:
    figures = {
        "to hit": effect.hit,
        "damage": effect.damage,
        "defense": effect.defense,
        "saves": effect.saves,
    }
    terms = [f"{signed(size)} {what}" for what, size in figures.items() if size]
    terms += ["loses turns"] * effect.skip + [_MARKS[mark] for mark in effect.marks if mark in _MARKS]
    terms += [f"{effect.each_round} each round"] * bool(effect.each_round) + ["lasting"] * effect.lasting
    span = f" for {counted(rounds, 'round')}" if rounds else ""
    return bold(effect.name) + span + f" ({', '.join(terms)})" * bool(terms)


def wounds(before: Combatant, after: Combatant, state: str) -> str:
    losses = [
        f"{was - now} off {pool} ({was} → {now})"
        for pool, was, now in (("evasion", before.ep, after.ep), ("hit points", before.hp, after.hp))
        if was != now
    ]
    return ", ".join(losses + ([state] if after.status != before.status else [])) or "no harm done"


def state_of(combatant: Combatant) -> str:
    return health(combatant) if combatant.status == "up" else f"**{combatant.status}**"


def healing(before: Combatant, after: Combatant) -> str:
    if isinstance(after, Glimpse):
        risen = before.status != after.status
        return "still " * (after.status == "down") + health(after) + ", **up again**" * risen
    gains = [
        f"{was} → {now} {pool}"
        for pool, was, now in (("hit points", before.hp, after.hp), ("evasion points", before.ep, after.ep))
        if was != now
    ]
    if before.status != after.status:
        gains.append("**up again**")
    elif before.bout.bleeding and not after.bout.bleeding:
        gains.append("**wounds bound**")
    return ", ".join(gains) or "no change"


def initiative(event: e.InitiativeRolled) -> str:
    counts = " & ".join(str(slot.count) for slot in event.slots)
    return f"{escape(event.who.name)} on **{counts}** ({f'd10 {event.d10}' if event.d10 else 'typed'})"


def repair(event: e.RepairRolled) -> str:
    before, after = event.before, event.after
    whose = "the" if event.smith.id == event.who.id else f"{escape(event.who.name)}'s"
    die = f"d20 {event.natural}{' typed' if event.typed else ''}"
    bonus = f", {signed(event.bonus)} bonus" if event.bonus else ""
    if after == before:
        verb, outcome = "fails to repair", "nothing is mended"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        verb, outcome = (
            "repairs",
            f"{before.points} → {after.points} points, and its maximum is now {after.max}",
        )
    else:
        verb, outcome = "repairs", "it is sound again"
    return (
        f"{bold(event.smith.name)} {verb} {whose} {escape(before.name)} "
        f"({die}{bonus}, skill {event.smith.repair})\n"
        f"{counted(event.hours, 'hour')}: {outcome}"
    )
