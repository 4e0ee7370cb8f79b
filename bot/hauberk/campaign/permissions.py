"""What the caller is in this campaign. The terminal has no Discord to check for it, so it is decided here."""

from hauberk.campaign.records import Server
from hauberk.reply import Caller, WrongChannel
from hauberk.storage.records import CampaignInfo
from hauberk.visibility import Viewer
from hauberk_rules.errors import Refusal
from hauberk_rules.house import GM_ROLE, OPEN_MONSTERS, TYPED_ROLLS
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter


class Permissions:
    def __init__(self, caller: Caller, server: Server) -> None:
        self._caller, self._server, self._records = caller, server, server.here

    @property
    def is_server_gm(self) -> bool:
        """In a created campaign this gives no powers, and asking it holds the whole server still."""
        if self._caller.manages_server:
            return True
        role = self._server.default.house[GM_ROLE]
        return role is not None and self._caller.has_role(role)

    @property
    def is_campaign_gm(self) -> bool:
        """Whether the caller keeps the house rules, the bestiary and the prepared encounters here."""
        info = self._records.info
        return self._caller.member in info.gms if info else self.is_server_gm

    @property
    def is_gm(self) -> bool:
        """Whether the caller runs this channel's fight."""
        encounter = self._records.encounter_in(self._caller.channel)
        return encounter is not None and self._runs(encounter)

    @property
    def title(self) -> str:
        """What a GM of this campaign is called. A server with one campaign never meets the word."""
        return "a GM of this campaign" if self._records.info else "a server GM"

    def _runs(self, encounter: Encounter) -> bool:
        """A created campaign's fights are run by all of its GMs, and by nobody else."""
        return self._caller.member in (self._records.info or encounter).gms

    @property
    def viewer(self) -> Viewer:
        encounter = self._records.encounter_in(self._caller.channel)
        return Viewer(
            open_monsters=self._records.house[OPEN_MONSTERS],
            member=self._caller.member,
            campaign_gm=self.is_campaign_gm,
            in_created_campaign=self._records.info is not None,
            fight_id=encounter.id if encounter else None,
            gm=self.is_gm,
        )

    def governs(self, combatant: Combatant) -> bool:
        """Whether the caller is GM over it: of its fight if it is in one, else of the campaign."""
        channel = combatant.state.channel
        encounter = self._records.encounter_in(channel) if channel else None
        return self._runs(encounter) if encounter else self.is_campaign_gm

    def controls(self, combatant: Combatant) -> bool:
        return combatant.owner == self._caller.member or self.governs(combatant)

    def require_gm(self) -> None:
        self._records.fight_in(self._caller.channel)
        if not self.is_gm:
            hint = " Take it over with /encounter gm." if self.is_campaign_gm else ""
            raise Refusal(f"Only this encounter's GM can do that.{hint}")

    def require_server_gm(self, to_do: str) -> None:
        if not self.is_server_gm:
            is_set = self._server.default.house[GM_ROLE]
            role = "the GM role" if is_set else "the role named in the house rule gm-role"
            raise Refusal(f"Only a server GM can {to_do}: someone with Manage Server, or {role}.")

    def require_campaign_gm(self, to_do: str) -> None:
        if not (info := self._records.info):
            self.require_server_gm(to_do)
        elif not self.is_campaign_gm:
            raise Refusal(f"Only a GM of {info.name} can {to_do}. /campaign show lists them.")

    def require_gm_or_manager(self, to_do: str, of: CampaignInfo | None = None) -> None:
        """A created campaign's own GMs, and Manage Server, may say what becomes of it."""
        if not (info := of or self._records.info):
            raise Refusal(
                "This channel is in the default campaign, which is the server's own and is run by its GMs. "
                "/campaign create makes another."
            )
        if not (self._caller.member in info.gms or self._caller.manages_server):
            raise Refusal(f"Only a GM of {info.name}, or someone with Manage Server, can {to_do}.")

    def require_manager(self, to_do: str) -> None:
        if not self._caller.manages_server:
            raise Refusal(f"It takes the Manage Server permission to {to_do}.")

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            others = "" if combatant.monster else "its player or "
            raise Refusal(f"{combatant.name} is not yours. Only {others}the GM can do that.")

    def require_owner_or_fight_gm(self, combatant: Combatant, to_do: str) -> None:
        """What an owner may do between fights, only the GM may do during one."""
        self.require_control(combatant)
        self.require_gm_if_fighting(combatant, to_do)

    def require_gm_if_fighting(self, combatant: Combatant, to_do: str) -> None:
        if (channel := combatant.state.channel) is not None and not self.governs(combatant):
            why = f"{combatant.name} is in a fight, where only the GM can {to_do}."
            raise Refusal(why) if channel == self._caller.channel else WrongChannel(why, channel)

    def require_owner_or_campaign_gm(self, combatant: Combatant) -> None:
        """Running a fight gives no say over what other people's characters are, or own."""
        if combatant.owner not in (None, self._caller.member):
            self.require_campaign_gm("do that to another player's character")

    def require_typing(self, combatant: Combatant, *typed: int | None) -> None:
        allowed = self._records.house[TYPED_ROLLS] or self.governs(combatant)
        if not allowed and any(roll is not None for roll in typed):
            raise Refusal(
                "Players type in no rolls unless the house rule typed-rolls is on. "
                "Leave it out, and the bot rolls."
            )
