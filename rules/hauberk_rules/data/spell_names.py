"""Every spell of the Player's Handbook by name, and the ways in which people write those names."""

import re
from functools import lru_cache

from hauberk_rules.names import fold

# Clerics and druids share the priest's spells. A reversed spell is memorized as one of its own.
_TABLE = """
wizard 1: affect normal fires, alarm, armor, audible glamer, burning hands, cantrip, change self,
    charm person, chill touch, color spray, comprehend languages, dancing lights, detect magic, detect undead,
    enlarge, erase, feather fall, find familiar, friends, gaze reflection, grease, hold portal, hypnotism,
    identify, jump, light, magic missile, mending, message, mount, nystul's magical aura, phantasmal force,
    protection from evil, read magic, shield, shocking grasp, sleep, spider climb, spook, taunt,
    tenser's floating disc, unseen servant, ventriloquism, wall of fog, wizard mark
wizard 2: acid arrow, alter self, bind, blindness, blur, continual light, darkness 15' radius, deafness,
    deeppockets, detect evil, detect invisibility, esp, flaming sphere, fog cloud, fools' gold, forget,
    glitterdust, hypnotic pattern, improved phantasmal force, invisibility, irritation, knock, know alignment,
    leomund's trap, levitate, locate object, magic mouth, mirror image, misdirection,
    protection from cantrips, pyrotechnics, ray of enfeeblement, rope trick, scare, shatter, spectral hand,
    stinking cloud, strength, summon swarm, tasha's uncontrollable hideous laughter, web, whispering wind,
    wizard lock
wizard 3: blink, clairaudience, clairvoyance, delude, dispel magic, explosive runes, feign death, fireball,
    flame arrow, fly, gust of wind, haste, hold person, hold undead, illusionary script, infravision,
    invisibility 10' radius, item, leomund's tiny hut, lightning bolt, melf's minute meteors,
    monster summoning i, nondetection, phantom steed, protection from evil 10' radius,
    protection from normal missiles, secret page, sepia snake sigil, slow, spectral force, suggestion,
    tongues, vampiric touch, water breathing, wind wall, wraithform
wizard 4: bestow curse, charm monster, confusion, contagion, detect scrying, dig, dimension door, emotion,
    enchanted weapon, enervation, evard's black tentacles, extension i, fear, fire charm, fire shield,
    fire trap, fumble, hallucinatory terrain, ice storm, illusionary wall, improved invisibility,
    leomund's secure shelter, magic mirror, massmorph, minor creation, minor globe of invulnerability,
    monster summoning ii, otiluke's resilient sphere, phantasmal killer, plant growth, polymorph other,
    polymorph self, rainbow pattern, rary's mnemonic enhancer, remove curse, shadow monsters, shout,
    solid fog, stoneskin, vacancy, wall of fire, wall of ice, wizard eye
wizard 5: advanced illusion, airy water, animal growth, animate dead, avoidance, bigby's interposing hand,
    chaos, cloudkill, cone of cold, conjure elemental, contact other plane, demishadow monsters, dismissal,
    distance distortion, domination, dream, extension ii, fabricate, false vision, feeblemind, hold monster,
    leomund's lamentable belaborment, leomund's secret chest, magic jar, major creation,
    monster summoning iii, mordenkainen's faithful hound, passwall, seeming, sending, shadow door,
    shadow magic, stone shape, summon shadow, telekinesis, teleport, transmute rock to mud, wall of force,
    wall of iron, wall of stone
wizard 6: antimagic shell, bigby's forceful hand, chain lightning, conjure animals, contingency,
    control weather, death fog, death spell, demishadow magic, disintegrate, enchant an item, ensnarement,
    extension iii, eyebite, flesh to stone, geas, glassee, globe of invulnerability, guards and wards,
    invisible stalker, legend lore, lower water, mass suggestion, mirage arcana, mislead,
    monster summoning iv, mordenkainen's lucubration, move earth, otiluke's freezing sphere, part water,
    permanent illusion, programmed illusion, project image, reincarnation, repulsion, shades, stone to flesh,
    tenser's transformation, transmute water to dust, true seeing, veil
wizard 7: banishment, bigby's grasping hand, charm plants, control undead, delayed blast fireball,
    drawmij's instant summons, duo-dimension, finger of death, forcecage, limited wish, mass invisibility,
    monster summoning v, mordenkainen's magnificent mansion, mordenkainen's sword, phase door,
    power word stun, prismatic spray, reverse gravity, sequester, shadow walk, simulacrum, spell turning,
    statue, teleport without error, vanish, vision
wizard 8: antipathy-sympathy, bigby's clenched fist, binding, clone, demand, glassteel, incendiary cloud,
    mass charm, maze, mind blank, monster summoning vi, otiluke's telekinetic sphere,
    otto's irresistible dance, permanency, polymorph any object, power word blind, prismatic wall, screen,
    serten's spell immunity, sink, symbol, trap the soul
wizard 9: astral spell, bigby's crushing hand, crystalbrittle, energy drain, foresight, gate, imprisonment,
    meteor swarm, monster summoning vii, mordenkainen's disjunction, power word kill, prismatic sphere,
    shape change, succor, temporal stasis, time stop, weird, wish
priest 1: bless, cause light wounds, combine, create water, cure light wounds, curse, detect evil,
    detect magic, detect poison, detect snares and pits, locate animals or plants, purify food and drink,
    shillelagh
cleric 1: cause fear, command, endure cold, endure heat, invisibility to undead, light, magical stone,
    protection from evil, remove fear, sanctuary
druid 1: animal friendship, entangle, faerie fire, invisibility to animals, pass without trace
priest 2: augury, barkskin, detect charm, dust devil, find traps, fire trap, flame blade, heat metal,
    know alignment, produce flame, slow poison, speak with animals
cleric 2: aid, chant, enthrall, hold person, resist cold, resist fire, silence, spiritual hammer, withdraw,
    wyvern watch
druid 2: charm person or mammal, goodberry, messenger, obscurement, snake charm, trip, warp wood
priest 3: flame walk, locate object, meld into stone, protection from fire, pyrotechnics, speak with dead,
    stone shape, water breathing, water walk
cleric 3: animate dead, bestow curse, cause blindness, continual light, create food and water,
    cure blindness or deafness, cure disease, dispel magic, feign death, glyph of warding, magical vestment,
    negative plane protection, prayer, remove curse, remove paralysis, starshine
druid 3: call lightning, hold animal, plant growth, snare, spike growth, summon insects, tree
priest 4: animal summoning i, cause serious wounds, cure serious wounds, neutralize poison, poison,
    protection from lightning, repel insects
cleric 4: abjure, call woodland beings, cloak of bravery, detect lie, divination, free action,
    imbue with spell ability, protection from evil 10' radius, reflecting pool, spell immunity, tongues
druid 4: control temperature 10' radius, giant insect, hallucinatory forest, hold plant, lower water,
    plant door, produce fire, speak with plants, sticks to snakes
priest 5: animal summoning ii, anti-plant shell, atonement, cause critical wounds, commune with nature,
    cure critical wounds, rainbow
cleric 5: commune, dispel evil, flame strike, insect plague, magic font, moonbeam, plane shift, quest,
    raise dead, slay living, true seeing
druid 5: air walk, animal growth, control winds, pass plant, spike stones, transmute rock to mud, wall of fire
priest 6: animal summoning iii, anti-animal shell, harm, heal, stone tell, wall of thorns
cleric 6: aerial servant, animate object, blade barrier, conjure animals, find the path, forbiddance,
    heroes' feast, speak with monsters, word of recall
druid 6: conjure fire elemental, fire seeds, liveoak, part water, transmute water to dust,
    transport via plants, turn wood, weather summoning
priest 7: changestaff, chariot of sustarre, conjure earth elemental, creeping doom
cleric 7: astral spell, confusion, destruction, exaction, gate, holy word, regenerate, reincarnate,
    restoration, resurrection, succor, sunray, symbol
druid 7: animate rock, control weather, earthquake, fire storm, transmute metal to wood, wind walk
"""

# Whose it is, its level and its name.
HANDBOOK = tuple(
    (whose, int(level), name)
    for whose, level, names in re.findall(r"(\w+) (\d): (.*)", _TABLE.replace("\n    ", " "))
    for name in names.split(", ")
)

_INVENTORS = "bigby|drawmij|evard|leomund|melf|mordenkainen|nystul|otiluke|otto|rary|serten|tasha|tenser"
# Patterns in a folded name, and what stands for each.
_SPELLINGS = {
    rf"^(?:{_INVENTORS})s(?=.)": "",
    "&": "and",
    "(?<=arm|col|lam)our": "or",
    "neutralise": "neutralize",
    "glamor": "glamer",
    r"(?<=\d)(?:ft|feet|foot)?r(?:ad|adius)?$": "radius",
    "^silence15radius$": "silence",
    "^hideouslaughter$": "uncontrollablehideouslaughter",
    "^cure(?:blindness|deafness)$": "cureblindnessordeafness",
    "^darkness$": "darkness15radius",
}
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")


def _reduced(key: str) -> str:
    for pattern, usual in _SPELLINGS.items():
        key = re.sub(pattern, usual, key)
    return re.sub("(?<=summoning|extension)[1-7]$", lambda digit: _NUMERALS[int(digit[0]) - 1], key)


NAMES = {_reduced(fold(name)): name for _, _, name in HANDBOOK}  # by key

# The wizard's spells that only their inventors' names tell from a priest's, folded.
WIZARDS_OWN = {fold(name) for _, _, name in HANDBOOK if NAMES[_reduced(fold(name))] != name}


@lru_cache(maxsize=4_096)
def spell_key(name: str) -> str:
    """What a name comes to however it is written: for the handbook's, with or without its inventor's."""
    plain = re.sub("[().;:]", "", fold(name))
    return key if (key := _reduced(plain)) in NAMES else plain
