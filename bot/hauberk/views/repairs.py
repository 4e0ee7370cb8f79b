"""Repair bills, and the summary that ends a fight."""

from hauberk.markup import bold, escape, lines, listed, plural
from hauberk.views.vitals import pools, weapon_wear
from hauberk.views.working import percent
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece, Weapon
from hauberk_rules.gear.repair import Job, chance
from hauberk_rules.turns.fight import Fight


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


def summary(fight: Fight, bills: dict[str, dict[str, Job]]) -> str:
    """How it ended for everyone, with each character's bill."""
    encounter, roster = fight.encounter, fight.roster
    slain, left = ([one.name for one in roster if one.monster and one.dead == dead] for dead in (True, False))
    return lines(
        f"### {escape(encounter.name)} is over"
        + (f" after {plural(encounter.round, 'round')}" if encounter.round else ""),
        f"Slain: {listed(slain)}" if slain else None,
        f"Still standing: {listed(left)}" if left else None,
        *(
            f"{bold(one.name)} {pools(one.with_bout(bleeding=False))}{_total(bills[one.id])}"
            for one in roster
            if not one.monster
        ),
    )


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
