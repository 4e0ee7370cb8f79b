"""Events, told in a few short lines."""

from collections.abc import Iterable

from hauberk.markup import bold, escape, plural
from hauberk.views.eyes import Eyes, health, soundness
from hauberk.views.working import bracket, brief, d20, signed
from hauberk_rules import events as e
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece

_HARM = {
    "broken": "**it breaks**",
    "hit": "**a lasting −1 to hit**",
    "damage": "**a lasting −1 damage**",
    "none": "no harm",
}


class Note(e.Event, frozen=True):
    """A line from a command itself. With no `public` text it is for the GM alone."""

    public: str
    secret: str | None = None  # the GM's version, if that differs
    about: Combatant | None = None


def narrate(events: Iterable[e.Event], eyes: Eyes, *, compact: bool = False) -> str:
    """Tell what these eyes may know. A compact telling gives each blow one line, and one of small print."""
    narrator = _Narrator(eyes, compact)
    for event in events:
        narrator.tell(event)
    return narrator.text()


class _Narrator:
    """Writes paragraphs, each about one subject, in lines made of clauses."""

    def __init__(self, eyes: Eyes, compact: bool) -> None:
        self._eyes, self._compact = eyes, compact
        self._pieces: list[str] = []
        self._initiative: list[e.InitiativeRolled] = []
        self._muted = False  # while the subject is hidden
        self._joiner = self._line_break = ""
        self._located = self._just_named = False

    def text(self) -> str:
        self._call_initiative()
        return "".join(self._pieces).lstrip("\n")

    def tell(self, event: e.Event) -> None:
        eyes = self._eyes
        match event:
            case e.Attacked(attacker, target, _, _, _, roll):
                self._begin(f"{_blow(event)}: {d20(roll, needed=eyes.count(attacker, target))}", target)
            case e.Located(location, d10):
                self._line(f"{location.replace('-', ' ').capitalize()} ({f'd10 {d10}' if d10 else 'aimed'})")
                self._located = True
            case e.DamageRolled(total, dice, modifiers):
                working = bracket(f"{dice} typed" if isinstance(dice, int) else brief(dice), modifiers)
                (self._clause if self._located else self._line)(f"{total} damage {working}", then=": ")
            case e.ArmorStruck():
                self._clause(_struck(event, eyes))
            case e.Wounded(before, after):
                state = _state(after) if self._just_named else f"{escape(after.name)} is {_state(after)}"
                self._clause(_wounds(before, after, state) if eyes.count(after) else state)
            case e.CriticalChecked(critical, d100):
                self._clause(
                    ("**critical**" if critical else "no critical") + (f" (d100 {d100})" if d100 else "")
                )
            case e.ParryRolled(bearer, attacker, roll):
                verb = "parries" if roll.hits else "fails to parry"
                self._line(f"{escape(bearer.name)} {verb}: {d20(roll, needed=eyes.count(bearer, attacker))}")
            case e.ParryDenied(why):
                self._line(f"No parry: {escape(why)}")
            case e.ArmorBypassed(margin, why):
                self._line(f"**Armor bypassed**: {why} does so when it hits by {margin} or more")
            case e.Fumbled(weapon, breaks_at):
                count = f"{weapon.fumbles}{f' of {breaks_at}' if breaks_at else ''}"
                self._line(
                    "**Fumble**" + ("" if weapon.natural else f" {count} on the {escape(weapon.name)}")
                )
            case e.WeaponTested(d6, harm):
                self._clause(f"{_HARM[harm]} (d6 {d6})")
            case e.Saved(who, against, roll):
                verb = "saves" if roll.made else "fails to save"
                self._begin(
                    f"{bold(who.name)} {verb} against {against}: {d20(roll, needed=eyes.count(who))}",
                    who,
                    "; ",
                )
            case e.ItemSaved(wearer, piece, _, roll):
                verb = "saves" if roll.made else "fails its save"
                self._clause(
                    f"{escape(piece.model)} {verb}: {d20(roll, needed=eyes.count(wearer))}", then="; "
                )
            case e.Caught(who):
                self._begin(bold(who.name), who, ": ")
                self._just_named = True
            case e.Healed(before, after):
                self._begin(f"{bold(after.name)}: {_healing(before, after, eyes)}", after)
            case e.Bled(before, after):
                death = " and **dies**" if after.dead else ""
                self._begin(f"{bold(after.name)} bleeds ({before.hp} → {after.hp} hp){death}", after)
            case e.SideFell(side):
                self._begin(f"🏁 **Nobody is left standing on the side “{escape(side)}”.**")
            case e.RoundBegan(round_):
                if self._pieces and self._pieces[-1].startswith("### Round"):  # nobody could act in that one
                    del self._pieces[-2:], self._initiative[:]
                self._begin(f"### Round {round_}")
            case e.InitiativeRolled(who, _, slots) if slots and eyes.see(who):
                self._initiative.append(event)
            case e.StanceTaken(who, stance, at_once):
                self._begin(
                    f"{bold(who.name)} takes the stance **{stance}**{'' if at_once else ' from next round'}",
                    who,
                )
            case e.TouchNamed(who, use, count):
                self._begin(f"{bold(who.name)} readies a Touch ({escape(use)}), which comes at {count}", who)
            case e.EffectEnded(who, name):
                self._begin(f"{bold(who.name)} is no longer {escape(name)}", who)
            case e.RepairRolled():
                self._begin(_repair(event))
            case Note(public, secret, about):
                open_to_them = eyes.count(about) if about else eyes.gm
                if text := secret if secret is not None and open_to_them else public:
                    self._begin(text, about)

    def _begin(self, text: str, subject: Combatant | None = None, then: str = ", ") -> None:
        self._call_initiative()
        self._muted = subject is not None and not self._eyes.see(subject)
        self._line_break = "\n-# " if self._compact else "\n"
        self._write("\n", text, then)

    def _line(self, text: str, then: str = ", ") -> None:
        self._write(self._line_break, text, then)
        if self._compact:
            self._line_break = " · "

    def _clause(self, text: str, then: str = ", ") -> None:
        self._write(self._joiner, text, then)

    def _write(self, joiner: str, text: str, then: str) -> None:
        if not self._muted:
            self._pieces += (joiner, text)
        self._joiner, self._located, self._just_named = then, False, False

    def _call_initiative(self) -> None:
        if self._initiative:
            rolls, self._initiative = sorted(self._initiative, key=lambda event: event.slots[0].rank), []
            self._pieces += ("\nInitiative: ", ", ".join(map(_initiative, rolls)))


def _blow(event: e.Attacked) -> str:
    weapon = event.weapon.name
    article = "an" if weapon[:1].lower() in "aeiou" and not event.thrown else "a"
    means = f" with {article} {'thrown ' * event.thrown}{escape(weapon)}" if weapon else ""
    flank = f" on the {event.facing.replace('-', ' ')}" if event.facing.endswith("side") else ""
    ambush = ", out of hiding," if event.attacker.bout.hidden else ""
    verb = "hits" if event.roll.hits else "misses"
    return f"{bold(event.attacker.name)}{ambush} {verb} {bold(event.target.name)}{flank}{means}"


def _struck(event: e.ArmorStruck, eyes: Eyes) -> str:
    before, after, name = event.before, event.after, escape(event.before.model)
    if not eyes.count(event.wearer):
        return f"its {name} is struck ({soundness(after)})"
    wear = f" ({before.points} → {after.points} points{'' if after.usable else ', **ruined**'})"
    return f"{name} stops {event.stopped or 'nothing'}{wear if after != before else ''}"


def _wounds(before: Combatant, after: Combatant, state: str) -> str:
    losses = [
        f"{was - now} off {pool} ({was} → {now})"
        for pool, was, now in (("evasion", before.ep, after.ep), ("hit points", before.hp, after.hp))
        if was != now
    ]
    return ", ".join(losses + ([state] if after.status != before.status else [])) or "no harm done"


def _state(combatant: Combatant) -> str:
    return health(combatant) if combatant.status == "up" else f"**{combatant.status}**"


def _healing(before: Combatant, after: Combatant, eyes: Eyes) -> str:
    if not eyes.count(after):
        return health(after)
    gains = [
        f"{was} → {now} {pool}"
        for pool, was, now in (("hit points", before.hp, after.hp), ("evasion points", before.ep, after.ep))
        if was != now
    ]
    if before.status != after.status:
        gains.append("**up again**")
    elif before.bout.bleeding and not after.bout.bleeding:
        gains.append("**wounds bound**")
    return ", ".join(gains) or "no change"


def _initiative(event: e.InitiativeRolled) -> str:
    counts = " & ".join(str(slot.count) for slot in event.slots)
    return f"{escape(event.who.name)} on **{counts}** ({f'd10 {event.d10}' if event.d10 else 'typed'})"


def _repair(event: e.RepairRolled) -> str:
    before, after = event.before, event.after
    whose = "the" if event.smith.id == event.owner.id else f"{escape(event.owner.name)}'s"
    die = f"d20 {event.natural}{' typed' if event.typed else ''}"
    bonus = f", {signed(event.bonus)} bonus" if event.bonus else ""
    if after == before:
        verb, outcome = "fails to repair", "nothing is mended"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        verb, outcome = (
            "repairs",
            f"{before.points} → {after.points} points, and its maximum is now {after.max}",
        )
    else:
        verb, outcome = "repairs", "it is sound again"
    return (
        f"{bold(event.smith.name)} {verb} {whose} {escape(before.name)} "
        f"({die}{bonus}, skill {event.smith.repair})\n"
        f"{plural(event.hours, 'hour')}: {outcome}"
    )
