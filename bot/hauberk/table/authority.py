"""What the caller is at this table. The terminal has no Discord to check for it, so it is decided here."""

from hauberk.gm_role import GM_ROLE
from hauberk.table.caller import Caller
from hauberk.table.records import Records
from hauberk.viewer.viewer import Viewer
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import OPEN_MONSTERS, TYPED_ROLLS


class Authority:
    def __init__(self, caller: Caller, records: Records) -> None:
        self._caller, self._records = caller, records

    @property
    def is_server_gm(self) -> bool:
        role = self._records.house[GM_ROLE]
        return self._caller.manages_server or (role is not None and self._caller.has_role(role))

    @property
    def is_campaign_gm(self) -> bool:
        """Whether the caller keeps the house rules, the bestiary and the prepared encounters here."""
        return self.is_server_gm

    @property
    def is_gm(self) -> bool:
        """Whether the caller runs this channel's fight."""
        encounter = self._records.encounter_in(self._caller.channel)
        return encounter is not None and self._caller.member in encounter.gms

    @property
    def viewer(self) -> Viewer:
        encounter = self._records.encounter_in(self._caller.channel)
        return Viewer(
            open_monsters=self._records.house[OPEN_MONSTERS],
            member=self._caller.member,
            campaign_gm=self.is_campaign_gm,
            fight_id=encounter.id if encounter else None,
            gm=self.is_gm,
        )

    def governs(self, combatant: Combatant) -> bool:
        """Whether the caller is GM over it: of its fight if it is in one, else of the server."""
        channel = combatant.bout.channel
        encounter = self._records.encounter_in(channel) if channel else None
        return self._caller.member in encounter.gms if encounter else self.is_campaign_gm

    def controls(self, combatant: Combatant) -> bool:
        return combatant.owner == self._caller.member or self.governs(combatant)

    def require_gm(self) -> None:
        self._records.fight_in(self._caller.channel)
        if not self.is_gm:
            hint = " Take it over with /encounter gm." if self.is_campaign_gm else ""
            raise Refusal(f"Only this encounter's GM can do that.{hint}")

    def require_server_gm(self, deed: str) -> None:
        if not self.is_server_gm:
            role = (
                "the GM role" if self._records.house[GM_ROLE] else "the role named in the house rule gm-role"
            )
            raise Refusal(f"Only a server GM can {deed}: someone with Manage Server, or {role}.")

    def require_campaign_gm(self, deed: str) -> None:
        self.require_server_gm(deed)

    def require_manager(self, deed: str) -> None:
        if not self._caller.manages_server:
            raise Refusal(f"It takes the Manage Server permission to {deed}.")

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            others = "" if combatant.monster else "its player or "
            raise Refusal(f"{combatant.name} is not yours. Only {others}the GM can do that.")

    def require_free_hand(self, combatant: Combatant, deed: str) -> None:
        """What an owner may do between fights, only the GM may do during one."""
        self.require_control(combatant)
        if combatant.bout.channel is not None and not self.governs(combatant):
            raise Refusal(f"{combatant.name} is in a fight, where only the GM can {deed}.")

    def require_keeping(self, combatant: Combatant, deed: str) -> None:
        """Running a fight gives no say over what other people's characters are, or own."""
        if combatant.owner not in (None, self._caller.member):
            self.require_campaign_gm(f"{deed}, as {combatant.name} is another player's")

    def require_typing(self, combatant: Combatant, *typed: int | None) -> None:
        allowed = self._records.house[TYPED_ROLLS] or self.governs(combatant)
        if not allowed and any(roll is not None for roll in typed):
            raise Refusal(
                "Players type in no rolls unless the house rule typed-rolls is on. "
                "Leave it out, and the bot rolls."
            )
