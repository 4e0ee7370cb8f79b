"""A fight, its events and its log, as one person may know them."""

from collections.abc import Iterable
from typing import Self, assert_never

from msgspec import Struct

from hauberk.viewer.glimpse import glimpse, outline
from hauberk.viewer.note import News, Note
from hauberk_rules import events as e
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece
from hauberk_rules.house.rules import OPEN_MONSTERS, House
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter, Intent
from hauberk_rules.turns.fight import Fight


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
        return self.gm or not any(one.bout.hidden for one in combatants)

    def sees_numbers(self, *combatants: Combatant) -> bool:
        return self.gm or self.open_monsters or not any(one.monster for one in combatants)

    def present(self, fight: Fight) -> list[Combatant]:
        """Those who may be named. These are the true records, for the rules to act on."""
        return fight.roster if self.gm else fight.in_view

    def combatant(self, who: Combatant) -> Combatant:
        return who if self.sees_numbers(who) else glimpse(who)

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

    def news(self, news: Iterable[News]) -> list[News]:
        return [known for each in news if (known := self.event(each))]

    def event(self, event: News) -> News | None:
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
