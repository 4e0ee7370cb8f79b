"""Taking a suggested ability with one press: for a bestiary entry, a prepared room or a fight."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from hauberk.commands import Answer, Cog, Context, Report, access, log_privately
from hauberk.commands.access import key_for, pressed_fight
from hauberk.markup import bold, escape
from hauberk.reply import Button
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Band, Prepared
from hauberk_rules.names import fold

cog = Cog()
T = TypeVar("T", Monster, Combatant)

_MOST_BUTTONS, _MOST_IN_PASSING = 20, 4
_MANY = 3
_GONE = "That suggestion has been taken already, or its monster is gone."


@cog.button("apply_entry", "/bestiary edit", by=access.campaign_gm("use the bestiary"))
async def apply_to_entry(ctx: Context, key: str) -> Answer:
    entry, line = _find(ctx.records.bestiary.values(), key)
    ctx.records.bestiary[fold(entry.name)] = _taken(entry, key)
    return log_privately(_told(entry, line))


@cog.button("apply_room", "/prepared add", by=access.campaign_gm("use prepared encounters"))
async def apply_to_room(ctx: Context, room_key: str, key: str) -> Answer:
    rooms = [room for room in ctx.records.prepared.values() if key_for(room.name) == room_key]
    monster, line = _find((monster for room in rooms for monster in room.blocks), key)

    def amended(band: Band) -> Band:
        return band if isinstance(band.monster, str) else replace(band, monster=_taken(band.monster, key))

    lines = tuple(tuple(map(amended, bands)) for bands in rooms[0].lines)
    ctx.records.prepared[fold(rooms[0].name)] = replace(rooms[0], lines=lines)
    return log_privately(_told(monster, line))


@cog.button("apply", "/encounter set", by=access.GM)
async def apply_in_fight(ctx: Context, fight_id: str, key: str) -> Answer:
    fight = pressed_fight(ctx, fight_id)
    alike = [one for one in fight.roster if key in _offers(one)]
    first, line = _find(alike, key)
    for one in alike:
        fight.update(_taken(one, key))
    ctx.note("", secret=_told(first, line))
    return Report(private=True)


def for_entries(entries: Iterable[Monster]) -> tuple[Button, ...]:
    return _buttons(entries, apply_to_entry.button)


def for_room(room: Prepared) -> tuple[Button, ...]:
    return _buttons(room.blocks, lambda label, key: apply_to_room.button(label, key_for(room.name), key))


def for_fight(ctx: Context, monsters: Iterable[Monster | Combatant]) -> tuple[Button, ...]:
    return _buttons(monsters, lambda label, key: apply_in_fight.button(label, ctx.fight.encounter.id, key))


def in_passing(ctx: Context, monsters: Iterable[Combatant]) -> tuple[Button, ...]:
    """For a message that does not list the lines, so each button must say all that it does."""
    singly = (replace(one, suggestions=(it,)) for one in monsters for it in one.suggestions)
    return for_fight(ctx, singly)[:_MOST_IN_PASSING]


def _buttons(
    monsters: Iterable[Monster | Combatant], button: Callable[[str, str], Button]
) -> tuple[Button, ...]:
    offers = {key: (_name(one), line) for one in monsters for key, line in _offers(one).items()}
    several = len({name for name, _ in offers.values()}) > 1
    made = []
    for key, (name, line) in offers.items():
        label = f"all {line.count(';') + 1}" if ";" in line else line
        made.append(button(f"💡 {name}: {label}" if several else f"💡 {label}", key))
    return tuple(made[:_MOST_BUTTONS])


def _name(monster: Monster | Combatant) -> str:
    return monster.name if isinstance(monster, Monster) else monster.kind or monster.name


def _offers(monster: Monster | Combatant) -> dict[str, str]:
    """Its suggested lines, and if there are many all of them at once, each by the key that a button holds."""
    lines = [it.line for it in monster.suggestions if it.line not in monster.abilities]
    if len(lines) >= _MANY:
        lines.insert(0, "; ".join(lines))
    return {key_for(f"{fold(_name(monster))} {line}"): line for line in lines}


def _find(monsters: Iterable[T], key: str) -> tuple[T, str]:
    for monster in monsters:
        if line := _offers(monster).get(key):
            return monster, line
    raise Refusal(_GONE)


def _taken(monster: T, key: str) -> T:
    if not (line := _offers(monster).get(key)):
        return monster
    abilities = read_abilities("; ".join((*monster.abilities, line)))
    others = tuple(it for it in monster.suggestions if it.line != line and it.line not in abilities)
    return replace(monster, abilities=abilities, suggestions=others)


def _told(monster: Monster | Combatant, line: str) -> str:
    return f"✨ Applied to {bold(_name(monster))}: {escape(line)}"
