"""The one exit for secrets: a fight, its events and its log, as one person may know them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self, assert_never, get_args

from msgspec import Struct

from hauberk.storage.records import Entry
from hauberk_rules import events as e
from hauberk_rules.combat.roster import members
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.armor import BODY, SHIELD, Deflecting
from hauberk_rules.data.weapons import FIST
from hauberk_rules.events import Event
from hauberk_rules.house import OPEN_MONSTERS, House
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect, FightState, Status
from hauberk_rules.model.encounter import Encounter, Intent
from hauberk_rules.model.items import Piece, Weapon
from hauberk_rules.names import fold


class Note(Struct, frozen=True):
    """A line of text. With nothing `public`, it is for the GM alone."""

    public: str
    secret: str | None = None  # for those who may see the subjects' numbers; with no subject, for the GM
    subjects: tuple[Combatant, ...] = ()


EventOrNote = Event | Note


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

    # Combatants

    def sees(self, *combatants: Combatant) -> bool:
        return self.gm or not any(one.state.hidden for one in combatants)

    def sees_numbers(self, *combatants: Combatant) -> bool:
        return self.gm or self.open_monsters or not any(one.monster for one in combatants)

    def present(self, fight: Fight) -> list[Combatant]:
        """Those who may be named. These are the true records, for the rules to act on."""
        return fight.roster if self.gm else fight.in_view

    def combatant(self, who: Combatant) -> Combatant:
        return who if self.sees_numbers(who) else public_monster(who)

    def fight(self, fight: Fight) -> Fight:
        """A copy to draw from, which has never held anyone whom this viewer cannot see."""
        true, known = fight.encounter, {one.id: self.combatant(one) for one in self.present(fight)}
        past, rest = (
            [
                replace(slot, intent=self._intent(slot.intent, known[slot.who]) if slot.intent else None)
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
            round=true.round,
            slots=(*sorted(past, key=lambda slot: slot.rank), *rest),
            turn=len(past),
        )
        return Fight(fight.rules, fight.dice, encounter, known, fight.tell)

    # Events

    def events(self, news: Iterable[EventOrNote]) -> list[EventOrNote]:
        return [known for each in news if (known := self.event(each))]

    def event(self, event: EventOrNote) -> EventOrNote | None:
        """The event as it may be known, if it may be at all. Each kind must be decided here."""
        if isinstance(event, e.AboutOne) and not self.sees(event.who):
            return None
        know = self.combatant
        match event:
            case e.Attacked(who, target, roll=roll):
                roll = self._roll(roll, who, target)
                return (
                    replace(event, who=know(who), target=know(target), roll=roll)
                    if self.sees(target)
                    else None
                )
            case e.Fumbled(who, target) | e.WeaponTested(who, target):
                return replace(event, who=know(who), target=know(target)) if self.sees(target) else None
            case e.ParryRolled(who, attacker, roll):
                return e.ParryRolled(know(who), know(attacker), self._roll(roll, who, attacker))
            case e.Saved(who, against, roll):
                return e.Saved(know(who), against, self._roll(roll, who))
            case e.ItemSaved(who, piece, element, roll):
                return e.ItemSaved(know(who), self._piece(piece, who), element, self._roll(roll, who))
            case e.ArmorStruck(who, before, after, stopped):
                pieces = self._piece(before, who), self._piece(after, who)
                return e.ArmorStruck(know(who), *pieces, stopped if self.sees_numbers(who) else 0)
            case e.ArmorEaten(who, before, after, d100):
                return e.ArmorEaten(know(who), self._piece(before, who), self._piece(after, who), d100)
            case e.Wounded() | e.Healed() | e.Bled() | e.Drained() | e.Regenerated():
                return replace(event, who=know(event.who), before=know(event.before))
            case e.NoEffect(who, why):
                return e.NoEffect(know(who), why if self.sees_numbers(who) else "")
            case e.Resisted(who, d100, percent):
                vague = e.NoEffect(know(who), "") if d100 <= percent else None
                return event if self.sees_numbers(who) else vague
            case e.DamageChanged(who):
                return event if self.sees_numbers(who) else None
            case e.MoraleChecked(who, rating=rating):
                return replace(event, who=know(who), rating=rating if self.sees_numbers(who) else None)
            case e.Declared(who, intent, count):
                return e.Declared(know(who), self._intent(intent, who), count)
            case e.DamageRolled(who, attacker, total, dice, modifiers):
                if not self.sees_numbers(attacker) and any(why == e.ABILITY for _, why in modifiers):
                    dice, modifiers = None, []  # all of it, or the rest would give that line away
                return e.DamageRolled(know(who), know(attacker), total, dice, modifiers)
            case e.AmountRolled(subjects, regained=regained):
                may_know = self.sees_numbers if regained else self.sees
                seen = [know(one) for one in subjects if self.sees(one) and may_know(one)]
                return replace(event, subjects=seen) if seen else None
            case (
                e.CriticalChecked() | e.ParryDenied() | e.ArmorBypassed() | e.Located()
                | e.SideFell() | e.EffectEnded() | e.RepairRolled() | e.InitiativeRolled() | e.StanceTaken()
                | e.Shown() | e.Renamed() | e.KeptOut() | e.Slain() | e.EffectBegan() | e.Used() | e.Spoiled()
                | e.TurningRolled() | e.Fled() | e.LeftAuto() | e.Tended()
            ):  # fmt: skip
                return replace(event, who=know(event.who))
            case e.RoundBegan():
                return event
            case Note(public, secret, subjects):
                insider = self.sees_numbers(*subjects) if subjects else self.gm
                text = secret if secret is not None and insider else public
                return Note(text) if text and self.sees(*subjects) else None
        assert_never(event)

    def _roll(self, roll: e.D20, roller: Combatant, target: Combatant | None = None) -> e.D20:
        """Without the number needed, or whatever a monster's lines added."""
        parties = {e.ABILITY: roller, e.TARGETS_ABILITY: target or roller}
        if not (secret := [label for label, one in parties.items() if not self.sees_numbers(one)]):
            return roll
        shown = [modifier for modifier in roll.modifiers if modifier[1] not in secret]
        return replace(roll, needed=None, modifiers=shown, total=e.with_modifiers(roll.natural, shown))

    def _intent(self, intent: Intent, who: Combatant) -> Intent:
        return intent if self.gm else Intent(intent.name if self.sees_numbers(who) else "something")

    def _piece(self, piece: Piece, wearer: Combatant) -> Piece:
        return piece if self.sees_numbers(wearer) else outline(piece.model, piece.place, piece)


THE_GM = Viewer(gm=True)


class PublicMonster(Combatant, frozen=True):
    """Its hit points are in quarters and its armor in halves: enough to choose a word, and no more."""


@lru_cache(maxsize=64)  # the events of a blow share their records
def public_monster(monster: Combatant) -> PublicMonster:
    state = monster.state
    worn: dict[str, list[Piece]] = {}
    for piece in monster.worn:
        worn.setdefault(SHIELD if piece.place == SHIELD else BODY, []).append(piece)
    return PublicMonster(
        id=monster.id,
        name=monster.name,
        ruleset=monster.ruleset,
        hp=quarters(monster),
        max_hp=4,
        dead=monster.dead,
        items=(
            # Which hands are full, since a stance depends on it.
            *(Weapon(FIST, hand=arm.hand) for arm in monster.weapons if arm.hand and arm.usable),
            *(outline(place, place, *pieces) for place, pieces in worn.items()),
        ),
        state=FightState(
            channel=state.channel,
            side=state.side,
            out=state.out,
            auto=state.auto,
            stance=state.stance,
            next_stance=state.next_stance,
            effects=tuple(Effect(effect.name, effect.until, effect.marks) for effect in state.effects),
        ),
        activity=monster.activity,
    )


def quarters(who: Combatant) -> int:
    """Only the unhurt have all four."""
    hp, full = who.hp, who.max_hp
    return (hp > 0) + (hp > full / 4) + (hp > full / 2) + (hp == full)


def outline(name: str, place: str, *pieces: Piece) -> Piece:
    """One piece that is as sound as these are together."""
    left, new = sum(piece.points for piece in pieces), sum(piece.kind.points for piece in pieces)
    return Piece(Deflecting(name, 0, 2), place, (left > 0) + (left > new / 2), 2)


HEALTH = {4: "unhurt", 3: "hurt", 2: "bloodied", 1: "near death"}  # by quarters

_WORDS = "|".join((*HEALTH.values(), *(status for status in get_args(Status) if status != "up")))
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
