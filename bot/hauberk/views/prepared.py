"""Prepared encounters, which are for the GM."""

from collections.abc import Iterable

from hauberk.markup import bold, escape, lines, listed
from hauberk.views.monsters import printed
from hauberk_rules.prepared import Band, Prepared


def in_brief(prepared: Prepared) -> str:
    bands = (f"{band.count} × {_name(band)}" for line in prepared.lines for band in line)
    return f"{_title(prepared)}: {listed(bands, 4)}"


def in_full(prepared: Prepared) -> str:
    return lines(
        _title(prepared),
        *(
            (_faces(first, last) if prepared.random else "") + (_line(line) or "no encounter")
            for first, last, line in prepared.rows
        ),
    )


def _faces(first: int, last: int) -> str:
    return f"`{first}:` " if first == last else f"`{first}-{last}:` "


def _title(prepared: Prepared) -> str:
    return bold(prepared.name) + (f" ({prepared.dice})" if prepared.random else "")


def _name(band: Band) -> str:
    return band.monster if isinstance(band.monster, str) else band.monster.name


def _line(bands: Iterable[Band]) -> str:
    return ", ".join(
        f"{escape(band.count)} × "
        + (bold(band.monster) if isinstance(band.monster, str) else printed(band.monster))
        + (f"; hp {', '.join(map(str, band.hit_points))}" if band.hit_points else "")
        for band in bands
    )
