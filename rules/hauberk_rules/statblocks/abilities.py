"""Ability lines. A passage that is understood whole is applied; anything less is suggested, or left."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster, Suggestion
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model import replace
from hauberk_rules.names import fold, kind_key
from hauberk_rules.statblocks.attacks import read_routine
from hauberk_rules.statblocks.blocks import MOVEMENT
from hauberk_rules.statblocks.fields import LISTS, Fields
from hauberk_rules.statblocks.figures import is_basic
from hauberk_rules.statblocks.movement import movement
from hauberk_rules.statblocks.passages import NOTHING, Passage, innate_spell, passages, spell_lists
from hauberk_rules.statblocks.phrases import scan
from hauberk_rules.statblocks.text import cache_short, clipped, masked, quote, split, trim

_WELL_KNOWN = {fold(monster.name): monster for monster in STARTERS}
_UNDEAD_NAME = re.compile(
    r"\bundead\b(?! (?:hunt|slay))|\b(?:skeleton|zombie|ghoul|ghast|wight|wraith|mumm(?:y|ie)|spect(?:re|er)"
    r"|vampire|liche?|ghost|banshee)s?(?: (?:lord|king|queen|guard|warrior|archer|knight)s?)?(?:$|,| \()"
)
_DENIED = re.compile(r"(?i)\b(?:no|not|non|never|lacks?|lacking|without|lost|full)\b|n['’]t\b")
_EXCEPTION = re.compile(r"(?i)\b(?:el(?:f|ves)|immune|unaffected|only|except|unless|not|bonus|penalty)\b")
_EVERYDAY = re.compile(r"surprises -2|vanish|\+100% damage on")  # from words that prose is full of
_OF_POWERS = {"by", "uses", "half", "range", "radius"}  # damage with any of these is an attack apart
_LONGEST_QUOTED = 160
_MOST_SPELL_LISTS = 12  # any more stay in the note


@dataclass
class _Finding:
    line: str
    sources: list[Passage] = field(default_factory=list)
    sure: bool = False
    bare: bool = False  # only its name is printed
    likely: bool = False  # every word is understood, and a well-known name would settle the rest


def with_abilities(fields: Fields, monster: Monster, *, pasted: bool) -> Monster:
    printed, blows = passages(fields, monster.name), _Blows(monster)
    findings, spent = _spells(fields, printed)
    spent |= {it for it in printed if it.key in LISTS and it.text.lower() in NOTHING}
    findings += _read(fields, [it for it in printed if it not in spent], blows)
    findings += [_Finding(line, sure=True) for line in movement(fields)]
    if _UNDEAD_NAME.search(monster.name.lower()):
        findings.append(_Finding("undead", [Passage(monster.name, "")], bare=True))
    known = _WELL_KNOWN.get(fold(monster.name)) or _WELL_KNOWN.get(kind_key(monster.name))
    if pasted and known:
        findings = _with_well_known(fields, known, findings, printed, blows)
    applied: dict[str, None] = {}
    suggested: dict[str, Suggestion] = {}
    unsure: set[Passage] = set()
    for finding in findings:
        line = _checked(finding.line)
        if line and finding.sure and len(applied) < limits.ABILITIES - 1:  # the AC may need one
            applied[line] = None
            spent.update(finding.sources)
            continue
        unsure.update(finding.sources)
        if line:
            words = "; ".join(dict.fromkeys(it.printed for it in finding.sources))
            cut = words if len(words) <= _LONGEST_QUOTED else f"{words[:_LONGEST_QUOTED]}…"
            suggested.setdefault(line, Suggestion(line, cut))
    offers = tuple(it for line, it in suggested.items() if line not in applied)[: limits.SUGGESTIONS]
    attacks = blows.attacks
    if not blows.any and any(line.startswith("on hit:") for line in (*applied, *suggested)):
        number = re.match(r"[1-9]\d?\b(?![-/d])", fields.get("#AT"))  # or it would use fists, which wound
        attacks = read_routine("touch 0") * min(int(number[0]) if number else 1, limits.BLOWS)
    _take_from_note(fields, monster, printed, spent - unsure, unsure)
    return replace(monster, attacks=attacks, abilities=tuple(applied), suggestions=offers)


@cache_short
def _checked(line: str) -> str:
    """The line as it is printed, or nothing if the language has no such line."""
    try:
        return read_abilities(line)[0]
    except Refusal:
        return ""


def spells_outside(fields: Fields, bracketed: str) -> set[str]:
    """The lines for those of its lists of spells that are not in the bracketed text."""
    lists = islice(spell_lists(fields.text), _MOST_SPELL_LISTS)
    return {_checked(it.line) for it in lists if fold(it.printed) not in fold(bracketed)}


def _spells(fields: Fields, printed: list[Passage]) -> tuple[list[_Finding], set[Passage]]:
    """The lines for its lists of spells, and the passages that those leave nothing of."""
    findings, spent = [], set[Passage]()
    for line, words, sure, complete in islice(spell_lists(fields.text), _MOST_SPELL_LISTS):
        inside = {it for it in printed if fold(it.printed) and fold(it.printed) in fold(words)}
        printed[:] = [it._replace(text="") if it in inside else it for it in printed]
        if sure and complete and _checked(line):
            spent |= {it._replace(text="") for it in inside}
            fields.drop_pieces(words)
        findings.append(_Finding(line, [Passage(words, "")], sure))
    return findings, spent


def _read(fields: Fields, printed: list[Passage], blows: "_Blows") -> list[_Finding]:
    """A defense stands in one passage. An attack is put together from all that speak of it."""
    findings: list[_Finding] = []
    attacks: dict[str, list[Passage]] = {}
    cause, last = "", 0
    for passage in printed:
        lines, parts, whole, guessed, _ = scan(passage.text)
        follows = cause and passage.paragraph and passage.paragraph == last
        adds = parts and not lines and (passage.titled or _cause(parts) in ("", cause, "damage"))
        if follows and (adds or (not lines and _EXCEPTION.search(passage.text))):
            attacks[cause].append(passage)
            cause = cause if passage.titled else ""
            continue
        cause, last = _cause(parts), passage.paragraph
        limited = "uses" in parts or "at will" in passage.text
        spell = (limited or (passage.key in LISTS and not whole)) and innate_spell(passage.text)
        if spell and "dice" not in parts and (limited or not lines):
            lines, cause, whole = (spell,), "", False
        elif passage.key == "SW" and parts.keys() == {"type"}:
            lines, whole = (f"double from {parts['type']}",), False
        elif cause and _tells_of_an_attack(passage, parts, bool(lines)):
            cause += f" {len(attacks)}" * (cause == "damage" and not _OF_POWERS.isdisjoint(parts))
            attacks.setdefault(cause, []).append(passage)
        else:
            cause = ""
        sure = whole and not (guessed or passage.doubtful or passage.blows is not None)
        for line in lines:
            stopped = line.startswith("regenerates") and "unless" in parts
            line += f" unless {parts['unless']}" if stopped else ""
            if " saves" in line:  # among its attacks, they may be its victim's
                sure &= passage.key != "SA" and (passage.key == "SW") == (line[0] == "-")
                sure &= passage.key == "SD" or not line.endswith("against poison")
            everyday = _EVERYDAY.match(line) and not whole and "double" not in passage.text
            if passage.key in LISTS or not (everyday or (passage.key and line[0] in "+-")):
                findings.append(_Finding(line, [passage], sure and len(parts) == stopped, whole and guessed))
    for named in [it for it in findings if it.bare]:  # a title adds nothing to what follows it
        if told := next((it for it in findings if not it.bare and _kind(it.line) == _kind(named.line)), None):
            told.sources += named.sources
            findings.remove(named)
    first = next((it for it in findings if it.line.startswith("regenerates")), None)
    for cause, sources in attacks.items():
        if cause != "regeneration" or not first:
            findings += _attack(fields, cause.split()[0], sources, blows)
            continue
        # What stops it is often a sentence apart.
        stops = [scan(it.text).parts.get("unless") for it in sources]
        first.sure &= all(scan(it.text).whole for it in sources)
        first.sources += sources
        if any(stops) and "unless" not in first.line:
            first.line += f" unless {next(filter(None, stops))}"
    return findings


class _Usual(NamedTuple):
    """What an attack is, wherever the block does not say."""

    when: str = "hit"  # what it follows, or a power's name and tags
    save: str = ""
    steps: str = "{dice}"


_USUAL = {
    "poison": _Usual("wound", "poison", "dead"),
    "disease": _Usual("wound", "poison", "diseased lasting"),
    "blood": _Usual("wound", steps="{dice} each round"),
    "constriction": _Usual(steps="grab for {dice}"),
    "swallow": _Usual("20", steps="swallow for {dice}"),
    "hug": _Usual("both"),
    "drain": _Usual(steps="drain 1"),
    "petrified": _Usual(save="petrification"),
    "dead": _Usual(save="death"),
    **dict.fromkeys(("asleep", "slowed", "blinded", "confused"), _Usual(save="spell")),
    **dict.fromkeys(("held", "stunned", "entangled", "prone"), _Usual(save="paralysis")),
    "afraid": _Usual("aura", "spell"),
    "stench": _Usual("aura", "poison", "sickened (-2 hit) 10 rounds"),
    "charmed": _Usual("charm (spell, mind)", "spell"),
    "web": _Usual("web (range 30 feet)", "breath", "entangled"),
    "breath": _Usual("breath (area)", "breath", "max hp"),
    "boulder": _Usual("boulder (range 200 yards, attack roll)", steps="{dice} bludgeoning"),
    "trample": _Usual("trample (range touch, attack roll)"),
    **{missile: _Usual(f"{missile} (attack roll)") for missile in ("spit", "spikes")},
}
_BY_TOUCH = ("drain", "weakness", "rust", "damage", "held", "petrified")  # these go with every blow
_TIMES = {"held": "1d6+2 rounds", "stunned": "1d4 rounds", "afraid": "1d6 rounds", "prone": "1 round"}
_TIMED = (*_TIMES, "asleep", "slowed", "blinded", "entangled", "charmed", "confused", "sickened")
_COLORS = {
    "red": "fire", "gold": "fire", "white": "cold", "silver": "cold", "blue": "lightning",
    "bronze": "lightning", "black": "acid", "copper": "acid", "green": "poison",
}  # fmt: skip


def _cause(parts: dict[str, str]) -> str:
    """Which attack these parts are of, if they tell."""
    if "cause" in parts:
        return "hug" if parts["cause"] == "constriction" and parts.get("when") == "both" else parts["cause"]
    if "effect" in parts and not (parts.get("when") == "slain" and parts["effect"] == "dead"):
        return "poison" if parts.get("save") == "poison" else parts["effect"]
    if "dice" in parts and parts.keys() & {"type", "each", "when", *_OF_POWERS}:
        return "breath" if parts.get("save") == "breath" and "hp" in parts["dice"] else "damage"
    return "sickened" if "penalty" in parts and parts.keys() & {"saved", "struck", "victim"} else ""


def _tells_of_an_attack(passage: Passage, parts: dict[str, str], defends: bool) -> bool:
    """In a description, or at the end of some defenses, a mere mention proves nothing."""
    if (mention := defends and parts == {"cause": "poison"}) or passage.key:
        return not mention
    opening = scan(re.split(r"[:.]", passage.text)[0][:40])
    named = opening.whole and bool(_cause(opening.parts))
    told = parts.keys() & {"saved", "dice", "time", "unless", "by", "blow", "struck"}
    if _cause(parts) in ("dead", "afraid", "entangled", "slowed"):  # everyday words
        return "saved" in parts or (named and "by" in parts)
    return named or bool(told) or _cause(parts) in ("breath", "regeneration", "drain")


def _attack(fields: Fields, cause: str, sources: list[Passage], blows: "_Blows") -> list[_Finding]:
    scans = [scan(it.text) for it in sources]
    parts = {part: value for it in reversed(scans) for part, value in it.parts.items()}
    whole = all(it.whole and not it.lines and it.parts.items() <= parts.items() for it in scans)
    bare = whole and not parts.keys() - {"cause", "blow", "by", "type", cause != "poison" and "effect"}
    if cause == "regeneration":
        points, stops = (3, "fire, acid") if "troll" in blows.owner else (1, parts.get("unless", ""))
        return [_Finding(f"regenerates {points}{stops and f' unless {stops}'}", sources, bare=bare)]
    usual, by_touch = _USUAL.get(cause, _Usual()), cause in _BY_TOUCH
    sure = whole and not any(it.guessed for it in scans)
    sure &= all(it.key not in ("SD", "SW", "MR", "AC") and not it.doubtful for it in sources)
    sure &= bool(parts.keys() & {"cause", "blow", "by", "struck"} or "saved" not in parts or sources[0].blows)
    sure &= any(it.key or it.titled for it in sources) or bool({*parts, cause} & {"blow", "by", "breath"})
    if cause == "breath" and not parts.keys() & {"type", "effect"} and "dragon" in blows.owner:
        color = next(({"type": _COLORS[it]} for it in re.findall(r"\w+", blows.owner) if it in _COLORS), {})
        dice = "current hp" if is_basic(fields) else "max hp"
        parts, sure = {"uses": "3 uses", "dice": dice} | color | parts, False
    if cause == "poison" and (harm := parts.pop("class", "")):
        sure &= parts.setdefault("effect", harm) == harm
        parts |= {"effect": harm, "saved": "yes"}
    by, when, blow, chance = (parts.pop(part, "") for part in ("by", "when", "blow", "chance"))
    beside = [it.blows for it in sources if it.blows is not None]
    if cause == "damage" and not (by or blow or when or beside) and parts.keys() & {"uses", "half", "range"}:
        by, sure = "burst", False
    gazes, radius = by == "gaze" and cause == "petrified", parts.get("radius", "")
    by = "gaze" if cause == "petrified" and not blow and "gaze" in fields.get("#AT").lower() else by
    places = tuple(sorted({at for each in beside for at in each if at in blows.all})) or blows.called(blow)
    unnamed = beside and not blow and _BARE_ROUTINE.fullmatch(masked(fields.get("Dmg")))
    if unnamed and by_touch and cause != "damage":
        sure, places = sure and not blows.differ, blows.all
    steps, exact = _steps(cause, parts, blows.dice(places or blows.likeliest()), by_gaze=gazes)
    if chance and cause != "breath":
        steps = f"roll d100 (1-{chance}: {steps.replace('save poison or diseased', 'diseased')})"
    name, _, tags = usual.when.removesuffix(")").partition(" (")
    apart = not places and blows.any and (() in beside or (blow not in ("", "touch") and blows.named))
    sure &= bool(places) or not any(beside)  # it is on one weapon, and a rider goes with any
    if by in ("gaze", "burst") or tags or (apart and not when and name in ("hit", "wound")):
        if not tags:
            name = parts.get("name", by.replace("burst", "blast") or blow or "touch")
            tags = "" if name in ("gaze", "bolt", "ray") else "area" if by else "attack roll"
        sure &= not when and by in ("", name) and (not blow or name == blow)
        sure &= cause not in ("web", "boulder", "spit", "charmed") and (cause != "breath" or "uses" in parts)
        if "range" in parts and "shape" not in parts:
            tags = ", ".join((parts.pop("range"), *re.findall("area|attack roll|spell|mind", tags)))
        shape = parts.pop("shape", f"area {2 * int(radius)} feet" if radius else tags)
        tags = ", ".join(filter(None, (shape, parts.pop("uses", ""), parts.pop("wait", ""))))
        heads = [f"{by if by == 'gaze' else name}{tags and f' ({tags})'}"]
    elif when in ("struck", "slain"):
        heads, sure = [f"when {when}{f' within {radius} feet' if radius and when == 'slain' else ''}"], False
    elif radius or by == "aura" or (name == "aura" and not blow and not places):
        heads, sure = [f"each round within {radius or 10} feet" if cause == "damage" else "aura"], False
    else:
        if "both" in (when, name) and when in ("", "both"):
            places = places if len(places) == 2 else blows.pair()
            sure &= when == "both" and len(places) == 2 and not apart
        elif cause == "hug":
            sure, places = sure and bool(places), places or blows.pair()
        elif not places and blows.differ and not (by_touch and blow in ("", "touch")):
            sure, places = False, blows.likeliest()
        sure &= bool(places or not blows.differ) and bool(when or name in ("hit", "wound"))
        when = when or ("hit" if name == "aura" or not blows.wound(places) else name)
        when = "18+" if when == "both" and len(places) != 2 else when
        named = blows.names(places, blow or ("claw" if when == "both" else ""), always=when == "both")
        heads = [f"on both {it}s" if when == "both" else f"on {it and f'{it} '}{when}" for it in named]
    sure &= exact and not chance and not parts.keys() - {"cause", "victim", "struck"}
    likely = whole and ((exact and by_touch and not by) or (cause == "breath" and "dragon" in blows.owner))
    likely &= not parts.keys() - {"cause", "victim", "struck", "type"} and not chance
    return [_Finding(f"{head}: {steps}", sources, sure, bare and not sure, likely) for head in heads]


def _steps(cause: str, parts: dict[str, str], blow_dice: str, *, by_gaze: bool) -> tuple[str, bool]:
    """What it does, and whether all of that is printed. The parts that it uses are taken out."""
    usual, saved = _USUAL.get(cause, _Usual()), parts.pop("saved", "")
    save = parts.pop("save", usual.save or ("spell" if saved else "")).replace("none", "")
    if "penalty" in parts and "dice" not in parts and parts.get("effect", "sickened") == "sickened":
        parts["effect"] = "sickened"  # its penalty stays among the parts, so this is only suggested
    if "dice" in parts and (cause == "swallow" or "effect" not in parts) and cause != "disease":
        exact, dice = cause != "poison" or bool(saved), parts.pop("dice")
        dice += " per level" if parts.pop("scaled", "") else ""
        if type_ := parts.pop("type", "poison" if cause == "poison" else ""):
            dice += f" {type_}"
        if cause in ("blood", "constriction", "swallow"):
            exact = bool(parts.pop("each", ""))
        elif parts.pop("each", ""):
            dice, exact = f"{dice} each round", False
        steps = usual.steps.format(dice=dice) if "{" in usual.steps else dice
        if parts.pop("half", "") or (cause == "breath" and save):
            return f"{steps}, save {save or 'breath'} for half", exact and "bonus" not in parts
        if otherwise := parts.pop("otherwise", ""):
            steps += f", else {otherwise} {type_}"
    elif "effect" in parts and (cause != "disease" or "penalty" in parts):
        steps = parts.pop("effect")
        exact = bool(saved) or not save or cause == "held" or by_gaze
        if steps in _TIMED:
            time = parts.pop("time", "")
            exact &= bool(time)
            terms = f" ({parts.get('penalty', '-2 hit')})" if steps == "sickened" else ""
            steps += terms + ("" if time == "long" else f" {time or _TIMES.get(steps, '')}")
    else:
        steps, exact = usual.steps.format(dice=blow_dice), False
        if cause == "breath":
            return f"{steps} {parts.get('type', '')}, save breath for half", False
    if spares := parts.pop("spares", ""):
        steps += f" except {spares}"
    if save and "bonus" in parts:
        save += f" {parts.pop('bonus')}"
    return (f"save {save} or {steps}" if save else steps), exact


# Which blows a rider goes with

_BARE_ROUTINE = re.compile(r"(?:[\dd+ -]{1,12}[/,]){1,20} ?\d[^/,]*")  # "1-3/1-3/1-6 + paralysis"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_KINDRED = {"sting": "tail", "tail": "sting", "beak": "bite", "fang": "bite", "paw": "claw", "bite": "mandib"}


class _Blows:
    """A rider knows its blow by name, so this names those that need it."""

    def __init__(self, monster: Monster) -> None:
        self.owner, self.attacks = monster.name.lower(), monster.attacks
        self.all = tuple(range(len(self.attacks)))
        self.any = bool(self.all or monster.weapon)
        self.named = bool(monster.weapon) or any(it.name for it in self.attacks)
        self.differ = len(set(self.attacks)) > 1

    def called(self, word: str) -> tuple[int, ...]:
        for name in (word, _KINDRED.get(word, word)) if word else ():
            if places := [at for at in self.all if name in self.attacks[at].name.lower()]:
                return tuple(places)
        return ()

    def likeliest(self) -> tuple[int, ...]:
        """A sting, a bite, or else the odd blow that a routine ends with."""
        last = tuple(at for at in self.all if self.attacks[at] == self.attacks[-1])
        return self.called("sting") or self.called("bite") or last

    def pair(self) -> tuple[int, ...]:
        return next(((at - 1, at) for at in self.all[1:] if self.attacks[at] == self.attacks[at - 1]), ())

    def dice(self, places: tuple[int, ...]) -> str:
        return self.attacks[places[0]].damage if places and self.wound(places) else "1d4"

    def wound(self, places: tuple[int, ...]) -> bool:
        """Whether they can cost hit points."""
        return self.any and all(self.attacks[at].damage != "0" for at in places or self.all)

    def names(self, places: tuple[int, ...], called: str = "", *, always: bool = False) -> list[str]:
        """What riders must say to follow these blows and no others. For all of them, that is nothing."""
        if not (places and (always or set(self.all) - set(places))):
            return [""]
        others = [self.attacks[at].name.lower() for at in self.all if at not in places]
        names = []
        for at in places:
            name = self.attacks[at].name.lower() or called
            if not name or any(name.removesuffix("s") in other for other in others):
                name = f"{_ORDINALS[places[0]] if places[0] < len(_ORDINALS) else 'last'} {name or 'blow'}"
            if name != self.attacks[at].name.lower():
                renamed = replace(self.attacks[at], name=name)
                self.attacks = (*self.attacks[:at], renamed, *self.attacks[at + 1 :])
            names.append(name.removesuffix("s") if always else name)
        return list(dict.fromkeys(names))


# Well-known monsters

_KIND = re.compile(
    r"^(?:breath|aura|when|boulder|immune|half|double|needs|magic|resists|regen|casts|surprises|move)"
    r"|^on both|^on claw 1"
    r"|disease|poison(?!.*disease)|paraly|held|petrif|drain|lose|swallow|grab|each round|ruin|charm"
)
_DEFENSES = ("immune", "half", "needs", "regen")
_ALIKE = {"held": "paraly", "each round": "grab", "flies": "move", "on claw 1": "on both", "lose": "drain"}


@cache_short
def _kind(line: str) -> str:
    found = _KIND.search(line.replace("takes at most", "half"))
    kind = found[0] if found else re.split(r" \(|:", line)[0]
    return _ALIKE.get(kind, kind)


def _is_unread(passage: Passage) -> bool:
    """Whether it bears on a fight, in words that are not all understood."""
    found = scan(passage.text)
    listed = passage.key in LISTS and passage.text.lower() not in (*NOTHING, "special")
    harms = _cause(found.parts) not in ("", "afraid", "dead") or found.parts.keys() & {"saved", "blow"}
    return not found.whole and bool(listed or harms or found.lines or (found.guessed and not found.parts))


def _with_well_known(
    fields: Fields, known: Monster, findings: list[_Finding], printed: list[Passage], blows: _Blows
) -> list[_Finding]:
    """Its usual lines fill in for what is not printed, or only named. If in any doubt, they are suggested."""
    alike_in_age = known.hd == fields.get("HD")  # a dragon's breath goes by its age, and by the edition
    for line in known.abilities:
        for it in (it for it in findings if _kind(it.line) == _kind(line)):
            if it.likely and not (it.bare and (alike_in_age or _kind(line) != "breath")):
                it.sure, it.bare = True, False
                fields.assume(f"“{_checked(it.line)}” is taken to work as the usual {known.name}'s does")
            elif _kind(line) == "regen" and " unless " in line and not it.bare and " unless " not in it.line:
                it.line += line[line.index(" unless ") :]
                fields.assume(f"what stops its regeneration is taken from the usual {known.name}")
    told = {_kind(it.line) for it in findings if not it.bare} - {"undead"}
    told |= {"move"} if any(_is_movement(it.word) for it in fields.block.fields) else set()
    denied = any(_DENIED.search(it.printed) for it in printed if it.key in LISTS or _is_unread(it))
    # What is printed and not understood may be this monster's own version of a usual line.
    unread = {it.key for it in printed if _is_unread(it) and not scan(it.text).lines}
    own = {_kind(it.line) for it in findings if ":" in it.line and not it.bare}
    other_attack = unread - {"SD", "SW", "MR"} or own - {*map(_kind, known.abilities)}
    usual: list[_Finding] = []
    for line in known.abilities:
        if _kind(line) in told or re.fullmatch(r"[+-]\d+ (?:hit|damage|defense)", line):  # in its figures
            continue
        named = [source for it in findings if _kind(it.line) == _kind(line) for source in it.sources]
        field_ = fields.get("SA" if ":" in line else "MR" if _kind(line) == "magic" else "SD")
        sure = bool(named) or _kind(line) in ("move", "undead") or not (denied or field_.lower() in NOTHING)
        sure &= bool(named) or "spell," not in line  # not every one of that name has the spell
        sure &= alike_in_age or "breath" not in line or "petrif" in line
        sure &= not (other_attack if ":" in line else "SD" in unread and _kind(line) in _DEFENSES)
        blow = next((it.name for it in known.attacks if re.match(f"on (both )?{it.name or '$'}", line)), "")
        if blow and not blows.called(blow):
            alike = len(known.attacks) == len(blows.all) and not blows.named
            places = tuple(at for at in blows.all if alike and known.attacks[at].name == blow)
            sure &= bool(places) or not (blows.differ or blows.named or "both" in line)
            both = line.startswith("on both")
            places = places or (blows.pair() if both else blows.likeliest())
            line = line.replace(blow, blows.names(places, blow, always=both)[0] or blow * both, 1)
        elif blow:
            line = line.replace(blow, blows.names(blows.called(blow), always=True)[0], 1)
        if not blows.wound(()):
            line = re.sub(r"^on +wound", "on hit", line)
        usual.append(_Finding(line, named or [Passage(f"the usual {known.name}", "")], sure))
    if taken := [_checked(it.line) for it in usual if it.sure]:
        mixed = any(it.sure for it in findings)
        which = f"“{'; '.join(filter(None, taken))}” is" if mixed else "its abilities are"
        fields.assume(f"{which} taken from the usual {known.name}")
    filled = {_kind(it.line) for it in usual}
    return [*(it for it in findings if not (it.bare and _kind(it.line) in filled)), *usual]


# The note

_PLAIN_MOVE = re.compile(r"""(?i)\d+ ?["”'’]?(?: \(\d+['’]\))?(?:(?:,? fly? ?|(?<=["”])/)\d+["”]?)?""")
_TELLING = re.compile(r"(?i)\b(?:S[ADW]|save|saving|immun\w+|damage|spells?|attacks?|\d*d\d+)\b")


@cache_short
def _is_movement(label: str) -> bool:
    return " ".join(label.lower().split()) in MOVEMENT


def _take_from_note(
    fields: Fields, monster: Monster, printed: list[Passage], spent: set[Passage], unsure: set[Passage]
) -> None:
    """Leave in the note just those passages that have something more to say."""
    left = [passage for passage in printed if passage not in spent]
    fields.keep(*(passage.key for passage in left))
    for key in {passage.key for passage in spent | unsure}.intersection(LISTS):
        fields.applied(key, but="; ".join(passage.printed for passage in left if passage.key == key))
    for text in {it.printed for it in spent if it.paragraph} - {it.printed for it in left}:
        fields.drop_sentence(text)
    carried = {fold(weapon or "") for weapon in (monster.weapon, monster.second_weapon)}
    for it in fields.block.fields:
        if it.key == "Weapon" or _is_movement(it.word):
            value = trim(it.parts[0])
            if _PLAIN_MOVE.fullmatch(value) or {*map(fold, re.split(",| and | or ", value))} <= carried:
                fields.drop_sentence(f"{it.word} {value}")


def note(fields: Fields) -> str:
    """If it must be cut, what bears on a fight comes first, and the cut is owned up to."""
    if len(whole := fields.notes) <= limits.NOTE_LENGTH:
        return whole
    sentences = filter(None, map(trim, split(whole, re.compile(r"(?<!\bvs)[.;] "))))
    whole = "; ".join(sorted(sentences, key=lambda it: not _TELLING.search(it)))
    if rest := whole[limits.NOTE_LENGTH :]:
        cut = f"the note is cut at {limits.NOTE_LENGTH:,} characters"
        fields.assume(f"{cut}; {len(rest):,} are left out, from {quote(rest)}")
    return clipped(whole)
