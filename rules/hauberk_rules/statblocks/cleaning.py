"""Printed text made plain, before anything is read from it."""

import re
from collections.abc import Callable

from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy
from hauberk_rules.statblocks.text import cache_short, rewriter

LONGEST = 20_000
_PLAIN = str.maketrans(
    {
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("•◦▪■●▶►▸‣·\uf0b7", "\n"),
        **dict.fromkeys("¹²³†‡`☐□❑\u00ad\u200b", ""),
        **{"×": "x", "⁄": "/", "½": " 1/2", "¼": " 1/4", "⅛": " 1/8", "_": " ", "′": "'"},
    }
)
_IS_PLAIN = re.compile(r"[A-Za-ce-z0-9]+|\d+(?:[d+/,]\d+)+")  # as most cells of a spreadsheet are
_ABILITY = r"(?i:s|i|w|d|c|in|wi|dx|cn|co|ch|chr|(?:str|int|wis|dex|con|cha)[a-z]{0,9})"
_SCORE = r"[ :=-]{0,2}(?:\d\d?|-(?![\w ]\d))(?:[/(]\d\d%?\)?)?(?![\d+-]|d\d)"
_KIND = r"\d[\d+-]{0,6}(?: (?:to|or) \d\d?)? ?(?:HD|Hit Dic?e)|\d\d?-\d\d? hp"
_FOR_KIND = r"(?<![\d,+-])({}) ?[:=] ?(-?\d[\d,d/+-]{{0,20}}\b)"
_BY_HIT_DICE, _BY_CASTE = _FOR_KIND.format(_KIND), _FOR_KIND.format("[A-Z][a-z]{2,12}")
_OTHER_EDITION = re.compile(r"(?m)^.{0,80}\b5[eE]\**:.*")


def _figures_first(form: str, joint: str) -> Callable[[re.Match[str]], str]:
    return lambda match: joint.join(f"{figure} ({kind})" for kind, figure in re.findall(form, match[0]))


# A figure that may have letters for some of its digits.
_SCANNED = r"(?:[\dIlO]{0,3}d)?[\dIlO]{1,3}(?![A-Za-wyz\d'’])"
_NO_DIGIT = r"I(?:[ :]\d|\d\d?,? ?W| (?!each|or\b)[a-z]{2})"  # Intelligence, or the pronoun
_FIGURE_LABEL = r"\b(?:A?AC|HD|(?i:hp|hit points)|THAC0|AT|At|D|Dmg|Dam|ML|Save\s[FCT])[ :]{0,2}\n?"
_DIGITS = str.maketrans("IlO", "110")

# What a scanner, or a PDF's narrow column, does to text. Only what can be nothing else is mended.
_unscanned = rewriter(
    # Hyphens and line breaks.
    (r" ?¬\s*|(?<=[a-z]{2}) ?-\n(?=[a-z]{2})(?!based|like|sized)", ""),
    (r"(?<=\bhit)\n(?=point)|(?<=\b[\dIl])\n(?=attack)", " "),
    (r"(?<=\bLevel)\n(?=\d)|(?:(?<=\bLevel \d)|(?<=\bLevel \d\d))\n(?=[A-Za-z-]+;)", " "),
    # Labels.
    (r"(?<!\d )\bH\.?P\.?[:;]\s?(?=[\dIl])|(?<=\()H\.P\. ?(?=\d)", "HP: "),
    (r"\b(\d?)a[ft]tack(s?) ?(?=for|by|using)", lambda it: f"{it[1]} attack{it[2]} ".lstrip()),
    (r"(?<=\w)-(?=HP: |S ?\d\d?,)", "; "),
    (r"(\bS ?\d\d?,) ?1(?=\d\d?, ?W)", r"\1 I"),  # or the scores after it would pass for a class and level
    # Spaces lost, and gained. Without one, D1 -6 would pass for a die.
    (r"(?<=\S;)(?=\w)|(?<=\"[,:])(?=\d)|(?<=\):)(?=\w)|(?<=\bfor)(?=\d)|(?<=[;,] D)(?=\d+ ?-)", " "),
    (r"(?<=\d)(?=or \d|AC \d)", " "),
    (r"(?:(?<=Dmg \d)|(?<=[/(]\d)|(?<=\d or \d)) (?=d\d)|(?<=\b\dd) (?=\d\d?\b)", ""),
    (r"(?<=\d-)\s(?=\d)", ""),
    # Letters for digits: ld6, 2dl0, 2-l2, HD I-I, or hp II, IO.
    (r"\b[Il](?=d\d)|(?<=\d[d-])[Il](?=\d\b)|(?<=[t,] )[Il](?= x [a-z])|(?<= x)[Il](?=:)", "1"),
    (r"(?:(?<=\d/)|(?<=\bfor ))[Il](?=- ?\d)|(?<=; )[Il](?=\sa[ft]tack)", "1"),
    (r"(?<=\b\dd)[Gb](?![A-Za-wyz])", "6"),
    (r"(?<=\dd1)O\b", "0"),
    (
        rf"({_FIGURE_LABEL})(-?{_SCANNED}(?:\s?[+/x,-]\s?(?!{_NO_DIGIT}){_SCANNED}){{0,40}})",
        lambda it: it[1] + it[2].translate(_DIGITS),
    ),
    (r"(?<=\d-\d)1(?=\d-\d)", "/"),  # 1-411-6
)
_rewritten = rewriter(
    (r"(?<=\d) ?\* ?(?=\d{0,3}d\d)|(?<=\d)\*(?=\d|[a-z]{3})|(?<=[a-z] )\*(?=\d(?:[,;.)]|$))", "x"),
    (r"(?<=\d)x(?=[A-Za-z]{2})", " x "),
    (r"\\?\*+", ""),  # Markdown, and the stars of special abilities
    (r"\[([^][]{1,80})\]\((?:#|https?:)[^()\s]*\)", r"\1"),  # a link
    (r"(?m)^(?:> ?)*[-+] ([a-z]{3,} [a-z])", lambda bullet: bullet[1].capitalize()),  # it starts afresh
    (r"(?m)^(?:[-+] |> ?|##+ |# (?!(?i:at|of|app)))+", ""),  # bullets, quotes and titles
    (r"(?<=\+) (?=\d (?:or better|or greater|magic|to hit|weapons? (?:to|or|needed)))|(?<=\() (?=x)", ""),
    (r"(?m)^(?=.*---)[|: -]*\n|^(?:\| ?)+", ""),  # a table's rules
    # The corner of a table that has a row for each field.
    (r"(?im)^(?:stat(?:istic)?s?|attribute|field) \| (?:values? ?\|?\n|(?=.*\n[^|\n]{1,20}\|))", ""),
    (r"\{[:#][^{}\n]{1,60}\}|</?(?:a|img|div|span|p)\b[^<>]{0,300}>", ""),  # what is left of a web page
    (r"--", "-"),
    (r"(?<=[a-z]),(?= \(\d+[d-]\d)", ""),  # "bite, (1d4)"
    # (5hp, 4hp)
    (r"\((?:\d+(?: ?hp)?, ){1,200}\d+ ?hp\)", lambda hp: f"(hp {re.sub(' ?hp', '', hp[0][1:])}"),
    (r"(?<=[a-z)])-(?=(?:AC|HD|MV)(?![A-Za-z]))", " - "),
    # A line that stops or starts in the middle of a figure was only wrapped.
    (r"([,/+&(-]|\b(?:or|and|by|plus|an?|the|of|as))\n(?!\n)|\n(?=[/+&()]|-\d|each\b)", r"\1 "),
    (r"(?<=\bhp )A ?= ?\d+(?:, [A-Z] ?= ?\d+)+", lambda hp: re.sub("[A-Z] ?= ?", "", hp[0])),  # A=9, B=4
    # Bracket ability scores, or "D 15, C 12" would pass for damage and a cleric's level.
    (
        rf"(Abilities: \()?\b(?=[SI]|[WD] ?\d\d?[,;.][\w\s,;]{{0,24}}\bCh)"
        rf"{_ABILITY}{_SCORE}(?:[,;\s]{{1,3}}{_ABILITY}{_SCORE}){{2,5}}",
        lambda scores: scores[0] if scores[1] else f"Abilities: ({scores[0]})",  # a room is cleaned twice
    ),
    # "6 HD: 15 8 HD: 13" becomes "15 (6 HD), 13 (8 HD)", so that HD is not taken for a label.
    (rf"{_BY_HIT_DICE}(?:[,;]?\s{_BY_HIT_DICE})+", _figures_first(_BY_HIT_DICE, ", ")),
    # And "HD Worker: 1 Warrior: 4", so that a caste is not taken for a class.
    (
        rf"(?:(?<=\b(?:AC|HD|hp|AT) )|(?<=\b(?:Dmg|Dam|AC:|HD:|hp:|AT:) )|(?<=\bDmg: ))"
        rf"{_BY_CASTE}(?:,? {_BY_CASTE})+",
        _figures_first(_BY_CASTE, " or "),
    ),
)


@cache_short
def clean(text: str) -> str:
    """Undo what typesetters, PDFs and phones do to text, keeping its lines."""
    if len(text) > LONGEST:
        raise Refusal(f"At most {LONGEST:,} characters are read at once; that has {len(text):,}.")
    if _IS_PLAIN.fullmatch(text):
        return text
    text = _OTHER_EDITION.sub("Its 5e figures are not read.", re.sub(r"(?i)<br ?/?>", "\n", text))
    lines = text.translate(_PLAIN).splitlines()
    # Several tabs on a line part the cells of a table.
    text = "\n".join(tidy(re.sub("\t+", " | ", line) if line.count("\t") > 1 else line) for line in lines)
    return _rewritten(_unscanned(text)).strip()
