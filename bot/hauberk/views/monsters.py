"""Monsters' figures and prepared encounters, which are for the GM."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hauberk.markup import bold, escape, lines, listed
from hauberk.views.dice import brief
from hauberk.views.sheet import idle_lines
from hauberk.views.spells import unknown_spells
from hauberk.views.vitals import attacks, figures, ranged, secrets
from hauberk_rules.data.monsters import Monster
from hauberk_rules.dice import Roll
from hauberk_rules.language.traits import traits
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Band, Prepared
from hauberk_rules.names import either
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.statblocks import Reading, write_routine
from hauberk_rules.statblocks.text import quote

_LABEL = re.compile(r"(?i)^(?:S[ADW]|MR|Special(?: attacks?| defen[cs]es?)?):? ")
_FEW = 4  # monsters, whose hit dice are shown as they fell


def printed(monster: Monster) -> str:
    """A bestiary entry as a one-line stat block."""
    weapon = monster.weapon and (f"{monster.swings} × " if monster.swings > 1 else "") + monster.weapon
    worn = " and ".join(map(str, monster.printed_armor))
    fields = {
        "AC": f"{monster.ac} ({worn})" if worn else monster.ac,
        "class": monster.character_class and f"{monster.character_class} {monster.level}",
        "HD": monster.hd,
        "hp": monster.hp,
        "EP": monster.ep or None,
        "THAC0": monster.thac0,
        "weapon": weapon,
        "also": monster.second_weapon,
        "Dmg": write_routine(monster.attacks) or None,
        "in even rounds": "one more blow" if monster.extra_blow else None,
        "armor": monster.armor,
        "shield": monster.shield,
        "speed": monster.speed or None,
        "size": None if monster.size == "medium" else monster.size,
        "morale": monster.morale and f"{monster.morale} (2d10)",
        "XP": monster.xp,
    }
    block = "; ".join(f"{label} {value}" for label, value in fields.items() if value is not None)
    return f"{bold(monster.name)}: {escape(block)}"


def entry(monster: Monster) -> str:
    return lines(printed(monster), abilities(monster))


def abilities(monster: Monster) -> str:
    """What is applied, what is suggested, and what else is left in its note."""
    quoted = {words for it in monster.suggestions for words in it.printed.split("; ")}
    parts = re.split(r"(?<=[.;]) (?<!vs\. )", monster.note)
    left = " ".join(part for part in parts if _LABEL.sub("", part).strip(".;") not in quoted).rstrip(";")
    return lines(
        f"✨ Applied: {escape('; '.join(monster.abilities))}" if monster.abilities else None,
        *_suggested(monster),
        f"-# 📝 Left to you: {escape(left)}" if left else None,
    )


def _suggested(monster: Monster | Combatant) -> list[str]:
    offered = defaultdict[str, list[str]](list)
    for it in monster.suggestions:
        if it.line not in monster.abilities:
            offered[it.printed].append(bold(it.line))
    return [f"💡 Press to apply: {'; '.join(each)}, for “{escape(words)}”" for words, each in offered.items()]


def in_sum(monsters: Sequence[Monster]) -> str | None:
    """The same, counted for many."""
    waiting = [one.name for one in monsters if one.suggestions]
    applied, noted = sum(len(one.abilities) for one in monsters), sum(bool(one.note) for one in monsters)
    offers = sum(len(one.suggestions) for one in monsters)
    return (
        lines(
            f"✨ Abilities applied: {applied:,}" if applied else None,
            f"💡 Suggested: {offers:,}, for {listed(waiting, 10)}. `/bestiary show` has their buttons."
            if offers
            else None,
            f"-# 📝 With a note left to you: {noted:,}" if noted else None,
        )
        or None
    )


def kept(fields: Mapping[str, object]) -> str | None:
    """The printed figures that an edit has left, though they come before what it changed."""
    labels = {"thac0": "THAC0", "xp": "XP", "character_class": "class"}
    shown = [f"{labels.get(field, field)} {value}" for field, value in fields.items() if value != "none"]
    if not shown:
        return None
    ways = [f"`{field}:none`" for field in fields if field in ("hp", "weapon")]
    if "armor" in fields:
        ways.append("`armor:none` with `ac`")
    advice = f" To drop one, give {either(ways)}." if ways else ""
    return f"⚠️ Kept as printed, and still in force: {escape(', '.join(shown))}.{advice}"


def reading(read: Reading) -> str:
    """What was read, and what had to be assumed."""
    rating = read.monster.morale
    converted = rating and str(rating) not in re.findall(r"\d+", read.printed_morale)
    return lines(
        f"Read {entry(read.monster)}",
        f"-# ML {escape(quote(read.printed_morale))} became morale {rating} (2d10)" if converted else None,
        f"⚠️ {escape('; '.join(read.assumed))}" if read.assumed else None,
    )


def in_ruleset(rules: Ruleset, monster: Combatant) -> str:
    """What a ruleset has made of it."""
    kinds = dict.fromkeys(piece.kind for piece in monster.worn)
    armor = ", ".join(f"{escape(kind.name)} ({kind})" for kind in kinds)
    return f"{figures(rules, monster)} · {attacks(rules, monster)} · {armor or 'no armor'}"


def added(rules: Ruleset, made: list[tuple[Combatant, Roll | None]], *, pasted: bool = False) -> str:
    first = made[0][0]
    points = ", ".join(
        f"{one.hp}" + (f" ({brief(roll)})" if roll and roll.expression.dice and len(made) <= _FEW else "")
        for one, roll in made
    )
    pools = f"Hit points: {points}{f'; {first.ep} EP' if first.ep else ''}"
    doubts = idle_lines(first), unknown_spells(rules, first)
    return lines(
        pools, in_ruleset(rules, first), *(() if pasted else (secrets(first), *_suggested(first))), *doubts
    )


def not_finished(regenerating: list[Combatant]) -> str:
    """What it would take to keep the fallen down."""
    alike: dict[str, list[str]] = {}
    for one in regenerating:
        line = traits(one).regenerates
        alike.setdefault(either(line.unless) if line and line.unless else "any wound", []).append(one.name)
    rows = (f"{ranged(names)}. It takes {bane} to kill." for bane, names in alike.items())
    return lines(*(f"⚠️ Down but regenerating: {row}" for row in rows))


def in_brief(prepared: Prepared) -> str:
    bands = (f"{band.count} × {band.name}" for line in prepared.lines for band in line)
    return f"{_title(prepared)}: {listed(bands, 4) or 'treasure alone'}"


def in_full(prepared: Prepared) -> str:
    rows = [_title(prepared), prose(prepared)]
    for first, last, line in prepared.rows:
        faces = f"`{first}:` " if first == last else f"`{first}-{last}:` "
        rows.append((faces if prepared.random else "") + (_line(line) or "no encounter"))
        rows += (abilities(band.monster) for band in line if not isinstance(band.monster, str))
    treasure = f"Treasure: {escape(prepared.treasure)}" if prepared.treasure else None
    return lines(*rows, treasure, *(f"⚠️ {escape(doubt)}" for doubt in prepared.doubts))


def prose(prepared: Prepared) -> str:
    return prepared.prose and "📖 " + lines(*map(escape, prepared.prose.splitlines()))


def _title(prepared: Prepared) -> str:
    about = (
        prepared.random and prepared.dice,
        prepared.distance and f"at {prepared.distance:,} ft",
        prepared.abreast and f"{prepared.abreast} abreast",
        prepared.behind and "from behind",
    )
    told = ", ".join(part for part in about if part)
    return bold(prepared.name) + (f" ({told})" if told else "")


def _line(bands: Iterable[Band]) -> str:
    return ", ".join(
        f"{escape(band.count)} × "
        + (bold(band.monster) if isinstance(band.monster, str) else printed(band.monster))
        + (f"; hp {', '.join(map(str, band.hit_points))}" if band.hit_points else "")
        for band in bands
    )
