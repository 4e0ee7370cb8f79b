"""The log, on screen and as a file, and what an undo has put back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hauberk.markup import MENTION, bold, escape, lines, moment, plain, struck_out, utc
from hauberk.storage.records import Change, Entry
from hauberk.views.vitals import health, ranged, spell_slots, weapon_wear
from hauberk.visibility import Known, PublicMonster, Viewer
from hauberk_rules.characters.casters import spells_left, write_memorized
from hauberk_rules.combat.spells import uses_left
from hauberk_rules.data.armor import BODY, SHIELD
from hauberk_rules.house import House
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

Told = tuple[Entry, str]

_TURN = "▶️ "
_TURNS_SHOWN = 8
_PLACE = re.compile(r"<(#|@&)\d+>")


def is_bare_turn(told: Told) -> bool:
    """Whether it says nothing but whose turn came next."""
    entry, text = told
    return text.startswith(_TURN) and "\n" not in text and not entry.undone


def on_screen(entries: list[Told]) -> str:
    """A long one is sent as a file, where a mention would be a number. So those known are named here too."""
    names = _names(entries)
    text = "\n".join(_paragraphs(entries))
    return MENTION.sub(lambda found: names.get(found[1], found[0]), text)


def as_file(entries: list[Told]) -> bytes:
    names = _names(entries)

    def named(text: str) -> str:
        text = _PLACE.sub(lambda found: "another channel" if found[1] == "#" else "a role", text)
        return plain(MENTION.sub(lambda found: names.get(found[1], "a member"), text))

    return "\n".join(
        f"{utc(entry.at)}  {plain(escape(entry.member_name))}  "
        f"{entry.command}{'  [UNDONE]' if entry.undone else ''}\n{named(text)}\n"
        for entry, text in entries
    ).encode()


def _names(entries: list[Told]) -> dict[str, str]:
    """Each author's latest, by their id."""
    return {entry.member: escape(entry.member_name) for entry, _ in entries if entry.member}


def _paragraphs(entries: list[Told]) -> Iterator[str]:
    for bare, run in groupby(entries, is_bare_turn):
        if bare:
            yield _folded(list(run))
        else:
            for entry, text in run:
                yield f"{_heading([entry])}\n{struck_out(text) if entry.undone else text}"


def _folded(run: list[Told]) -> str:
    turns = [text.removeprefix(_TURN) for _, text in run]
    if len(turns) > _TURNS_SHOWN:
        turns[: 1 - _TURNS_SHOWN] = [f"{len(turns) + 1 - _TURNS_SHOWN} turns"]
    return f"{_heading([entry for entry, _ in run])}\n{_TURN}{' → '.join(turns)}"


def _heading(entries: list[Entry]) -> str:
    who = ", ".join(dict.fromkeys(escape(entry.member_name) for entry in entries))
    what = ", ".join(dict.fromkeys(escape(entry.command) for entry in entries))
    return f"-# {moment(entries[-1].at)} · {who} · {what}{' · undone' if entries[-1].undone else ''}"


# What an undo has put back

_MOST_LINES, _MOST_PARTS = 6, 6
_LINES_RECALLED, _LONGEST_RECALLED = 4, 300


def recalled(text: str) -> str:
    """An entry's first lines, struck out and without their small print, and how many more there were."""
    said = [line for line in text.splitlines() if line and not line.startswith(("-# ", _TURN))]
    said = said or text.splitlines()
    shown = said if len(said) == _LINES_RECALLED + 1 else said[:_LINES_RECALLED]
    rest = len(said) - len(shown)
    more = f"-# … and {rest:,} more lines, which `/log` keeps" if rest else None
    return lines(*(struck_out(_shortened(line)) for line in shown), more)


def _shortened(line: str) -> str:
    if len(line) <= _LONGEST_RECALLED:
        return line
    return line[:_LONGEST_RECALLED].rpartition(" ")[0] + " …"


def restored(viewer: Viewer, house: House, changes: Iterable[Change]) -> str:
    """How each now stands, in whatever has changed. Those of whom the same is said share a line."""
    alike: dict[str, list[str]] = {}
    for change in sorted((it for it in changes if it.kind == "combatant"), key=_characters_first):
        states = [one for one in (change.before, change.after) if one]
        if not viewer.sees(*states):
            continue
        if len(states) == 1:
            told = "back" if change.before else "gone"
        else:
            now, was = map(viewer.combatant, states)
            told = _cut(list(_differences(RULESETS[states[0].ruleset](house), now, was)))
        if told:
            alike.setdefault(told, []).append(states[0].name)
    groups = list(alike.items())
    others = sum(len(names) for _, names in groups[_MOST_LINES:])
    return lines(
        *(f"**{ranged(names)}**: {told}" for told, names in groups[:_MOST_LINES]),
        f"-# … and {others} more" if others else None,
    )


def _characters_first(change: Change) -> tuple[bool, int]:
    who = change.before or change.after
    return who.monster, who.state.seat


def _cut(parts: list[str]) -> str:
    rest = f" and {len(parts) - _MOST_PARTS} more" if len(parts) > _MOST_PARTS else ""
    return ", ".join(parts[:_MOST_PARTS]) + rest


def _differences(rules: Ruleset, now: Known, was: Known) -> Iterator[str]:
    yield from _health(now, was)
    if now.state.channel != was.state.channel:
        yield "back in the fight" if now.state.channel else "out of the fight"
    effects, earlier = ({effect.name: None for effect in one.state.effects} for one in (now, was))
    yield from (f"{escape(name)} again" for name in effects if name not in earlier)
    yield from (f"no longer {escape(name)}" for name in earlier if name not in effects)
    if isinstance(now, PublicMonster):
        yield from (f"{it.name} {it.soundness}" for it in now.worn if it not in was.worn)
    elif isinstance(was, Combatant):
        yield from _supplies(rules, now, was)


def _supplies(rules: Ruleset, now: Combatant, was: Combatant) -> Iterator[str]:
    if (slots := spell_slots(rules, now)) and slots != spell_slots(rules, was):
        yield f"slots {slots}"
    if now.memorized != was.memorized:
        yield f"memorized {escape(write_memorized(now))}" if now.memorized else "no list of spells"
    elif ready := spells_left(rules, now):
        had = spells_left(rules, was) or {}
        yield from (f"{escape(name)} {left} left" for name, left in ready.items() if left != had.get(name))
    spent = uses_left(was)
    yield from (
        f"{escape(name)} {left} left" for name, left in uses_left(now).items() if left != spent.get(name)
    )
    for piece in now.worn:
        if piece not in was.worn:
            yield _place(piece.place) + (f" {piece.points}/{piece.max}" if rules.gear_wears else "")
    wear = {arm.name: weapon_wear(arm) for arm in was.weapons}
    for arm in now.weapons:
        if arm.name not in wear:
            yield f"has the {escape(arm.name)}"
        elif weapon_wear(arm) != wear[arm.name]:
            yield f"{escape(arm.name)} ({', '.join(weapon_wear(arm)) or 'sound'})"


def _health(now: Known, was: Known) -> Iterator[str]:
    if was.dead and not now.dead:
        yield bold("alive")
    if isinstance(now, PublicMonster) or isinstance(was, PublicMonster):
        if health(now) != health(was):
            yield health(now)
        return
    if (now.hp, now.max_hp) != (was.hp, was.max_hp):
        yield f"{now.hp}/{now.max_hp} hp"
    if now.ep != was.ep:
        yield f"{now.ep}/{now.max_ep} EP"
    if now.status != was.status and not (was.dead and now.status == "up"):
        yield now.status
    if now.state.bleeding and not was.state.bleeding:
        yield "bleeding"


def _place(place: str) -> str:
    return place if place == SHIELD else "armor" if place == BODY else f"{escape(place)} armor"
