"""Repair bills, and the summary that ends a fight."""

from hauberk.markup import bold, escape, lines, listed, plural
from hauberk.reply import Button
from hauberk.views.vitals import pools, weapon_wear
from hauberk.views.working import percent
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece, Weapon
from hauberk_rules.gear.repair import Job, bill, chance
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.turns.encounter import Encounter

_MOST_JOB_BUTTONS = 10  # more than this fill a phone's screen


def estimates(owner: Combatant, smith: Combatant, jobs: dict[str, Job], bonus: int) -> str:
    if not jobs:
        return f"{bold(owner.name)} has nothing that a repair would improve."
    odds = (
        f"-# {escape(smith.name)} succeeds {percent(chance(smith.repair, bonus))} of the time. "
        "A failure costs only the hours."
    )
    return lines(
        f"**Repairs for {escape(owner.name)}**", *(_job(name, job) for name, job in jobs.items()), odds
    )


def job_button(owner: Combatant, smith: Combatant, name: str, label: str, bonus: int = 0) -> Button:
    return Button(label, "mend", (owner.id, smith.id, str(bonus), name))


def summary(rules: Ruleset, encounter: Encounter, roster: list[Combatant]) -> tuple[str, list[Button]]:
    """How it ended for everyone in view, and buttons that start the repairs."""
    monsters = [one for one in roster if one.monster and not one.bout.hidden]
    slain, left = ([one.name for one in monsters if one.dead == dead] for dead in (True, False))
    bills = [(one, {} if one.dead else bill(rules, one)) for one in roster if not one.monster]
    text = lines(
        f"### {escape(encounter.name)} is over"
        + (f" after {plural(encounter.round, 'round')}" if encounter.round else ""),
        f"Slain: {listed(slain)}" if slain else None,
        f"Still standing: {listed(left)}" if left else None,
        *(f"{bold(one.name)} {pools(one.with_bout(bleeding=False))}{_total(jobs)}" for one, jobs in bills),
    )
    buttons = [
        job_button(one, one, name, f"Repair {name} ({one.name})") for one, jobs in bills for name in jobs
    ]
    if len(buttons) > _MOST_JOB_BUTTONS:
        buttons = [Button(f"Repairs for {one.name}", "estimates", (one.id,)) for one, jobs in bills if jobs]
    return text, buttons


def _job(name: str, job: Job) -> str:
    before, after = job.before, job.after
    if isinstance(before, Piece) and isinstance(after, Piece):
        gain = (
            f"{escape(before.model)} {before.points} → {after.points} points, "
            f"maximum {before.max} → {after.max}"
        )
    else:
        assert isinstance(before, Weapon)
        gain = ", ".join(weapon_wear(before))
    return f"🔧 {bold(name)}, {plural(job.hours, 'hour')}: {gain}"


def _total(jobs: dict[str, Job]) -> str:
    hours = sum(job.hours for job in jobs.values())
    return f"\n🔧 {plural(hours, 'hour')} of repair: {listed(jobs)}" if jobs else ""
