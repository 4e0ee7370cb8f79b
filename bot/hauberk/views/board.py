"""The state of a fight: the pinned board, /encounter status, and whose turn it is."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hauberk.markup import bold, escape, lines, listed, mention
from hauberk.views.dice import signed
from hauberk.views.vitals import attacks, figures, health, kind_of, ranged, secrets, stage, vitals
from hauberk.visibility import Known, KnownFight
from hauberk_rules.combat.ammunition import quiver
from hauberk_rules.combat.ground import STEP, Ground
from hauberk_rules.house import GROUND
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import PARTY, Combatant
from hauberk_rules.model.encounter import Slot
from hauberk_rules.model.items import written
from hauberk_rules.ruleset import Ruleset

BOARD_ROWS = 25
BOARD_LENGTH = 3_000  # of the rows, which leaves room in an embed for the rest
_GROUND_LENGTH = 400
_FEW = 3


class Row(NamedTuple):
    who: Known
    slot: Slot | None
    to_come: bool
    alike: tuple[str, ...] = ()  # the names of the monsters that share it


def board(fight: KnownFight, room: int = BOARD_LENGTH) -> str:
    """A crowd is cut to the characters and those who act next, with a tally of each side."""
    every, line = _rows(fight), lines(ground(fight), *_areas(fight)) or None
    rows = _shared(fight, every)
    room -= len(line or "")
    shown = _fitting(_lines(fight, rows), room)
    if len(shown) < len(rows):
        shown = [*_crowded(fight, rows, room), *_tally(fight), "`/encounter status` lists everyone."]
    else:
        shown += _fallen(fight)
    return lines(_heading(fight), line, *shown, _waiting(fight, every))


def _crowded(fight: KnownFight, rows: list[Row], room: int) -> list[str]:
    """Monsters give up their rows, the furthest off first. If that is not enough, so do the characters."""
    # Of a character's rows, the last here is kept: the next to come.
    ranked = sorted(rows, key=lambda row: not row.to_come)[::-1]
    characters = {row.who.id: row for row in ranked if not row.who.monster}
    monsters = [row for row in rows if row.who.monster and (row.to_come or not fight.encounter.round)]
    for most in range(max(BOARD_ROWS - len(characters), 0), -1, -1):
        kept = set(map(id, (*characters.values(), *monsters[:most])))
        if len(shown := _fitting(_lines(fight, [row for row in rows if id(row) in kept]), room)) == len(kept):
            return shown
    points = {one.id: f"{escape(one.name[:20])} {one.hp}" for one in fight.characters}
    brief = [points[id_] for id_ in characters]
    fitting = _fitting(iter(", ".join(brief[at : at + 8]) for at in range(0, len(brief), 8)), room)
    return ["**Hit points**", *fitting, *(["… and more"] if 8 * len(fitting) < len(brief) else [])]


def status(fight: KnownFight) -> str:
    rows = _rows(fight)
    run_by = f"-# {fight.rules.title} · GM {', '.join(map(mention, fight.encounter.gms)) or 'wanted'}"
    return lines(
        _heading(fight),
        run_by,
        ground(fight),
        *_areas(fight),
        *_lines(fight, rows, details=True),
        *_fallen(fight),
        _waiting(fight, rows),
    )


def _heading(fight: KnownFight) -> str:
    encounter = fight.encounter
    return f"### {escape(encounter.name)}: {stage(encounter)}"


def ground(fight: KnownFight) -> str | None:
    """`Vex, Syl · Bran ⚔️ Orc 1–4 · 60 ft · Slinger`: those who stand, from the party's rear onwards."""
    places: dict[int, dict[str, list[str]]] = {}
    for one in sorted(fight.roster, key=lambda one: (one.at, one.state.side != PARTY)):
        if one.status == "up":
            places.setdefault(one.at, {}).setdefault(one.state.side, []).append(one.name)
    if not fight.rules.house[GROUND] or sum(map(len, places.values())) < 2:
        return None
    line, last = "", None
    for at, sides in places.items():
        if last is not None:
            opposed = len(places[last].keys() | sides.keys()) > 1
            line += f" · {at - last:,} ft · " if at - last > STEP else " ⚔️ " if opposed else " · "
        crowd = " × ".join(ranged(names, 4) for names in sides.values())
        if len(line + crowd) > _GROUND_LENGTH:
            return f"{line}…"
        line, last = line + crowd, at
    return line


def _areas(fight: KnownFight) -> Iterator[str]:
    """`☁️ web, until round 5: Orc 1–3`."""
    encounter, on = fight.encounter, bool(fight.rules.house[GROUND])
    present = [one for one in fight.roster if not one.gone]
    for area in (area for area in encounter.lingering if area.until >= encounter.round):
        inside = ranged((one.name for one in present if area.covers(one.id, one.at, ground=on)), 2)
        if not inside and on and present:
            feet, name = min((max(area.low - one.at, one.at - area.high), one.name) for one in present)
            inside = f"empty, {feet:,} ft from {escape(name)}"
        yield f"☁️ {bold(area.intent.name)} to round {area.until}: {inside or 'empty'}"


def _rows(fight: KnownFight) -> list[Row]:
    """Each slot in order, then those who have none."""
    encounter = fight.encounter
    rows = []
    for at, slot in enumerate(encounter.slots):
        to_come = slot.key in fight.pending and (fight.open_order or at >= encounter.turn)
        rows.append(Row(fight.combatants[slot.who], slot, to_come))
    placed = {slot.who for slot in encounter.slots}
    rows += [Row(combatant, None, False) for combatant in fight.roster if combatant.id not in placed]
    gone = {one.id for one in _gone(fight)}
    return [row for row in rows if row.who.id not in gone or row.slot == encounter.slot is not None]


def _shared(fight: KnownFight, rows: list[Row]) -> list[Row]:
    """Monsters of a kind that come together, and of which the same would be said, have one row."""
    encounter, seen = fight.encounter, set[str]()

    def likeness(row: Row) -> object:
        who, slot, again = row.who, row.slot, row.who.id in seen
        seen.add(who.id)
        if not who.monster or (slot and (slot.intent or slot == encounter.slot)):
            return id(row)
        looks = vitals(fight.rules, who, encounter.round)
        return kind_of(who.name), slot and slot.count, row.to_come, again, looks

    runs = (list(run) for _, run in groupby(rows, likeness))
    return [first._replace(alike=tuple(row.who.name for row in rest)) for first, *rest in runs]


def _gone(fight: KnownFight) -> list[Known]:
    """The monsters that are out of it, once they are too many for a row each."""
    gone = [one for one in fight.roster if one.monster and one.gone]
    return gone if len(gone) > _FEW else []


def _fallen(fight: KnownFight) -> list[str]:
    gone = _gone(fight)
    return [
        f"▫️ ~~{ranged((one.name for one in gone if one.status == status), 4)}~~ {status}"
        for status in dict.fromkeys(one.status for one in gone)
    ]


def _lines(fight: KnownFight, rows: list[Row], *, details: bool = False) -> Iterator[str]:
    if not fight.roster:
        yield "Nobody is here yet."
    rules, told = fight.rules, set()
    for combatant, slot, to_come, alike in rows:
        names = ranged((combatant.name, *alike))
        name = f"~~{names}~~" if combatant.gone else f"**{names}**"
        marker = "▶️" if slot and slot == fight.encounter.slot else "🔹" if to_come else "▫️"
        line = f"{marker} {f'`{slot.count:>2}` ' if slot else ''}{name}"
        if slot and slot.intent and to_come:
            line += f" readies {escape(slot.intent.name)} ·"
        if combatant.id in told:
            yield f"{line} again"
            continue
        told.add(combatant.id)
        line += f" {vitals(rules, combatant, fight.encounter.round)}"
        if details and isinstance(combatant, Combatant) and not combatant.gone:
            line += f"\n-# {figures(rules, combatant)} · {attacks(rules, combatant)}"
            if (notes := secrets(combatant)) and notes not in told:  # once for all of a kind
                told.add(notes)
                line += f"\n{notes}"
        yield line


def _waiting(fight: KnownFight, rows: list[Row]) -> str | None:
    if not (fight.open_order and fight.encounter.round):
        return None
    players_first = sorted((row.who for row in rows if row.to_come), key=lambda who: who.monster)
    return f"**Still to act:** {listed(dict.fromkeys(who.name for who in players_first), 8) or 'nobody'}"


def _fitting(rows: Iterator[str], room: int) -> list[str]:
    kept: list[str] = []
    length = 0
    for row in rows:
        if len(kept) == BOARD_ROWS or (length := length + len(row) + 1) > room:
            break
        kept.append(row)
    return kept


def _tally(fight: KnownFight) -> list[str]:
    sides: dict[str, Counter[str]] = {}
    for combatant in fight.roster:
        sides.setdefault(combatant.state.side, Counter())[health(combatant)] += 1
    return [
        f"{bold(side[:20])}: {', '.join(f'{count} {state}' for state, count in states.most_common())}"
        for side, states in list(sides.items())[:4]
    ] + ([f"… and {len(sides) - 4} more sides"] if len(sides) > 4 else [])


# Whose turn it is

MOST_CALLED = 15


def whose(who: Known, slot: Slot) -> str:
    return f"▶️ {bold(who.name)}'s turn" + (f", for {escape(slot.intent.name)}" if slot.intent else "")


def turn(
    rules: Ruleset, round_: int, who: Known, slot: Slot, ping: str | None = None, *, recalls: bool = True
) -> str:
    called = f" {mention(ping)}" if ping else ""
    if who.state.auto:
        return f"⏸️ Paused before {bold(who.name)}'s turn{called}"
    facts = " · ".join(filter(None, (vitals(rules, who, round_), _shots_left(who))))
    status = None if facts == "unhurt" else f"-# {facts}"
    return lines(whose(who, slot) + called, status, _news(who) if recalls else None)


def _shots_left(who: Known) -> str | None:
    """For a character who counts them."""
    if not isinstance(who, Combatant) or who.monster or not (weapon := who.holding()):
        return None
    stack = weapon if weapon.count else quiver(who, weapon)
    return escape(written(stack, always_count=True)) if stack else None


def on_you(ground: Ground, who: Combatant) -> str | None:
    """Those who are engaged with someone, by where they stand. None of them is ever hidden."""
    around: dict[str, list[str]] = {}
    for one in ground.engaged_with(who):
        around.setdefault(ground.facing(one) or "front", []).append(one.name)
    told = [
        ranged(names, 4) + ("" if facing == "front" else f" ({facing.replace('-', ' ')})")
        for facing, names in around.items()
    ]
    return f"On {'it' if who.monster else 'you'}: {' · '.join(told)}" if told else None


def has_older_news(who: Known, before: Known) -> bool:
    """Whether they have news from before the message in hand, which tells the rest itself."""
    now, then = who.state.last_seen, before.state.last_seen
    if not (now and then and _news(before)):
        return False
    return then == replace(now, attackers=now.attackers[: len(then.attackers)], others=then.others)


def _news(who: Known) -> str | None:
    """What has happened to a character since it last acted."""
    then = who.state.last_seen
    if then is None or not isinstance(who, Combatant):
        return None
    now = who.as_seen()
    news = []
    if then.attackers:
        news.append(f"attacked by {ranged(then.attackers)}{' and others' if then.others else ''}")
    changes = {"hp": now.hp - then.hp, "EP": now.ep - then.ep}
    if changed := [f"{signed(change)} {pool}" for pool, change in changes.items() if change]:
        news.append(", ".join(changed))
    if begun := [name for name in now.effects if name not in then.effects]:
        news.append(f"now {listed(begun, 4)}")
    if ended := [name for name in then.effects if name not in now.effects]:
        news.append(f"no longer {listed(ended, 4)}")
    return f"Since you last acted: {'; '.join(news)}" if news else None


def still_to_act(waiting: list[Combatant], *, ping: bool) -> str | None:
    """In open order, the characters who have a slot left."""
    names = [escape(one.name) + (f" {mention(one.owner)}" if ping and one.owner else "") for one in waiting]
    rest = f" and {len(names) - MOST_CALLED} more" if len(names) > MOST_CALLED else ""
    return f"Still to act, in any order: {', '.join(names[:MOST_CALLED])}{rest}" if names else None
