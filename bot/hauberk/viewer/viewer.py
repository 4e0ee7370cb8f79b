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
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight


class Viewer(Struct, frozen=True, kw_only=True):
    """By default, a passer-by."""

    open_monsters: bool = False
    member: str | None = None
    campaign_gm: bool = False
    closed: bool = False  # the campaign is a created one, where only its GMs run fights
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
        encounter = Encounter(
            id=true.id,
            channel=true.channel,
            name=true.name,
            ruleset=true.ruleset,
            gms=true.gms,
            roster=tuple(known),
            round=true.round,
            slots=tuple(slot for slot in true.slots if slot.who in known),
            turn=sum(slot.who in known for slot in true.past),
        )
        return Fight(fight.rules, fight.dice, encounter, known, fight.tell)

    # Events

    def news(self, news: Iterable[News]) -> list[News]:
        return [known for each in news if (known := self.event(each))]

    def event(self, event: News) -> News | None:
        """The event as it may be known, if it may be at all. Each kind must be decided here."""
        if isinstance(event, e.About) and not self.sees(event.who):
            return None
        know = self.combatant
        match event:
            case e.Attacked(who, target, roll=roll):
                known = replace(event, who=know(who), target=know(target), roll=self._roll(roll, who, target))
                return known if self.sees(target) else None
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
            case e.Wounded(who, before) | e.Healed(who, before) | e.Bled(who, before):
                return replace(event, who=know(who), before=know(before))
            case e.AmountRolled(subjects):
                seen = [know(one) for one in subjects if self.sees(one)]
                return replace(event, subjects=seen) if seen else None
            case (
                e.CriticalChecked() | e.ParryDenied() | e.ArmorBypassed() | e.Located() | e.DamageRolled()
                | e.SideFell() | e.EffectEnded() | e.RepairRolled() | e.InitiativeRolled() | e.StanceTaken()
                | e.Declared() | e.Shown() | e.Renamed()
            ):  # fmt: skip
                return replace(event, who=know(event.who))
            case e.RoundBegan():
                return event
            case Note(public, secret, subjects):
                insider = self.sees_numbers(*subjects) if subjects else self.gm
                text = secret if secret is not None and insider else public
                return Note(text) if text and self.sees(*subjects) else None
        assert_never(event)

    def _roll(self, roll: e.D20, *parties: Combatant) -> e.D20:
        return roll if self.sees_numbers(*parties) else replace(roll, needed=None)

    def _piece(self, piece: Piece, wearer: Combatant) -> Piece:
        return piece if self.sees_numbers(wearer) else outline(piece.model, piece.place, piece)


THE_GM = Viewer(gm=True)
