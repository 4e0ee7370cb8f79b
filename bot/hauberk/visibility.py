"""The one exit for secrets: a fight, its events and its log, as one person may know them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, Literal, Self, assert_never, get_args

from msgspec import Struct, structs

from hauberk.storage.records import Entry
from hauberk_rules import events as e
from hauberk_rules import limits
from hauberk_rules.combat.roster import members
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.house import OPEN_MONSTERS, House
from hauberk_rules.language.traits import more_of
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect, FightState, Status
from hauberk_rules.model.encounter import Encounter, Intent
from hauberk_rules.model.items import Item, Piece
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Ruleset

# What may be known

Health = Literal["down", "near death", "bloodied", "hurt", "unhurt"]
HEALTH: tuple[Health, ...] = get_args(Health)


class PublicArmor(Struct, frozen=True):
    """A monster's armor or shield, as it looks."""

    model: str
    name: str
    soundness: Literal["ruined", "worn", "sound"]

    @property
    def usable(self) -> bool:
        return self.soundness != "ruined"


class PublicMonster(Struct, frozen=True, kw_only=True):
    """A monster as players know it. It has no numbers, so no view can print one."""

    monster: ClassVar[bool] = True
    owner: ClassVar[None] = None

    id: str
    name: str
    status: Status
    health: Health
    worn: tuple[PublicArmor, ...]  # all its armor as one, and its shield
    state: FightState
    stance: str = "standard"
    helpless: str | None = None  # the name of the effect that makes it so

    @property
    def at(self) -> int:
        return self.state.at or 0

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "fled")


Known = Combatant | PublicMonster
KnownArmor = Piece | PublicArmor


class KnownFight(Struct, frozen=True):
    """A copy to draw from, which has never held anyone whom its viewer cannot see."""

    rules: Ruleset
    encounter: Encounter
    combatants: dict[str, Known]  # in the order of joining
    open_order: bool
    pending: set[tuple[str, int]]  # the keys of the slots that could still be acted in

    @property
    def roster(self) -> list[Known]:
        return list(self.combatants.values())

    @property
    def characters(self) -> list[Combatant]:
        return [one for one in self.roster if isinstance(one, Combatant) and not one.monster]


class Note(Struct, frozen=True):
    """A line of text. With nothing `public`, it is for the GM alone."""

    public: str
    secret: str | None = None  # for those who may see the subjects' numbers; with no subject, for the GM
    subjects: tuple[Combatant, ...] = ()


EventOrNote = e.Event | Note
KnownEvent = e.EventOf[Known, KnownArmor] | Note


# Who may know it

_IS_HIDDEN, _IS_MONSTER = attrgetter("state.hidden"), attrgetter("monster")


class Viewer(Struct, frozen=True, kw_only=True):
    """By default, a passer-by."""

    open_monsters: bool = False
    member: str | None = None
    campaign_gm: bool = False
    in_created_campaign: bool = False  # where only its GMs run fights
    fight_id: str | None = None  # of the fight under way in this channel
    gm: bool = False  # of that fight

    @classmethod
    def everyone(cls, house: House) -> Self:
        return cls(open_monsters=house[OPEN_MONSTERS])

    def sees(self, *combatants: Combatant) -> bool:
        return self.gm or not any(map(_IS_HIDDEN, combatants))

    def sees_numbers(self, *combatants: Combatant) -> bool:
        return self.gm or self.open_monsters or not any(map(_IS_MONSTER, combatants))

    def present(self, fight: Fight) -> list[Combatant]:
        """Those who may be named. These are the true records, for the rules to act on."""
        return fight.roster if self.gm else fight.in_view

    def combatant(self, who: Combatant) -> Known:
        return who if self.sees_numbers(who) else _public_monster(who)

    def fighter(self, rules: Ruleset, who: Combatant) -> Known:
        """The same, with the stance that these rules give a monster."""
        known = self.combatant(who)
        return replace(known, stance=rules.stance(who)) if isinstance(known, PublicMonster) else known

    def fight(self, fight: Fight) -> KnownFight:
        true, known = fight.encounter, {one.id: self.fighter(fight.rules, one) for one in self.present(fight)}
        past, rest = (
            [
                replace(slot, intent=slot.intent and self._intent(slot.intent, fight.combatants[slot.who]))
                for slot in slots
                if slot.who in known
            ]
            for slots in (true.past, true.slots[true.turn :])
        )
        encounter = Encounter(
            id=true.id,
            channel=true.channel,
            name=true.name,
            ruleset=true.ruleset,
            gms=true.gms,
            roster=tuple(known),
            abreast=true.abreast,
            round=true.round,
            slots=(*sorted(past, key=lambda slot: slot.rank), *rest),
            turn=len(past),
            lingering=tuple(
                replace(
                    area,
                    intent=Intent(area.intent.name, targets=tuple(filter(known.get, area.intent.targets))),
                )
                for area in true.lingering
                if area.caster in known
            ),
        )
        pending = {slot.key for slot in encounter.slots if fight.pending(slot)}
        return KnownFight(fight.rules, encounter, known, fight.open_order, pending)

    def events(self, news: Iterable[EventOrNote]) -> list[KnownEvent]:
        return [known for each in news if (known := self.event(each))]

    def event(self, event: EventOrNote) -> KnownEvent | None:
        """The event as it may be known, if it may be at all. Each kind must be decided here."""
        if self.gm and not isinstance(event, Note):
            return event
        if isinstance(event, e.AboutOne) and not self.sees(event.who):
            return None
        match event:
            case e.Attacked(who, target, roll=roll):
                return self._known(event, roll=self._roll(roll, who, target)) if self.sees(target) else None
            case e.Fumbled(_, target) | e.WeaponTested(_, target):
                return self._known(event) if self.sees(target) else None
            case e.ParryRolled(who, attacker, roll):
                return self._known(event, roll=self._roll(roll, who, attacker))
            case e.Saved(who, roll=roll) | e.ItemSaved(who, roll=roll):
                return self._known(event, roll=self._roll(roll, who))
            case e.ArmorStruck(who, stopped=stopped):
                return self._known(event, stopped=stopped if self.sees_numbers(who) else 0)
            case e.NoEffect(who, why):
                return self._known(event, why=why if self.sees_numbers(who) else "")
            case e.Resisted(who, d100, percent):
                vague = e.NoEffect(self.combatant(who), "") if d100 <= percent else None
                return event if self.sees_numbers(who) else vague
            case e.Befell(who, what) if not self.sees_numbers(who):
                return self._known(event, figures="") if what else None
            case e.EffectBegan(who, effect) if not self.sees_numbers(who):
                lines = tuple(line for line in effect.lines if line not in more_of(effect))
                return self._known(event, effect=replace(effect, lines=lines, level=0))
            case e.DamageChanged(who):
                return event if self.sees_numbers(who) else None
            case e.MoraleChecked(who, rating=rating):
                return self._known(event, rating=rating if self.sees_numbers(who) else None)
            case e.Used():
                return self._known(event, left="")
            case e.Declared(who, intent):
                return self._known(event, intent=self._intent(intent, who))
            case e.DamageRolled(attacker=attacker, modifiers=modifiers):
                if self.sees_numbers(attacker) or all(why != e.ABILITY for _, why in modifiers):
                    return self._known(event)
                return self._known(event, dice=None, modifiers=[])  # the rest would give that line away
            case e.AmountRolled(subjects, title, rolled, unit, regained):
                may_know = self.sees_numbers if regained else self.sees
                seen = [self.combatant(one) for one in subjects if self.sees(one) and may_know(one)]
                return e.AmountRolled(seen, title, rolled, unit, regained) if seen else None
            case (
                e.CriticalChecked() | e.ParryDenied() | e.ArmorBypassed() | e.Located() | e.ArmorEaten()
                | e.Wounded() | e.Healed() | e.Bled() | e.Drained() | e.Regenerated() | e.SideFell()
                | e.EffectEnded() | e.InitiativeRolled() | e.StanceTaken() | e.Shown() | e.Renamed()
                | e.KeptOut() | e.Slain() | e.EffectBegan() | e.Spoiled() | e.TurningRolled()
                | e.Fled() | e.LeftAuto() | e.Tended() | e.HiddenInArea()
                | e.Moved() | e.FoundNoRoom() | e.Drew() | e.Befell() | e.Lingered() | e.Summoned()
                | e.SetOff()
            ):  # fmt: skip
                return self._known(event)
            case e.RoundBegan() | e.RepairRolled():  # only characters' gear is mended
                return event
            case Note(public, secret, subjects):
                insider = self.sees_numbers(*subjects) if subjects else self.gm
                text = secret if secret is not None and insider else public
                return Note(text) if text and self.sees(*subjects) else None
        assert_never(event)

    def _known(self, event: Any, **changes: object) -> KnownEvent:
        """An event about one, with these changes, and every combatant and piece of armor in it as known."""
        if not self.open_monsters:
            for name, value in structs.asdict(event).items():
                if isinstance(value, Combatant) and value.monster:
                    changes[name] = _public_monster(value)
                elif isinstance(value, Piece) and event.who.monster:
                    changes[name] = _public_armor(value.model, value.name, value)
        known: KnownEvent = structs.replace(event, **changes) if changes else event
        return known

    def _roll(self, roll: e.D20, roller: Combatant, target: Combatant | None = None) -> e.D20:
        """Without the number needed, or whatever a monster's lines added."""
        parties = {e.ABILITY: roller, e.TARGETS_ABILITY: target or roller}
        if not (secret := [label for label, one in parties.items() if not self.sees_numbers(one)]):
            return roll
        shown = [modifier for modifier in roll.modifiers if modifier[1] not in secret]
        return replace(roll, needed=None, modifiers=shown, total=e.with_modifiers(roll.natural, shown))

    def _intent(self, intent: Intent, who: Combatant) -> Intent:
        return intent if self.gm else Intent(intent.name if self.sees_numbers(who) else "something")


THE_GM = Viewer(gm=True)


def health_of(who: Combatant) -> Health:
    return HEALTH[who.health]


@lru_cache(maxsize=2 * limits.COMBATANTS)  # a command's events tell of each as it was and as it is
def _public_monster(monster: Combatant) -> PublicMonster:
    state = monster.state
    return PublicMonster(
        id=monster.id,
        name=monster.name,
        status=monster.status,
        helpless=next((effect.name for effect in state.effects if "helpless" in effect.marks), None),
        health=health_of(monster),
        worn=_public_outfit(monster.items),
        state=FightState(
            channel=state.channel,
            side=state.side,
            at=monster.at,
            auto=state.auto,
            next_stance=state.next_stance,
            effects=tuple(Effect(effect.name, effect.until) for effect in state.effects),
        ),
    )


@lru_cache(maxsize=256)  # those of a kind are dressed alike
def _public_outfit(items: tuple[Item, ...]) -> tuple[PublicArmor, ...]:
    worn: dict[str, list[Piece]] = {"armor": [], SHIELD: []}
    for item in items:
        if isinstance(item, Piece) and item.in_use:
            worn[SHIELD if item.place == SHIELD else "armor"].append(item)
    return tuple(_public_armor(name, name, *pieces) for name, pieces in worn.items() if pieces)


def _public_armor(model: str, name: str, *pieces: Piece) -> PublicArmor:
    """One piece that is as sound as these are together."""
    left, new = sum(piece.points for piece in pieces), sum(piece.kind.points for piece in pieces)
    return PublicArmor(model, name, "sound" if left > new / 2 else "worn" if left > 0 else "ruined")


# The log, and what was typed

_WORDS = "|".join((*HEALTH, *(status for status in get_args(Status) if status != "up")))
_STATE = re.compile(rf"(?<=\S)\s*\((?:-?\d+/\d+ hp|{_WORDS})\)\s*$")


def unlabelled(typed: str) -> str:
    """`Orc 1 (hurt)` is `Orc 1`. Discord's clients often send a choice's label in place of its value."""
    return _STATE.sub("", typed)


def ran(viewer: Viewer, entry: Entry) -> bool:
    """Whether they are GM of the fight that an entry belongs to."""
    if viewer.in_created_campaign:
        return viewer.campaign_gm
    return viewer.gm if entry.fight == viewer.fight_id else viewer.member in entry.gms


def text_for(viewer: Viewer, entry: Entry) -> str:
    """One who was answered privately knows what they were told, and a GM all of their own fight."""
    secrets_for = entry.policy.secrets_for
    if entry.private and entry.member == viewer.member:
        insider = True
    elif not entry.fight or secrets_for == "campaign's GM":
        insider = viewer.campaign_gm
    else:
        insider = ran(viewer, entry) and (viewer.campaign_gm or secrets_for == "fight's GM")
    return entry.secret if entry.secret and insider else entry.public


_ASIDE = re.compile(r"\([^()]*\)\s*$")  # as in a label from autocomplete


def names_the_hidden(typed: Iterable[str], fight: Fight) -> bool:
    """Whether any of these names, or lists of them, means a hidden monster and nobody in view."""
    hidden = [one for one in fight.roster if one.state.hidden]
    if not hidden:
        return False
    in_view = fight.in_view
    open_ = {fold(one.name) for one in in_view}
    whole = (text for text in map(unlabelled, typed) if fold(text) not in open_)
    pieces = {unlabelled(piece) for text in whole for piece in (text, *text.replace("，", ",").split(","))}
    return any(
        members(piece, hidden) or any(fold(one.name).startswith(fold(piece)) for one in hidden)
        for piece in pieces
        if fold(piece) not in ("", "all", *open_) and not members(piece, in_view)
    )
