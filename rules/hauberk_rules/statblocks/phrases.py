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
    pattern: str  # over `plain` words; a bare bracket does not capture, and a group `n2` stands for `n`
    meaning: str  # a line, or `part=value & part=value`, or nothing; after a `?`, it is only a guess
    example: str


BLOWS = "bite|sting|tail|claw|talon|tentacle|beak|horn|fang|mandible|pincer|spine|tongue|touch|paw"
_TERMS = {
    "<n>": r"(?P<n>[1-9]\d?)",
    "<percent>": r"(?P<n>[1-9]\d?|100)%",
    "<dice>": r"(<extra> )?\+?(?P<dice><roll>(\+\d+)?|[1-9]\d*(?= (hp|point|damage|per round|if)))",
    "<count>": r"(?P<count><roll>|[1-9]\d?)",
    "<roll>": r"(\d*d\d+([+-]\d+)?|\d+-\d+)",
    "<damage>": "( (hp|point))?( of)?( <extra>)?( damage)?",
    "<extra>": "(additional|extra|automatic|further|added)",
    "<bonus>": r"(?P<n>\+[1-9])( bonus)?( (to|on))?",
    "<penalty>": "-(?P<n>[1-6])( penalty)?",
    "<attacks>": "(to|on) (hit|attack)( roll)?",
    "<names>": "(?P<names>[a-z]+( (, (and )?|and |or )[a-z]+){0,7})",
    "<saves>": r"(^|get |has |^make )((?P<n>[+-][1-6])( bonus| penalty)?( to| on)?( all)? save( bonus)?"
    r"|(all )?save (at |with )?(?P<n2>[+-][1-6]))(?!( \S+){0,4} or (die|be|take|fall|\d))",
    "<type>": "(?P<type>fire|cold|lightning|acid)",
    "<feet>": r"(?P<feet>[1-9]\d\d?) feet",
    "<list>": r"(?P<list>\S+( (?!(<stop>)\b)\S+){0,24})",
    "<stop>": "but|except|unless|half|double|take|regenerate|immune|can|only|is",
    "<kinds>": "(?P<list>(<kind>)( (, )?(and |or )?(<kind>)){0,5})( based)?( (weapon|attack|damage))?",
    "<kind>": "edged|slashing|piercing|blunt|bludgeoning|fire|cold|lightning|acid",
    "<th>": "(st|nd|rd|round|th)",  # the end of 3rd is spelled as a round
    "<unless>": r"immune to piercing( \S+){1,16} unless weapon",
    "<only>": "(only (be )?(<harmed>)|(<harmed>) only) (by|with)",
    "<harmed>": "hit|harmed|struck|damaged|affected",
    "<plus>": r"((magic )?weapon (of )?|magic )?\+(?P<n>[1-5])( or better)?( magic)?( weapon)?( or better)?",
    "<silver>": "(<magic> (, )?(or |and )?)?silver( weapon)?( (, )?(or |and )?<magic>)?",
    "<magic>": r"(\+1( or better)?( magic)?|magic( (or|and) magic)?)( (weapon|attack))?( or better)?",
    "<on a>": "((on|with)( natural)?(( attack)? roll of)?|(on )?(hit|roll|score) of)",
    "<to hit>": "(is )?((needed|required) )?to (be )?(hit|harm|wound|damage)",
    "<mundane>": "(non magic|normal|mundane) (weapon|attack|damage)",
    "<avoids>": "( is made| negates|( to)? avoid| allowed)?",
    "<save>": "(?P<save>poison|paralysis|petrification|breath|spell|wand|death)( magic| ray| weapon)?",
    "<score>": "(?P<score>strength|dexterity|constitution|wisdom)",
}
# The Dungeon Master's Guide's classes of poison that a blow can carry.
_CLASSES = {
    "a": "15 poison", "b": "20 poison, else 1d3 poison", "c": "25 poison, else 2d4 poison",
    "d": "30 poison, else 2d6 poison", "e": "dead, else 20 poison", "f": "dead", "k": "5 poison",
    "l": "10 poison", "m": "20 poison, else 5 poison", "n": "dead, else 25 poison", "o": "held",
}  # fmt: skip

# The hit dice of some rows of the table for turning.
_TURNED = {
    "ghoul": 2, "shadow": 3, "wight": 5, "wraith": 6, "mummy": 7, "spectre": 8, "vampire": 9, "ghost": 10,
}  # fmt: skip

# fmt: off
# At each word, the first phrase that fits counts.
PHRASES = tuple(Phrase(*row) for row in (
    # What it takes to harm it
    (r"<unless>( \S+){0,12} \+(?P<n>[2-5])", "?needs +{n}", "immune to piercing blows unless weapon is +2"),
    (r"<unless>( \S+){0,20} silver|immune to (mundane )?non silver weapon", "?needs silver",
     "immune to non-silver weapons"),
    (r"immune to mundane and \+1 weapon", "?needs +2", "immune to mundane and +1 weapons"),
    ("(only (be )?killed|killed only) (by|with) <silver>", "?needs silver", "killed only by silver"),
    ("(not|non|no|never|unless)( <kind>)? (resistance|immune|regenerate|undead|poison|deadly|lethal|fatal)"
     "|turn undead|cannot be turned|hit die|hold( its)? breath|breathe (air|water)|full damage"
     r"|(only (be )?killed|killed only) (by|with)( \S+){1,3}"
     r"|until \S+ is (dead|killed)( or \S+ is (dead|killed))?"
     r"|cure \S+|spell , save|catch (\S+ )?(rock|boulder|missile)( \d+%)?", "?", "not immune"),
    ("(<only>|need|require) <silver>( <to hit>)?|<silver> <to hit>|only <silver> can (hit|harm)( it)?",
     "needs silver", "hit only by silver or magical weapons"),
    ("(<only>|(need|require)(?=( \\S+){1,4} weapon)) <plus>( <to hit>)?", "needs +{n}", "needs +3 weapons"),
    (r"((need|require) |(?!\+\d to ))<plus> <to hit>", "needs +{n}", "+1 or better weapon to hit"),
    (r"<only> <magic>|((need|require) |(?!\+1 to ))<magic> <to hit>|only <magic> can (hit|harm)( it)?",
     "needs +1", "magic weapon needed to hit"),
    (r"<only>( \S+){1,3} or <plus>", "?needs +{n}", "hit only by iron or +2 weapons"),
    (r"<only>( \S+){1,3} or magic|<unless>|immune to piercing( \S+){1,16} <mundane>", "?needs +1",
     "harmed only by fire or magic"),
    ("(<only>|immune to all( attack| weapon)? (but|except)) "
     "(?P<blows>(blow|weapon) (, )?(or |and )?)?<kinds>",
     "?immune to {others}", "only harmed by fire"),
    ("immune to (normal|non magic) missile( weapon)?", "ignores plain missiles", "immune to normal missiles"),
    ("immune to (arrow|missile)( weapon| fire)?", "?ignores missiles", "immune to arrows"),
    ("immune to <n> ?<th> level spell (and|or) (lower|less|below)",
     "immune to spells up to level {n}", "immune to 2nd-level spells and lower"),
    (r"immune to (\d <th> (, )?(and |through )?){0,3}<n> <th> level spell",
     "?immune to spells up to level {n}", "immune to first and second level spells"),
    ("(take )?half damage from <mundane>|<mundane> cause (only )?half damage", "halves plain weapons",
     "half damage from normal weapons"),
    ("immune to (nearly |almost )?(all |most )?(spell|magic)(?! (missile|weapon|fire|sleep|cold|fear))"
     "|^(spell|magic) immunity$", "?magic resistance 100%", "immune to most spells"),
    ("(immune to|cannot be(?= charmed| held| paralyzed| poisoned| petrified)) <list>"
     "|(?P<list2><kind>|poison|sleep|charm|fear) immunity", "immune to {harms}", "unaffected by cold spells"),
    ("((normal|standard|usual) )?undead immunity", UNDEAD, "standard undead immunities"),
    ("((take )?(only )?half( normal)?( damage)? (from|vs|by)|(damage )?resistance all half damage) <list>",
     "half from {harms}", "takes half damage from edged weapons"),
    ("(take )?double( damage)? (from|when attacked (by|with)) <list>", "double from {harms}",
     "double damage from fire"),
    ("<kinds> (cause|score) (only )?(?P<much>half|double)( damage)?( only)?",
     "{much} from {harms}", "fire does half damage"),
    ("(vulnerable|vulnerability|susceptible) to <list>", "?double from {harms}", "vulnerable to fire"),
    ("(mr )?<percent> (magic )?((resistance|immune|mr) )?(to|vs) <list>", "resists {harms} {n}%",
     "90% resistant to sleep and charm"),
    ("(magic resistance|mr)( of| is)? <percent>", "magic resistance {n}%", "magic resistance of 25%"),
    ("<percent> (magic resist(ance)?|resistance to magic|mr)", "magic resistance {n}%", "30% magic resist"),
    ("(1|minimum)<damage>( only)? from (?P<list2>.{1,40})$|<kinds> cause (only )?(1|minimum)<damage>",
     "?takes at most 1 from {harms}", "1 point of damage from piercing weapons"),
    ("-(?P<n>[1-4])<damage>( per die)? from <list>", "?takes {n} less from {harms}", "-1 per die from fire"),
    (r"(?<=take )\+?(?P<n>[1-4])<damage>( per die)? from <list>", "?takes {n} more from {harms}",
     "takes +2 damage from fire"),
    ("slowed by <kinds>", "?when hurt by {harms}: slowed 2 rounds", "slowed by cold"),
    ("(fight at )?<penalty>( <attacks>)? in( full| bright)? (sun|day)?light", "?while in daylight: -{n} hit",
     "-1 to hit in sunlight"),
    ("save as <n> (<th> level (fighter|warrior)s?|hd)", "?saves as warrior {n}",
     "saves as a 9th-level fighter"),
    (r"fight( on)? (to|until) -(?P<n>[1-9]\d?) hp", "?fights on to -{n} hp", "fights on to -7 hp"),
    ("(see|detect) (invisible|invisibility)", "?sees invisible", "sees the invisible"),
    ("<penalty> to be hit by <names>", "?+{n} defense against {names}", "-4 to be hit by giants"),
    ("<penalty> (to be hit|to hit it|(to|on) opponent( to)? (hit|attack)( roll)?)"
     "|(attacker|opponent) (take |is at |attack at |has )?-(?P<n2>[1-6]) <attacks>", "?+{n} defense",
     "attackers are at -2 to hit"),
    ("displacement|blink", "?+2 defense", "displacement"),
    ("(resistance to|resist) <list>|(?P<list2><kind>) resistance", "?half from {harms}", "resistant to cold"),
    # Its nature
    ("regenerate( of| at)? <n>(<damage> per round|(?= ,|$| except| unless))", "regenerates {n}",
     "regenerates 2 hp/round"),
    (r"(regenerate|heal|regain)( \S+){0,8} <n><damage> per round", "?regenerates {n}", "heals 2 hp a round"),
    ("cannot regenerate( (damage|burns) from)? <kinds>", "cause=regeneration & unless={harms}",
     "cannot regenerate fire damage"),
    ("regenerate", "?cause=regeneration", "regeneration"),
    ("(except|unless|but not)( (from|by|for|vs))? <kinds>", "unless={harms}", "except fire or acid"),
    ("summon <count> (?P<kind>[a-z]+( [a-z]+)?)(?= ,|$| \\d)", "?summon (1 use): summon {count} {kind}",
     "summons 2-8 wolves"),
    ("(^|(?<=is )|(?<=type ))undead(?= ,|$| immune)", "undead", "undead"),
    ("turn(ed|(?=( \\S+){3} undead)) as <n> hd( undead)?", "undead & turned as {n} hit dice",
     "turned as 4 HD undead"),
    (f"turn(ed)?( it| by cleric)? as( if it were)? (?P<row>{'|'.join(_TURNED)})s?",
     "?turned as {row} hit dice & undead", "turned as wights"),
    ("(can be )?turned (as|by cleric)|undeath", "?undead", "can be turned by clerics"),
    ("(never|cannot be|is not|immune to) (surprised|surprise)", "never surprised", "cannot be surprised"),
    (r"(only )?surprised( only)?( on)? 1( [io]n \S+)?", "?surprised only on 1 or less",
     "surprised only on a 1"),
    ("(will )?surprise( (opponent|others|victim|party|prey))?( <on a>)? (1-(?P<chance>[3-5])"
     "( (in|on) (1?d)?6)?|(?P<chance2>[3-5])( in| ,)? 6)(( by| due to)? camouflage)?",
     "surprises -{surprise}", "surprises on 1-4"),
    ("(opponent (take|has|get) )?<penalty> (to|on) (opponent )?surprise( roll)?|^surprise -(?P<n2>[1-6])$",
     "surprises -{n}",
     "-2 to opponents' surprise rolls"),
    ("(?P<chance>[3-5]) in 6( chance)?( of| to)? surprise(?! it)", "?surprises -{surprise}",
     "3-in-6 to surprise"),
    ("surprise [89][05]%( of time)?|[89][05]% (undetectable|invisible)", "?surprises -5",
     "surprises 90% of the time"),
    ("surprise|camouflage|ambush|blend", "?surprises -2", "camouflage"),
    ("(double|2 x) damage on (natural|score|roll)( roll)?( to hit)?( of)? 20( to hit)?",
     "?on 20: damage dealt", "double damage on a natural 20"),
    ("double damage (on|when|if|with) charge|charge (for|cause) double damage", "+100% damage on a charge",
     "double damage on a charge"),
    (r"(charge|dive|swoop)( \S+){1,16} double damage|charge", "?+100% damage on a charge", "charge"),
    ("backstab(( for)? (x )?(?P<times>[2-5]|double)( x)?( damage)?)?",
     "?+{percent}% damage against surprised", "backstab x3"),
    ("berserk( rage)?$", "?+2 hit", "berserk"),
    ("<bonus> hit( roll)? (and|,) damage", "?{n} hit & {n} damage", "+2 to hit and damage"),
    ("<bonus> (?P<roll>hit|damage) (?P<how>vs|with) <names>", "?{n} {roll} {how} {names}", "+1 hit with bow"),
    ("^(attack|fight) at <penalty>( <attacks>)?$", "?-{n} hit", "attacks at -2 to hit"),
    ("die after stinging", "?on sting hit: dead only self", "dies after stinging"),
    ("<bonus> (?P<roll>hit|(?<=to |on )damage)", "?{n} {roll}", "+2 to hit"),
    ("(become |turn )?(invisible|invisibility)", "?vanish (self): invisible", "invisibility"),
    ("<saves>( vs)? <list>", "{n} saves against {harms}", "gets +2 on saves vs. poison"),
    ("save vs <kinds> at (?P<n>[+-][1-6])", "?{n} saves against {harms}", "saves vs. fire at -2"),
    ("(?P<n>\\+[1-6]) vs <list>", "?{n} saves against {harms}", "+4 vs. charm"),
    ("<saves>$", "?{n} saves", "saves at +4"),
    ("flies|flight", "?flies", "flies"),
    # What an attack is
    ("type (?P<class>[a-fk-o])x", "class={poison}", "type B"),
    (r"(?<=poison )(?P<n>[1-9]\d?) , (?P<m>[1-9]\d?)$", "?dice={n} & otherwise={m}", "poison (30/15)"),
    ("<percent>( chance)?( (of|to))?", "chance={n}", "5% chance of"),
    ("1 in 20( chance)?( of)?", "chance=5", "a 1-in-20 chance of"),
    ("no save( allowed)?", "save=none", "no saving throw"),
    ("(save )?((vs )?breath( weapon)? )?for half( damage)?|save half"
     "|half( damage)? (if|on|with) save( is made)?", "half=yes & saved=yes", "save for half"),
    (r"(?P<otherwise>\d+|<roll>)<damage> (if|on)( successful)? (save|saved|made)( is made)?",
     "otherwise={otherwise} & saved=yes", "10 if saved"),
    ("(unless )?(make )?save vs (dragon )?<save><avoids>", "save={save} & saved=yes", "save vs. spells"),
    ("(unless )?(make )?save<avoids>|if (save )?fail(s|ed)|on failed save", "saved=yes", "save negates"),
    ("(at )?<penalty> <attacks> and damage", "penalty=-{n} hit, -{n} damage", "-1 to hit and damage"),
    ("(at )?<penalty> <attacks>|fight at -(?P<n2>[1-6])", "penalty=-{n} hit", "-2 to hit"),
    (r"((at|with) )?((bonus|penalty) of )?(?P<n>[+-][1-6])( (bonus|penalty))?( (to|on)(?= save))?"
     r"(?! (hp|point|damage|level|<kind>|to|per|strength)\b)", "bonus={n}", "at -2"),
    (r"((drain|lose|plus) |\+)?(?P<n>[1-4]) ((life|energy|experience) ){0,2}level"
     "( of experience| (of )?(energy )?drain)?", "cause=drain & effect=drain {n}", "drains two levels"),
    ("double (energy|level) drain", "cause=drain & effect=drain 2", "double energy drain"),
    ("(life )?(energy|level|life) drain|drain (life )?(energy|level)", "cause=drain", "energy drain"),
    ("^drain$", "?cause=drain", "drain"),
    (r"((drain|lose) |(?=(\S+ ){2,4}(drain|loss)))\+?<count>( point)?( of)? <score>( drain| loss)?",
     "cause=weakness & effect=lose {count} {score}", "drains 1 point of Strength"),
    ("<score> (drain|loss)|drain( point)?( of)? (?P<score2>strength|constitution)",
     "?cause=weakness & effect=lose 1 {score}", "strength drain"),
    ("blood (drain|sucking)|(drain|suck) blood", "cause=blood", "blood drain"),
    ("attach|latch(es)?|lock( its)? jaw|automatic damage", "?cause=blood", "locks its jaws"),
    ("constrict|constriction|strangle|strangulation|squeeze|crush", "cause=constriction", "constriction"),
    ("lay(ing)? on( of)? hand", "?cause=healing", "lay on hands"),
    ("grab|grapple|seize|grip|engulf|envelop|smother|suffocation|pin|glue|adhesive", "?cause=constriction",
     "grabs"),
    ("(bear )?hug|rend|(rear claw )?rake|rear claw", "cause=hug", "hug"),
    ("(rust|corrode)( metal)?", "cause=rust & effect=ruin metal", "rusts metal"),
    (r"(destroy|dissolve|erode|eat|corrosive to)( \S+){0,4} (armor|metal)", "?on hit: ruin metal",
     "dissolves armor"),
    ("(?P<cause>breath|trample|web|stench|spit|poison|disease|swallow)(e|ed|d)?( weapon| whole)?",
     "cause={cause}", "breath weapon"),
    ("((hurl|throw) )(rock|boulder)|(rock|boulder)( (throwing|hurling))?", "cause=boulder", "hurls rocks"),
    ("(tail )?(spike|quill)", "?cause=spikes", "tail spikes"),
    ("chlorine( gas)?", "type=poison", "chlorine gas"),
    ("plague|mummy rot", "?cause=disease", "plague"),
    # What it does
    ("(on|upon|at) (its )?death|when (it is )?(slain|killed)|when it die", "?when=slain", "upon death"),
    ("sick|sickened|ill|illness|nausea|nauseated", "?effect=sickened", "nauseated"),
    ("choke|retch|cough", "?effect=stunned", "chokes"),
    ("confusion|confuse|confused", "?effect=confused", "confusion"),
    ("die|death|kill|killed|slain|fatal|deadly|lethal", "effect=dead", "die"),
    ("paralysis|paralyzed|held|(?<=paralysis or )(be |become )?(immobile|immobilized)",
     "effect=held", "paralyzes"),
    ("petrification|petrified|turn(ed)?( victim| flesh)? (in)?to stone", "effect=petrified", "turn to stone"),
    ("(fall )?asleep|sleep|unconscious|unconsciousness", "effect=asleep", "fall asleep"),
    ("(flee in )?(fear|terror|panic)|flee", "effect=afraid", "flee in terror"),
    ("(?P<verb>charm|blind|slow)(ed|ness)?", "effect={verb}ed", "blinded"),
    ("stun|stunned|stunning|helpless|incapacitated|lose( its)? next action", "effect=stunned", "stunned"),
    ("entangle|entangled|immobile|immobilized|stuck", "effect=entangled", "entangled"),
    ("(fall |knocked )prone|(knock|knocked) down", "effect=prone", "knocked down"),
    ("(for )?<count> (?P<unit>round|turn)", "time={count} {unit}s", "for 2-8 rounds"),
    ("(for )?<count> min(ute)?s?", "?time={count} rounds", "for 10 minutes"),
    ("(for )?<count> (hour|h|day)", "time=long", "for 1d4 hours"),
    ("<n>( x| time)? per day", "uses={n} uses", "three times a day"),
    ("(1 time )?every (?P<n>[2-9]) round", "wait=every {n} rounds", "once every three rounds"),
    ("(range( of)?|up to) <feet>", "range=range {feet} feet", "range 30'"),
    (r"<feet> (x|by) \d+ feet (?P<shape>cone|line)", "?shape={shape} {feet} feet", "90' x 30' cone"),
    (r"(in )?(<feet>( long)? (?P<shape>cone|line)|(?P<shape2>cone|line) (?P<feet2>[1-9]\d\d?) feet long)",
     "shape={shape} {feet} feet", "60' cone"),
    ("(in )?(?P<shape>cone|line) of <type>( ,)? <feet> long", "shape={shape} {feet} feet & type={type}",
     "a cone of frost 70' long"),
    ("within <feet>|(?P<feet2>[1-9]\\d?) feet radius", "?radius={feet}", "within 20 feet"),
    ("<on a> (?P<n>1[5-9])(-20| or (20|better|more)| plus)", "when={n}+", "on a roll of 18 or better"),
    ("<on a> 20", "when=20", "on a natural 20"),
    ("(?P<n>[2-9]) (or )?(more|better) (than|over|above)", "?when=hit by {n}", "4 or more over"),
    ("(if|when) (both|2)( front| fore)? (?P<blow>claw|paw|pincer|talon|arm|hand) hit",
     "when=both & blow={blow}", "if both claws hit"),
    ("(when|if) (struck|touched|dealing damage)|(anyone|those) (who|that) (hit|strike|touch) it"
     "|(striking|hitting|touching) it", "?when=struck", "when struck"),
    ("((damage )?equal to (its )?)?((current|remaining) hp|hp left)", "dice=current hp", "its current hp"),
    ("(damage )?equal to (its )?((maximum|full) )?hp", "?dice=max hp", "equal to its hit points"),
    ("<dice> 2 time", "?dice={dice} and {dice}", "1d4/1d4"),
    (r"<dice><damage>|\+(?P<dice2>\d)(?= (<kind>|per round))", "dice={dice}", "2-12 points of damage"),
    ("per (hd|(hit )?die)", "scaled=yes", "per hit die"),
    ("per round( thereafter)?", "each=yes", "each round"),
    ("<type>( damage)?", "type={type}", "acid"),
    ("(except|not|but not)( (for|vs))? elves|elves (is )?(immune|unaffected)", "spares=elves",
     "elves are immune"),
    ("(meet(ing)? (its )?)?(gaze|glance)", "by=gaze", "gaze"),
    ("aura|radiate|seeing|sight|(who|that|when you) see", "?by=aura", "aura"),
    ("(?P<name>gas|cloud|spore|song|scream|shriek|screech|howl|roar|wail|keening|moan|bolt|ray|blast|storm)",
     "?by=burst & name={name}", "spores"),
    (f"(?P<blow>{BLOWS})", "blow={blow}", "those bitten"),
    ("((on|per|with|each|every) )(successful )?(hit|strike)", "struck=yes", "on a hit"),
    ("victim|target|opponent|anyone|those", "victim=yes", "victims"),
    # Words that say nothing which a line could miss
    ("((mundane damage|mundane|energy|damage|other|spell|weapon) )?immunity|this (creature|monster)|see below"
     "|it|its|is|be|can|must|has|get|also|and|or|of|for|by|with|plus|all|cause|take|attack|successful|lasts"
     "|lasting|,", "", "it can also"),
))

# Words that mean the same with an `s`
_STEMS = (
    f"{BLOWS}|save|hp|point|round|turn|hour|day|time|level|weapon|attack|spell|missile|wand|get|take|need"
    "|require|hit|roll|cause|surprise|regenerate|heal|regain|drain|lose|summon|blink|suck|constrict|squeeze"
    "|grab|hug|swallow|rust|corrode|destroy|dissolve|breathe|spit|hurl|throw|rock|boulder|web|spore|die|kill"
    "|stun|charm|charge|meet|cleric|radiate|victim|opponent|poison|disease|acid|arm|hand|arrow|attacker"
    "|resist|blend|pin|lock|jaw|spike|quill|rake|rend|engulf|strangle|trample|avoid|see|blind|slow|fight|make"
    "|backstab|detect|choke|confuse|envelop|entangle|grapple|score|eat|blow"
)
_SPELLINGS = {
    spelling: word
    for word, spellings in {
        "vs": "v versus against", "damage": "dmg dam", "point": "pts pt", "round": "rd rds rnd rnds",
        "feet": "ft foot '", "magic": "magical enchanted", "silver": "silvered", "better": "greater higher",
        "is": "are", "has": "have", "it": "they he she them", "its": "their his her",
        "get": "gain gains receive receives", "sting": "stinger stung",
        "take": "suffer suffers", "cause": "caused causing do does inflict inflicts deal deals",
        "harmed": "hurt injured wounded", "immunity": "immunities", "resistance": "resistant resistances",
        "regenerate": "regen regeneration", "regain": "recovers regaining", "drain": "draining",
        "charge": "charging", "radiate": "exude exudes", "opponent": "foes enemies", "strength": "str",
        "dexterity": "dex", "constitution": "con", "armor": "armour", "stench": "odor odour musk",
        "poison": "poisonous venom venomous", "attach": "attaches", "spit": "spray sprays squirt squirts",
        "paralysis": "paralyzation paralysation paralyze paralyse paralyzes paralyses "
        "paralyzing paralysing paralytic paralyzis", "paralyzed": "paralysed",
        "petrification": "petrifaction petrify petrifies petrifying", "fire": "flame flames fiery heat",
        "cold": "frost", "lightning": "electricity electrical electric shock", "edged": "cutting sharp",
        "piercing": "pointed thrusting stabbing", "blunt": "crushing", "bite": "bitten",
        "touch": "touches", "plus": "+", ",": "/ ; .", "and": "&", "non magic": "nonmagical",
        "": "a an the dungeon", "save": "sv", "surprise": "surprising",
        "1 time": "once", "2 time": "twice", "3 time": "thrice", "x 3": "triple", "x 4": "quadruple",
        "line": "stream", "1 st": "first", "2 nd": "second", "3 rd": "third", "4 th": "fourth",
    }.items()
    for spelling in spellings.split()
} | {f"{stem}s": stem for stem in _STEMS.split("|")} | NUMBERS
_REWRITES = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=[a-z])- (?=[a-z])|(?<=[a-z])['’]s?(?![a-z])|(?<=\bvs)\.|(?<=\bft)\.|(?<=\bv)\.", ""),
        (r"\b(?:1/2|one[ -]half)\b", "half"),
        (r"\bcan['’]t\b|\bcan not\b", "cannot"),
        (r"\bsaving (?:throw|roll)s?", "save"),
        (r"\bsave:? (?:(?:mu|[cdefhmt]) ?\d\d?|nm|\d\d?$)", "figure"),  # of its own, as in Save F3
        (r"^(.{3,60}?) (?:(?:do(?:es)? |can)not (?:affect|harm|hurt) (?:it|them)"
         r"|(?:has|have|do|does) no (?:effect|damage)(?: (?:on|to) (?:it|them))?)$", r"immune to \1"),
        (r"\bhit[ -]points?", "hp"),
        (r"(?<=save )(?:vs|versus) turn(?:ing)? to stone(?=\W*$)", "vs petrification or petrified"),
        (r"(?<=save )(?:vs|versus) (?:turn(?:ing)? to )?stone", "vs petrification"),
        (r"\b(?:type )?(?:[ps](?:/| or | and ))[ps](?= weapons)", "piercing or slashing"),
        (r"(?<=\b(?:to|on) )attack rolls?", "hit"),
        (r"(?<=\d) to (?=\d)", "-"),
        (r"(?<=\d)-in-(?=\d)", " in "),
        (r"\b(\d{0,2}d\d\d?|\d\d?-\d\d?)/\1\b", r"\1 twice"),
        (r"(?:/ ?|\b(?:each|every) |(?<!for )(?<!in )\ba )(?:melee |combat )?(?=r(?:ou)?n?d\b|day|hd)",
         " per "),
        (r"\b(?:type|class) ([a-p])\b|(?<=poison )\(([a-p])\)", r"type \1\2x"),  # or class A is an article
        (r"\b(?:(?:un(?:harmed|affected)|(?:not|cannot be) (?:harmed|affected|hurt|hit|damaged)) by"
         r"|(?:takes? )?no damage from|(?:impervious|immunity|invulnerable) to)"
         r"|^immun\w+:(?! ?(?:un|on|can|im))", "immune to "),
    )
)
# fmt: on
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
            figures = {name.rstrip("2"): it for name, it in match.groupdict().items() if it}
            meanings, exact = _meanings(phrase.meaning.removeprefix("?"), figures)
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


_OF_WEAPONS = ("slashing", "piercing", "bludgeoning")
_OUTRANKS = ("breath", "spit", "disease", "gaze")  # in `poison breath`, it is no poisoned blow
_HARMS = HARMS | {
    "paralyzed": "paralysis", "petrified": "petrification", "charmed": "charm", "held": "hold",
    "stun": "stunning", "ice": "cold", "poisoned": "poison", "enchantment": "charm", "web": "webs",
}  # fmt: skip
# What may stand beside a harm. Any other word narrows it, as in `normal fire` or `its own poison`.
_BESIDE = re.compile(
    r"^(?:all |any )?(?:forms? of |(?:energy|level) (?=drain))?"
    r"|(?: based| affecting| influencing| control)?(?: (?:spell|magic|effects?|attack|weapon|damage))?$"
)


def _meanings(meaning: str, figures: dict[str, str]) -> tuple[list[str], bool]:
    """Fill in a phrase's figures, and say whether that used them all."""
    more, exact = [], True
    for name in figures.keys() & {"dice", "count", "otherwise"}:
        figures[name] = plain_dice(figures[name])
    if "row" in figures:
        figures["row"] = str(_TURNED[figures["row"]])
    if "class" in figures:
        figures["poison"] = _CLASSES[figures["class"]]
    if "chance" in figures:  # each pip over the usual 2 in 6, on a d10
        figures["surprise"] = {"3": "2", "4": "4", "5": "5"}[figures["chance"]]
    figures["percent"] = {"3": "200", "4": "300", "5": "400"}.get(figures.get("times", ""), "100")
    if "names" in figures:
        figures["names"] = re.sub(" (?:, and|,|and|or) ", ", ", figures["names"])
    if "list" in figures:
        any_harm = meaning.startswith(("immune to {h", "{n} saves"))
        known = HARMS if any_harm else CAUSES if "resists" in meaning else DAMAGE_TYPES
        harms = []
        for item in filter(None, map(str.strip, re.split(r",|\b(?:and|or)\b", figures["list"]))):
            if "to {h" in meaning and re.fullmatch("(all )?(non magic|normal|mundane) (weapon|attack)", item):
                more.append("needs +1")
            elif "saves" in meaning and re.fullmatch("spell|wand|magic( attack)?|breath( weapon)?", item):
                harms += ["spell", "wand"] if "magic" in item else item.split()[:1]
            elif known is CAUSES and item.startswith("mind"):
                harms, exact = [*harms, "sleep", "charm", "hold", "fear"], False
            elif "at most" in meaning and re.search("arrow|bolt|missile", item):
                harms.append("missiles")
            elif known is not CAUSES and re.fullmatch("(all )?weapon( attack)?", item):
                harms += _OF_WEAPONS
            else:
                exact &= _HARMS.get(_BESIDE.sub("", item), "") in known
                harms += [_HARMS[word] for word in item.split() if _HARMS.get(word, "") in known]
        if not harms:
            return more, exact and bool(more)
        figures["harms"] = ", ".join(dict.fromkeys(harms))
        harms += _OF_WEAPONS if "blows" in figures else ()
        figures["others"] = ", ".join(sorted({*DAMAGE_TYPES.values()} - {*harms}))
    return [*filter(None, meaning.format(**figures).replace(" vs ", " against ").split(" & ")), *more], exact
