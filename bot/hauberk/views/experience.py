"""Awards of experience, and what a new level brings."""

from typing import get_args

from hauberk.markup import bold, lines, listed
from hauberk.views.vitals import spell_slots
from hauberk_rules.characters.experience import share_of
from hauberk_rules.characters.levels import Advance, is_due, next_level, written_level
from hauberk_rules.data.classes import backstab_multiplier
from hauberk_rules.data.saves import Save
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset


def awarded(total: int | None, awards: list[tuple[Combatant, int]]) -> str:
    """With no total, each was given their own amount."""
    names: dict[int, list[str]] = {}
    for one, amount in sorted(awards, key=lambda each: -each[1]):
        names.setdefault(amount, []).append(one.name)
    parts = "; ".join(
        f"{amount:,}{' each' if len(alike) > 1 else ''} to {listed(alike)}" for amount, alike in names.items()
    )
    if total is None:
        return f"⭐ **XP**: {parts}"
    return f"⭐ **{total:,} XP**" + (
        f": {parts}" if len(awards) > 1 else f" to {listed(names[awards[0][1]])}"
    )


def progress(rules: Ruleset, who: Combatant) -> str | None:
    """For the sheet."""
    facts = [f"{who.xp:,} XP"] if who.xp else []
    if is_due(rules, who):
        facts.append("a level is due: `/character level`")
    elif who.xp and (coming := next_level(rules, who)):
        facts.append(f"next level at {coming[1]:,}")
    if not who.monster and (share := share_of(who)) != "1":
        facts.append("half a share" if share == "half" else "no share")
    return " · ".join(facts) or None


def advanced(rules: Ruleset, before: Combatant, advance: Advance) -> str:
    after = advance.after
    was, now = _by_level(rules, before), _by_level(rules, after)
    working = [f"d{advance.sides} {advance.rolled}" if advance.sides else f"a fixed {advance.rolled}"]
    if after.levels:
        working.append(f"÷ {len(after.levels)} classes")
    if advance.bonus:
        working.append(f"{advance.bonus:+} Con")
    saves = [
        f"{name} {rules.save_needed(before, name)} → {rules.save_needed(after, name)}"
        for name in get_args(Save)
        if rules.save_needed(before, name) != rules.save_needed(after, name)
    ]
    return lines(
        f"⬆️ {bold(after.name)} is now a level **{written_level(after)}** {after.character_class}",
        f"Hit points {before.max_hp} → **{after.max_hp}** ({' '.join(working)})",
        *(f"{what} {was[what]} → **{now[what]}**" for what in now if was[what] != now[what]),
        f"Saves: {', '.join(saves)}" if saves else None,
    )


def _by_level(rules: Ruleset, who: Combatant) -> dict[str, object]:
    attacks = sum(len(rules.timings(who, 1, round_)) for round_ in (1, 2))
    thief = who.class_levels.get("thief") if rules.has_class_powers else None
    return {
        "THAC0": rules.thac0(who),
        "Attacks a round": f"{attacks}/2" if attacks % 2 else attacks // 2,
        "Spells": spell_slots(rules, replace(who, used=())) or "none",
        "Backstab": f"×{backstab_multiplier(thief)}" if thief else "none",
    }
