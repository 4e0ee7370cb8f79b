"""The one table of phrases, and the scan that accounts for each word of a clause with them.

A phrase means a whole line, or some parts of an attack, such as its save or its duration. No negation or
condition is ever idle, so a clause that has one in words not found here is not understood whole.
"""

import re
from functools import cache
from typing import NamedTuple

from hauberk_rules.data.conditions import CAUSES, DAMAGE_TYPES, HARMS, UNDEAD
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.text import NUMBERS, cache_short, plain_dice


class Phrase(NamedTuple):
    pattern: str  # over the words that `plain` gives; a bare bracket does not capture
    meaning: str  # a line, or `part=value & part=value`, or nothing; after a `?`, it is only a guess
    example: str


BLOWS = "bite|sting|tail|claw|talon|tentacle|beak|horn|fang|mandible|pincer|spine|tongue|touch"
_TERMS = {
    "<n>": r"(?P<n>[1-9]\d?)",
    "<percent>": r"(?P<n>[1-9]\d?|100)%",
    "<dice>": r"\+?(?P<dice>\d*d\d+([+-]\d+)?|\d+-\d+(\+\d+)?|[1-9]\d*(?= (hp|point|damage|per round|if)))",
    "<count>": r"(?P<count>\d*d\d+([+-]\d+)?|\d+-\d+|[1-9]\d?)",
    "<damage>": "( (hp|point))?( of)?( (additional|extra|automatic))?( damage)?",
    "<type>": "(?P<type>fire|cold|lightning|acid)",
    "<feet>": r"(?P<feet>[1-9]\d\d?) feet",
    "<list>": r"(?P<list>\S+( (?!(<stop>)\b)\S+){0,24})",
    "<stop>": "but|except|unless|half|double|take|regenerate|immune|can|only|is",
    "<kinds>": "(?P<list>(<kind>)( (, )?(and |or )?(<kind>)){0,5})( based)?( (weapon|attack|damage))?",
    "<kind>": "edged|slashing|piercing|blunt|bludgeoning|fire|cold|lightning|acid",
    "<th>": "(st|nd|rd|round|th)",  # the end of 3rd is spelled as a round
    "<only>": "(only (be )?(hit|harmed|struck|damaged|affected)|(hit|harmed|struck|damaged) only) (by|with)",
    "<plus>": r"((magic )?weapon (of )?|magic )?\+(?P<n>[1-5])( or better)?( magic)?( weapon)?( or better)?",
    "<silver>": "(<magic> (, )?(or |and )?)?silver( weapon)?( (, )?(or |and )?<magic>)?",
    "<magic>": r"(\+1( or better)?( magic)?|magic)( (weapon|attack))?( or better)?",
    "<to hit>": "(is )?((needed|required) )?to (be )?(hit|harm|wound|damage)",
    "<mundane>": "(non magic|normal|mundane) (weapon|attack|damage)",
    "<save>": "(?P<save>poison|paralysis|petrification|breath|spell|wand|death)( (magic|ray|weapon))?",
    "<score>": "(?P<score>strength|dexterity|constitution|wisdom)",
}
# The Dungeon Master's Guide's classes of poison that a blow can carry.
_CLASSES = {
    "a": "15 poison", "b": "20 poison, else 1d3 poison", "c": "25 poison, else 2d4 poison",
    "d": "30 poison, else 2d6 poison", "e": "dead, else 20 poison", "f": "dead", "k": "5 poison",
    "l": "10 poison", "m": "20 poison, else 5 poison", "n": "dead, else 25 poison", "o": "held",
}  # fmt: skip

# fmt: off
# At each word, the first phrase that fits counts.
PHRASES = tuple(Phrase(*row) for row in (
    # What it takes to harm it
    (r"immune to piercing( \S+){1,16} unless weapon( \S+){0,12} \+(?P<n>[2-5])", "?needs +{n}",
     "immune to piercing blows unless the weapon is +2"),
    (r"immune to piercing( \S+){1,16} unless weapon( \S+){0,20} silver", "?needs silver",
     "immune to piercing blows unless the weapon is silver"),
    (r"immune to piercing( \S+){1,16} (unless weapon|<mundane>)", "?needs +1",
     "immune to piercing blows from normal weapons"),
    ("immune to (mundane )?non silver weapon", "?needs silver", "immune to non-silver weapons"),
    (r"immune to mundane and \+1 weapon", "?needs +2", "immune to mundane and +1 weapons"),
    ("(not|non|no|never|unless)( <kind>)? (resistance|immune|regenerate|undead|poison)", "?", "not immune"),
    ("(<only>|need|require) <silver>( <to hit>)?", "needs silver", "hit only by silver or magical weapons"),
    ("<silver> <to hit>|only <silver> can (hit|harm)( it)?", "needs silver", "silver weapons to hit"),
    ("<only> <plus>", "needs +{n}", "can only be struck by +2 or better weapons"),
    (r"((need|require) |(?!\+\d to ))<plus> <to hit>", "needs +{n}", "+1 or better weapon to hit"),
    ("(need|require) <plus>(?<=weapon)", "needs +{n}", "needs +3 weapons"),
    (r"<only> <magic>|((need|require) |(?!\+1 to ))<magic> <to hit>|only <magic> can (hit|harm)( it)?",
     "needs +1", "magic weapon needed to hit"),
    (r"<only>( \S+){1,3} or <plus>", "?needs +{n}", "hit only by iron or +2 weapons"),
    (r"<only>( \S+){1,3} or magic", "?needs +1", "harmed only by fire or magic"),
    ("(<only>|immune to all attack (but|except)) <kinds>", "?immune to {others}", "only harmed by fire"),
    ("immune to (normal|non magic) missile( weapon)?", "ignores plain missiles", "immune to normal missiles"),
    ("immune to <n> ?<th> level spell (and|or) (lower|less|below)",
     "immune to spells up to level {n}", "immune to 2nd-level spells and lower"),
    ("immune to (\\d <th> (, )?(and |through )?){0,3}<n> <th> level spell",
     "?immune to spells up to level {n}", "immune to first and second level spells"),
    ("(take )?half damage from <mundane>", "halves plain weapons", "half damage from normal weapons"),
    ("immune to (nearly |almost )?(all |most )?(spell|magic)(?! (missile|weapon|fire|sleep|cold|fear))",
     "?magic resistance 100%", "immune to most spells"),
    ("immune to <list>", "immune to {harms}", "unaffected by sleep, charm and cold-based spells"),
    ("cannot be (?P<list>(charmed|held|paralyzed|poisoned|petrified)( (, )?(or |and )?(charmed|held|paralyzed"
     "|poisoned|petrified)){0,4})", "immune to {harms}", "cannot be charmed or held"),
    ("(?P<list><kind>|poison|sleep|charm|fear) immunity", "immune to {harms}", "fire immunity"),
    ("<kinds> (cause|has) no (effect|damage)", "immune to {harms}", "cold has no effect"),
    ("((normal|standard|usual) )?undead immunity", UNDEAD, "standard undead immunities"),
    ("(take )?(only )?half( normal)?( damage)? (from|vs|by) <list>", "half from {harms}",
     "takes half damage from edged weapons"),
    ("(damage )?resistance all half damage <list>", "half from {harms}",
     "Resistances (all half damage): acid"),
    ("<kinds> cause (only )?half damage", "half from {harms}", "edged and piercing weapons do half damage"),
    ("(take )?double( damage)? (from|when attacked (by|with)) <list>", "double from {harms}",
     "double damage from fire"),
    ("<kinds> cause double damage", "double from {harms}", "fire does double damage"),
    ("(vulnerable|vulnerability|susceptible) to <list>", "?double from {harms}", "vulnerable to fire"),
    ("(mr )?<percent> (magic )?((resistance|immune|mr) )?(to|vs) <list>", "resists {harms} {n}%",
     "90% resistant to sleep and charm"),
    ("(magic resistance|mr)( of| is)? <percent>", "magic resistance {n}%", "magic resistance of 25%"),
    ("<percent> (magic resistance|resistance to magic|mr)", "magic resistance {n}%", "30% magic resistant"),
    ("(1|minimum)<damage> from <list>", "?half from {harms}", "1 point of damage from piercing weapons"),
    ("-(?P<n>[1-6]) to be hit", "?+{n} defense", "-2 to be hit"),
    ("displacement|blink", "?+2 defense", "displacement"),
    ("resistance to <list>", "?half from {harms}", "resistant to cold"),
    ("(?P<list><kind>) resistance", "?half from {harms}", "fire resistance"),
    # Its nature
    ("(regenerate|regeneration)( of| at)? <n><damage> per round", "regenerates {n}",
     "regenerates 2 hp/round"),
    ("(regenerate|regeneration) <n>(?= ,|$| except| unless)", "regenerates {n}", "regeneration (3)"),
    (r"(regenerate|regeneration|heal|regain)( \S+){0,5} <n><damage> per round", "?regenerates {n}",
     "heals itself of 2 points a round"),
    ("cannot regenerate( (damage|burns) from)? <kinds>", "cause=regeneration & unless={harms}",
     "cannot regenerate fire damage"),
    ("regenerate|regeneration", "?cause=regeneration", "regeneration"),
    ("(except|unless|but not)( (from|by|for|vs))? <kinds>", "unless={harms}",
     "except fire or acid"),
    ("summon <count> (?P<kind>[a-z]+( [a-z]+)?)(?= ,|$| \\d)", "?summon (1 use): summon {count} {kind}",
     "summons 2-8 wolves"),
    ("turn undead", "?", "turns undead"),
    ("(^|(?<=is )|(?<=type ))undead(?= ,|$| immune)", "undead", "undead"),
    ("(can be )?turned (as|by cleric)|undeath", "?undead", "can be turned by clerics"),
    ("(never|cannot be|is not|immune to) (surprised|surprise)", "never surprised", "cannot be surprised"),
    ("(only )?surprised only on 1( (in|on) (1?d)?6)?", "?never surprised", "surprised only on a 1"),
    ("surprise( (opponent|others|victim))?( on)? (1-(?P<chance>[3-5])( (in|on) (1?d)?6)?"
     "|(?P<in6>[3-5]) in 6)", "surprises -{surprise}", "surprises on 1-4"),
    ("(opponent (take|has|get) )?-(?P<n>[1-6])( penalty)? (to|on) (opponent )?surprise( roll)?",
     "surprises -{n}", "-2 to opponents' surprise rolls"),
    ("surprise|camouflage|ambush", "?surprises -2", "camouflage"),
    ("double damage (on|when|if|with) charge|charge (for|cause) double damage", "+100% damage on a charge",
     "double damage on a charge"),
    ("charge", "?+100% damage on a charge", "charge"),
    (r"(?P<n>\+[1-6])( bonus)? (to|on) (hit|attack roll)", "?{n} hit", "+2 to hit"),
    (r"(?P<n>\+[1-9])( bonus)? (to|on) damage", "?{n} damage", "+3 to damage"),
    ("(become |turn )?(invisible|invisibility)", "?vanish (self): invisible", "invisibility"),
    (r"(get|has) (?P<n>\+[1-6])( bonus)?( (to|on))?( all)? save vs <save>", "{n} saves against {save}",
     "gets +2 on saves vs. poison"),
    (r"save (at )?(?P<n>\+[1-6]) vs <save>(?! or)", "?{n} saves against {save}", "saves at +4 vs. spells"),
    ("save (at )?(?P<n>\\+[1-6]) vs magic", "?{n} saves against spell", "saves at +2 vs. magic"),
    ("flies|flight", "?flies", "flies"),
    # What an attack is
    ("type (?P<class>[a-fk-o])x", "class={poison}", "type B"),
    ("<percent>( chance)?( (of|to))?", "chance={n}", "5% chance of"),
    ("no save( allowed)?", "save=none", "no saving throw"),
    ("(save )?((vs )?breath( weapon)? )?for half( damage)?|half( damage)? (if|on|with) save|save half",
     "half=yes & saved=yes", "save for half"),
    (r"(?P<n>\d+|\dd\d+)<damage> if (save|saved)( is made)?", "otherwise={n} & saved=yes", "10 if saved"),
    ("(unless )?(make )?save vs (dragon )?<save>( is made| negates| to avoid)?",
     "save={save} & saved=yes", "save vs. spells"),
    ("(unless )?(make )?save( (negates|to avoid|allowed))?|if save fails|on failed save", "saved=yes",
     "save negates"),
    (r"((at|with) )?((bonus|penalty) of )?(?P<n>[+-][1-6])( (bonus|penalty))?( (to|on)(?= save))?"
     r"(?! (hp|point|damage|level|<kind>|to|per|strength)\b)", "bonus={n}", "at -2"),
    (r"(?P<n>[1-4]) ((life|energy|experience) ){0,2}level( (of )?(energy )?drain)?",
     "cause=drain & effect=drain {n}", "2 levels"),
    (r"(drain|plus|\+(?=\d)) ?(?P<n>[1-4]) ((life|energy|experience) ){0,2}level( of experience)?",
     "cause=drain & effect=drain {n}", "drains two levels"),
    ("double (energy|level) drain", "cause=drain & effect=drain 2", "double energy drain"),
    ("(life )?(energy|level|life) drain|drain (life )?(energy|level)", "cause=drain", "energy drain"),
    (r"((drain|lose) \+?<count>( point)?( of)? <score>)", "cause=weakness & effect=lose {count} {score}",
     "drains 1 point of Strength"),
    (r"\+?<count>( point)?( of)? <score> (drain|loss)", "cause=weakness & effect=lose {count} {score}",
     "1 Str drain"),
    ("<score> (drain|loss)", "?cause=weakness & effect=lose 1 {score}", "strength drain"),
    ("(drain|lose)( point)?( of)? <score>", "?cause=weakness & effect=lose 1 {score}", "drains strength"),
    ("blood (drain|sucking)|(drain|suck) blood", "cause=blood", "blood drain"),
    ("constrict|constriction|strangle|squeeze|crush", "cause=constriction", "constriction"),
    ("grab|grapple|engulf|smother", "?cause=constriction", "grabs"),
    ("(bear )?hug|rend|(rear claw )?rake|rear claw", "cause=hug", "hug"),
    ("swallow( whole)?|swallowed( whole)?", "cause=swallow", "swallows whole"),
    ("(rust|corrode)( metal)?", "cause=rust & effect=ruin metal", "rusts metal"),
    ("(destroy|dissolve|erode) (armor|metal)", "?cause=rust & effect=ruin metal", "dissolves armor"),
    ("(breath|breathe)( weapon)?", "cause=breath", "breath weapon"),
    ("spit|spray|squirt", "cause=spit", "spits"),
    ("((hurl|throw) )(rock|boulder)|(rock|boulder)( (throwing|hurling))?", "cause=boulder", "hurls rocks"),
    ("trample", "cause=trample", "trample"),
    ("stench|odor|musk|nausea", "cause=stench", "stench"),
    ("(non|not) (deadly|lethal|fatal)", "?", "non-lethal"),
    ("(deadly|lethal|fatal) poison", "cause=poison & effect=dead", "deadly poison"),
    ("chlorine( gas)?", "type=poison", "chlorine gas"),
    ("poison|poisoned", "cause=poison", "venomous"),
    ("disease", "cause=disease", "disease"),
    ("web", "cause=web", "webs"),
    # What it does
    ("die|death|kill|killed|slain|fatal|deadly", "effect=dead", "die"),
    ("paralysis|paralyzed|held", "effect=held", "paralyzes"),
    ("petrification|petrified|(turn|turned)( (victim|flesh))? (to|into) stone", "effect=petrified",
     "turns to stone"),
    ("(fall )?asleep|sleep|unconscious|unconsciousness", "effect=asleep", "fall asleep"),
    ("(flee in )?(fear|terror|panic)|flee", "effect=afraid", "flee in terror"),
    ("charm|charmed", "effect=charmed", "charmed"),
    ("stun|stunned|stunning", "effect=stunned", "stunned"),
    ("blind|blinded|blindness", "effect=blinded", "blinded"),
    ("slow|slowed", "effect=slowed", "slowed"),
    ("entangle|entangled|immobile|immobilized|stuck", "effect=entangled", "entangled"),
    ("(fall |knocked )prone|(knock|knocked) down", "effect=prone", "knocked down"),
    ("(for )?<count> round", "time={count} rounds", "for 2-8 rounds"),
    ("(for )?<count> (turn|hour)", "time=long", "for 1d4 turns"),
    ("<n>( x| time)? per day", "uses={n}", "three times a day"),
    ("(in )?<feet>( long)? (?P<shape>cone|line)", "shape={shape} {feet} feet", "60' cone"),
    ("(in )?(?P<shape>cone|line) <feet> long", "shape={shape} {feet} feet", "line 100 ft long"),
    ("(in )?(?P<shape>cone|line) of <type>( ,)? <feet> long", "shape={shape} {feet} feet & type={type}",
     "a cone of frost 70' long"),
    ("(hit|roll|score) of (?P<n>1[5-9])( plus| or (better|more))", "when={n}+", "a hit of 18+"),
    ("within <feet>", "?shape=area {feet} feet", "within 20 feet"),
    ("(on|with) ((natural|roll of|attack roll of|natural roll of) )?(?P<n>1[5-9])(-20| or (20"
     "|better|more)| plus)", "when={n}+", "on a roll of 18 or better"),
    ("(on|with) ((natural|roll of|natural roll of) )?20", "when=20", "on a natural 20"),
    ("(?P<n>[2-9]) or more (than|over|above)", "?when=hit by {n}", "4 or more over"),
    ("(if|when) (both|2) (?P<blow>claw|paw|pincer|talon|arm) hit", "when=both & blow={blow}",
     "if both claws hit"),
    ("(when|if) (struck|touched)|(anyone|those) (who|that) (hit|strike|touch) it", "?when=struck",
     "when struck"),
    ("(striking|hitting|touching) it", "?when=struck", "striking it"),
    ("(damage )?equal to (its )?(current|remaining) hp", "dice=current hp", "damage equal to its current hp"),
    ("(damage )?equal to (its )?((maximum|full) )?hp", "?dice=max hp", "equal to its hit points"),
    ("<dice><damage>", "dice={dice}", "2-12 points of damage"),
    (r"\+(?P<n>\d)(?= (<kind>|per round))", "dice={n}", "+1 fire"),
    ("per (hd|hit die)", "scaled=yes", "per hit die"),
    ("per round( thereafter)?", "each=yes", "each round"),
    ("<type>( damage)?", "type={type}", "acid"),
    ("(except|not|but not)( (for|vs))? elves|elves (is )?(immune|unaffected)", "spares=elves",
     "elves are immune"),
    ("(meet(ing)? (its )?)?(gaze|glance)", "by=gaze", "gaze"),
    ("aura|radiate|seeing|sight", "?by=aura", "aura"),
    ("(?P<name>gas|cloud|spore|song|scream|shriek|screech|howl|roar|wail)", "?by=burst & name={name}",
     "spores"),
    (f"(?P<blow>{BLOWS})", "blow={blow}", "those bitten"),
    ("((on|per|with|each|every) )(successful )?hit", "struck=yes", "on a hit"),
    ("victim|target|opponent|anyone|those", "victim=yes", "victims"),
    # Words that say nothing which a line could miss
    ("((mundane damage|mundane|energy|damage|other|spell|weapon) )?immunity", "", "Energy immunity"),
    ("this (creature|monster)|see below|it|its|is|be|can|must|has|get|also|and|or|of|for|by|with"
     "|plus|all|cause"
     "|take|attack|successful|lasts|lasting|,", "", "it can also"),
))

_SPELLINGS = {
    spelling: word
    for word, spellings in {
        "vs": "v versus against", "save": "saves", "damage": "dmg dam", "hp": "hps", "point": "points pts pt",
        "round": "rounds rd rds rnd rnds", "turn": "turns", "hour": "hours", "time": "times",
        "level": "levels", "feet": "ft foot '", "weapon": "weapons", "attack": "attacks", "spell": "spells",
        "missile": "missiles", "magic": "magical enchanted", "silver": "silvered", "better": "greater higher",
        "wand": "wands", "is": "are", "has": "have", "it": "they he she them", "its": "their his her",
        "get": "gets gain gains", "take": "takes suffer suffers", "need": "needs", "require": "requires",
        "hit": "hits", "roll": "rolls", "cause": "causes caused causing do does inflict inflicts deal deals",
        "harmed": "hurt injured wounded", "immunity": "immunities", "resistance": "resistant resistances",
        "surprise": "surprises", "regenerate": "regenerates regen", "heal": "heals",
        "regain": "regains recovers", "drain": "drains draining", "lose": "loses", "summon": "summons",
        "blink": "blinks", "suck": "sucks", "constrict": "constricts", "squeeze": "squeezes", "grab": "grabs",
        "hug": "hugs", "swallow": "swallows", "rust": "rusts", "corrode": "corrodes", "destroy": "destroys",
        "dissolve": "dissolves", "breathe": "breathes", "spit": "spits", "hurl": "hurls", "throw": "throws",
        "rock": "rocks", "boulder": "boulders", "web": "webs", "spore": "spores", "die": "dies",
        "kill": "kills", "stun": "stuns", "charm": "charms", "charge": "charging charges", "meet": "meets",
        "cleric": "clerics", "radiate": "radiates exude exudes", "victim": "victims",
        "opponent": "opponents foes enemies", "strength": "str", "dexterity": "dex", "constitution": "con",
        "armor": "armour", "odor": "odour", "poison": "poisons poisonous venom venomous",
        "disease": "diseases", "line": "stream", "acid": "acids",
        "paralysis": "paralyzation paralysation paralyze paralyse paralyzes paralyses "
        "paralyzing paralysing paralytic paralyzis", "paralyzed": "paralysed",
        "petrification": "petrifaction petrify petrifies petrifying", "fire": "flame flames fiery heat",
        "cold": "frost", "lightning": "electricity electrical electric shock", "edged": "cutting sharp",
        "piercing": "pointed thrusting", "blunt": "crushing", "bite": "bites bitten",
        "sting": "stings stinger stung", "touch": "touches", "paw": "paws", "arm": "arms", "plus": "+",
        ",": "/ ; .", "and": "&", "1 time": "once", "2 time": "twice", "3 time": "thrice",
        "non magic": "nonmagical", "": "a an the",
        "1 st": "first", "2 nd": "second", "3 rd": "third", "4 th": "fourth",
    }.items()
    for spelling in spellings.split()
} | {f"{blow}s": blow for blow in BLOWS.split("|")} | NUMBERS
# fmt: on
_REWRITES = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=[a-z])- (?=[a-z])|(?<=[a-z])['’]s?(?![a-z])|(?<=\bvs)\.|(?<=\bft)\.|(?<=\bv)\.", ""),
        (r"\b(?:1/2|one[ -]half)\b", "half"),
        (r"\bcan['’]t\b|\bcan not\b", "cannot"),
        (r"\bsaving (?:throw|roll)s?", "save"),
        (r"\bhit points?", "hp"),
        (r"(?<=\d) to (?=\d)", "-"),
        (
            r"(?:/ ?|\b(?:each|every) |(?<!for )(?<!in )\ba )(?:melee |combat )?(?=r(?:ou)?n?d\b|day|hd)",
            " per ",
        ),
        (r"\b(?:type|class) ([a-p])\b|(?<=poison )\(([a-p])\)", r"type \1\2x"),  # or class A is an article
        (
            r"\b(?:un(?:harmed|affected)|(?:not|cannot be) (?:harmed|affected|hurt|hit|damaged)) by",
            "immune to",
        ),
        (
            r"\b(?:(?:takes? )?no damage from|impervious to|immunity to|invulnerable to)"
            r"|^immun\w+:(?! ?(?:un|on|can|im))",
            "immune to ",
        ),
    )
)  # fmt: skip
_WORD = re.compile(r"\+?\d*d\d+(?:[+-]\d+)?|\+?\d+-\d+(?:\+\d+)?|[+-]?\d+%?|[^\W\d_]+|[^\s()\[\]:=\"“”-]")


def plain(text: str) -> str:
    """Its words in lower case and one spelling, with no articles."""
    text = text.lower().replace("’", "'")
    for pattern, rewritten in _REWRITES:
        text = pattern.sub(rewritten, text)
    return " ".join(filter(None, (_SPELLINGS.get(word, word) for word in _WORD.findall(text))))


def _expanded(pattern: str) -> str:
    for term, meaning in _TERMS.items():
        pattern = re.sub(f"(?<!P){term}", meaning.replace("\\", r"\\"), pattern)
    return "(?:" + re.sub(r"(?<!\\)\((?!\?)", "(?:", pattern) + r")(?!\S)"


@cache
def _patterns() -> tuple[list[re.Pattern[str]], re.Pattern[str]]:
    """Each phrase, and one pattern that tells which of them fits, or else passes over a word."""
    each = [_expanded(phrase.pattern) for phrase in PHRASES]
    unnamed = (re.sub(r"\(\?P<\w+>", "(?:", pattern) + "()" for pattern in each)
    return list(map(re.compile, each)), re.compile("|".join((*unnamed, r"\S+")))


class Scan(NamedTuple):
    lines: tuple[str, ...]
    parts: dict[str, str]
    whole: bool  # every word is accounted for
    guessed: bool  # its meaning goes beyond its words
    phrases: tuple[Phrase, ...]


@cache_short
def scan(text: str) -> Scan:
    """Read a clause from left to right. No phrase spans more than a few words, so the time is linear."""
    (patterns, any_phrase), words = _patterns(), plain(text)
    lines: list[str] = []
    parts: dict[str, str] = {}
    phrases, whole = [], True
    for found in any_phrase.finditer(words):
        if not found.lastindex:
            whole = False
            continue
        phrases.append(phrase := PHRASES[found.lastindex - 1])
        match = patterns[found.lastindex - 1].match(words, found.start())
        assert match, "it is the same pattern"
        try:
            meanings, exact = _meanings(phrase.meaning.removeprefix("?"), match.groupdict(""))
        except Refusal:  # dice that cannot be rolled
            meanings, exact = [], False
        whole &= exact
        for part, is_part, value in (meaning.partition("=") for meaning in meanings):
            if not is_part:
                lines.append(part)
            elif parts.setdefault(part, value) != value:
                whole = False
                parts[part] = value if value in _OUTRANKS else parts[part]
    guessed = any(phrase.meaning.startswith("?") for phrase in phrases)
    return Scan(tuple(lines), parts, whole, guessed, tuple(phrases))


_OUTRANKS = ("breath", "spit", "disease")  # in `poison breath`, it is no poisoned blow
_HARMS = HARMS | {
    "paralyzed": "paralysis", "petrified": "petrification", "charmed": "charm", "held": "hold",
    "stun": "stunning", "poisoned": "poison", "enchantment": "charm", "web": "webs",
}  # fmt: skip
# What may stand beside a harm. Any other word narrows it, as in `normal fire` or `its own poison`.
_BESIDE = re.compile(
    r"^(?:all |any )?(?:forms? of |(?:energy|level) (?=drain))?"
    r"|(?: based| affecting| influencing| control)?(?: (?:spell|magic|effects?|attack|weapon|damage))?$"
)


def _meanings(meaning: str, figures: dict[str, str]) -> tuple[list[str], bool]:
    """Fill in a phrase's figures, and say whether that used them all."""
    more, exact = [], True
    for name in figures.keys() & {"dice", "count"}:
        figures[name] = plain_dice(figures[name])
    if "class" in figures:
        figures["poison"] = _CLASSES[figures["class"]]
    if "chance" in figures:  # each pip over the usual 2 in 6, on a d10
        figures["surprise"] = {"3": "2", "4": "4", "5": "5"}[figures["chance"] or figures["in6"]]
    if "list" in figures:
        known = (
            HARMS if meaning.startswith("immune to {h") else CAUSES if "resists" in meaning else DAMAGE_TYPES
        )
        harms = []
        for item in filter(None, map(str.strip, re.split(r",|\b(?:and|or)\b", figures["list"]))):
            if known is HARMS and re.fullmatch("(all )?(non magic|normal|mundane) (weapon|attack)", item):
                more.append("needs +1")
            elif known is not CAUSES and re.fullmatch("(all )?weapon", item):
                harms += ["slashing", "piercing", "bludgeoning"]
            else:
                exact &= _HARMS.get(_BESIDE.sub("", item), "") in known
                harms += [_HARMS[word] for word in item.split() if _HARMS.get(word, "") in known]
        if not harms:
            return more, exact and bool(more)
        figures["harms"] = ", ".join(dict.fromkeys(harms))
        figures["others"] = ", ".join(sorted({*DAMAGE_TYPES.values()} - {*harms}))
    return [*filter(None, meaning.format(**figures).split(" & ")), *more], exact
