"""Effects that last for a while: blessed, stunned, asleep."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import structs

from hauberk_rules import limits
from hauberk_rules.data.conditions import CANCELS, CONDITIONS, LASTING
from hauberk_rules.errors import Refusal
from hauberk_rules.events import EffectBegan, EffectEnded
from hauberk_rules.language.parse import read_terms
from hauberk_rules.language.write import write, write_term
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import FIGURES, Amount, Counted, Modifier, Term, WordedLine, amounts_of
from hauberk_rules.model.combatant import PARTY, Combatant, Effect
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Scene

ROUNDS_AFTER_A_FIGHT = 10


def condition(name: str, terms: Iterable[Term], source_side: str, *, lasting: bool = False) -> Effect:
    """A condition's name brings its lines, and a figure that is given replaces that one."""
    known = CONDITIONS.get(fold(name))
    lines = effect_lines([*(read_terms(known) if known else ()), *terms])
    return Effect(
        name,
        lines=lines,
        spares=source_side if "spares its source" in lines else None,
        lasting=lasting or fold(name) in LASTING,
    )


def effect_lines(terms: Sequence[Term]) -> tuple[str, ...]:
    """The last figure of each kind, other lines, then the marks, so ordered that like effects are equal."""
    plain = [term for term in terms if isinstance(term, Modifier) and term.always]
    last = {term.figure: term for term in plain}
    others = dict.fromkeys(write_term(term) for term in terms if not (isinstance(term, str) or term in plain))
    figures = [write(last[kind]) for kind in FIGURES if kind in last and last[kind].amount]
    marks = dict.fromkeys(term for term in terms if isinstance(term, str))
    return (*figures, *others, *sorted(marks, key=lambda mark: mark != "no turns"))


def settled(term: Term, level: int, roll: Callable[[str], int]) -> Term:
    """With its dice rolled and its levels counted, as an effect bears it."""
    if isinstance(term, Modifier) and term.per:
        least, most = (-100, 999) if term.percent else limits.MODIFIER
        return replace(term, amount=max(least, min(term.amount * term.per.lots(level), most)), per=None)
    if not isinstance(term, WordedLine):
        return term
    least = int(isinstance(term, Counted))
    totals = {name: roll(amount.notation(level)) for name, amount in amounts_of(term).items()}
    return structs.replace(term, **{name: flat(max(total, least)) for name, total in totals.items()})


def flat(number: int) -> Amount:
    return Amount(str(min(number, limits.CHARGES[1])))


def has_room(who: Combatant, effect: Effect, most: int = limits.EFFECTS) -> bool:
    return len(_others(who, effect)) < most


def namesake(who: Combatant, effect: Effect) -> Effect | None:
    """The one of theirs that this would replace."""
    return next((one for one in who.state.effects if _identity(one) == _identity(effect)), None)


def outlasts(old: Effect, new: Effect) -> bool:
    """Whether the old does just what the new would, and for at least so long."""
    alike = replace(old, until=new.until, spell=new.spell, by_player=new.by_player, level=new.level) == new
    return alike and (old.until is None or (new.until is not None and old.until >= new.until))


def has_ending(effect: Effect) -> bool:
    """Whether steps befall its bearer as it runs out."""
    return any(line.startswith("at the end:") for line in effect.lines)


def timed(scene: Scene, who: Combatant, effect: Effect, rounds: int | None) -> Effect:
    """With the end that it would have if it were laid on them now."""
    if rounds is None:
        return effect
    return replace(effect, until=scene.first_round(who, effect) + rounds - 1)


def add_effect(scene: Scene, who: Combatant, effect: Effect, rounds: int | None) -> Combatant:
    """Lay an effect on someone, in place of any of the same name and source, unless it cancels another."""
    if opposed := [one for one in who.state.effects if one.name == CANCELS.get(effect.name)]:
        return end_effects(scene, who, opposed)
    if not has_room(who, effect):
        raise Refusal(f"{who.name} has the most effects there can be: {limits.EFFECTS}. Clear one first.")
    effect = timed(scene, who, effect, rounds)
    after = who.with_state(effects=(*_others(who, effect), effect))
    scene.tell(EffectBegan(after, effect, rounds))
    return after


def end_effects(scene: Scene, who: Combatant, over: list[Effect]) -> Combatant:
    for name in dict.fromkeys(effect.name for effect in over):
        scene.tell(EffectEnded(who, name))
    return without(who, over) if over else who


def after_attacking(scene: Scene, who: Combatant) -> Combatant:
    if not who.state.effects:
        return who
    return end_effects(scene, who, [one for one in who.state.effects if "ends when it attacks" in one.lines])


def after_harm(scene: Scene, source: Combatant, before: Combatant, after: Combatant) -> Combatant:
    """One who is hurt by the side that they spare does so no longer."""
    if not before.state.effects or after.dead or (after.hp >= before.hp and after.ep >= before.ep):
        return after
    charms = (one for one in before.state.effects if one.spares == source.state.side)
    return end_effects(scene, after, [one for one in charms if one in after.state.effects])


def without(who: Combatant, over: list[Effect]) -> Combatant:
    return who.with_state(effects=tuple(one for one in who.state.effects if one not in over))


def shifted(effects: Iterable[Effect], rounds: int) -> tuple[Effect, ...]:
    """The same effects, in a count of rounds that starts elsewhere."""
    return tuple(one if one.until is None else replace(one, until=one.until + rounds) for one in effects)


def outliving(who: Combatant, round_: int) -> tuple[Effect, ...]:
    """Those that they take out of a fight in that round, in the next one's count of rounds."""
    kept = []
    for effect in map(_uncharmed, shifted(who.state.effects, min(1 - round_, 0))):
        if effect.lasting:
            kept.append(effect)
        elif not who.dead and has_ending(effect):
            kept.append(replace(effect, until=None, lasting=True))  # for a cure, or the GM's ruling
        elif effect.spell and not (who.dead or effect.each_round or effect.source):
            (later,) = shifted([effect], -ROUNDS_AFTER_A_FIGHT)
            if later.until is None or later.until > 0:
                kept.append(later)
    return tuple(kept)


def _uncharmed(effect: Effect) -> Effect:
    """A foe's charm keeps its name, but the next fight's foes are not its charmer's friends."""
    if effect.spares in (None, PARTY):
        return effect
    return replace(
        effect, spares=None, lines=tuple(one for one in effect.lines if one != "spares its source")
    )


def _identity(effect: Effect) -> tuple[str, str | None]:
    return fold(effect.name), effect.source


def _others(who: Combatant, effect: Effect) -> list[Effect]:
    return [one for one in who.state.effects if _identity(one) != _identity(effect)]
