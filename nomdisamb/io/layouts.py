"""Which column of a table plays which role."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nomdisamb.errors import InputError

_NOT_A_LETTER = re.compile(r"[\W_]+")

_SEVERAL_WORDS = re.compile(r"\S[\s_\-\u2010-\u2015]+\S")


def cell_text(cell: Any) -> str:
    """A workbook's or a DataFrame's cell as a text file would have it."""
    if isinstance(cell, str):
        return cell
    if cell is None or str(cell) in ("nan", "<NA>", "NaT"):
        return ""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def column_key(name: Any) -> str:
    return _NOT_A_LETTER.sub("", cell_text(name).casefold())


def _mostly_phrases(rows: Sequence[Sequence[Any]], place: int) -> bool:
    texts = [text for row in rows if place < len(row) and (text := cell_text(row[place])[:200].strip())]
    return bool(texts) and 2 * sum(bool(_SEVERAL_WORDS.search(text)) for text in texts) >= len(texts)


def are_word_pairs(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether two columns hold a word each, and not, say, "car_lover" and its label or its number."""
    texts = [[cell_text(cell) for cell in row[:2]] for row in rows]
    if any(len(text.split()) > 1 for row in texts for text in row):
        return False
    worded = sum(len(row) == 2 and all(any(map(str.isalpha, text)) for text in row) for row in texts)
    return 2 * worded >= len(rows) and not _mostly_phrases(rows, 0) and not _mostly_phrases(rows, 1)


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about a table. `columns` maps a role to a column's name, or to its position from 1.

    Without `carry_others`, the caller has no use for columns that play no role.
    """

    columns: Mapping[str, str | int | None] = field(default_factory=dict)
    header: bool | None = None
    encoding: str | None = None
    carry_others: bool = True

    @property
    def named(self) -> dict[str, str]:
        return {role: str(column).strip() for role, column in self.columns.items() if column is not None}


@dataclass(frozen=True)
class Layout:
    """The columns that a command reads.

    `names` lists each role's column names, the best first. One of the sets in `needs` must be there. In a file with
    no header, a whole line plays the role `bare`, and two columns of single words play the roles `pair`.
    """

    names: Mapping[str, tuple[str, ...]]
    needs: tuple[tuple[str, ...], ...]
    bare: str | None = None
    pair: tuple[str, str] | None = None

    def options(
        self, columns: Mapping[str, str | int | None] | None, header: bool | None, encoding: str | None
    ) -> ReadOptions:
        if unknown := sorted(set(columns or ()) - self.names.keys()):
            raise InputError(f"columns has the key {unknown[0]!r}: use {', '.join(self.names)}")
        return ReadOptions(columns or {}, header, encoding)

    def _candidates(self, cells: Sequence[Any], named: Mapping[str, str]) -> dict[str, list[int]]:
        keys = [column_key(cell) for cell in cells]
        found: dict[str, list[int]] = {}
        for role, column in named.items():
            exact = [place for place, cell in enumerate(cells) if cell_text(cell) == column]
            places = exact or [place for place, key in enumerate(keys) if key and key == column_key(column)]
            by_position = column.isdecimal() and len(column) < 9 and 1 <= int(column) <= len(cells)
            found[role] = [int(column) - 1] if by_position else places
        taken = {place for places in found.values() for place in places}
        for role in self.names.keys() - named.keys():
            free = [(place, key) for place, key in enumerate(keys) if place not in taken]
            by_name = ([place for place, key in free if key == name] for name in self.names[role])
            if places := next(filter(None, by_name), []):
                found[role] = places
        return found

    def fits(self, cells: Sequence[Any], named: Mapping[str, str]) -> bool:
        found = self._candidates(cells, named)
        return all(found.values()) and any(set(roles) <= found.keys() for roles in self.needs)

    def is_header(self, cells: Sequence[Any], named: Mapping[str, str]) -> bool:
        """Positions fit any row, so something in it must be a name as well."""
        if not self.fits(cells, named):
            return False
        only_positions = named and all(column.isdecimal() for column in named.values())
        return not only_positions or len(self.known_among(cells)) >= min(2, len(cells))

    def may_be_data(self, cells: Sequence[Any], below: Sequence[Sequence[Any]], named: Mapping[str, str]) -> bool:
        """Whether a row that fits may be words all the same: "compound", "interest" heads no column of compounds."""
        found = self._candidates(cells, named)
        if self.bare is None or self.bare in named or len(cells) < 2 or self.bare not in found:
            return False
        fits_otherwise = any(self.bare not in roles and set(roles) <= found.keys() for roles in self.needs)
        return not fits_otherwise and not _mostly_phrases(below, found[self.bare][0])

    def known_among(self, cells: Sequence[Any]) -> list[Any]:
        known = {name for names in self.names.values() for name in names}
        return [cell for cell in cells if column_key(cell) in known]

    def roles(self, cells: Sequence[Any], named: Mapping[str, str], table: str) -> dict[str, int]:
        found = self._candidates(cells, named)
        for role, places in sorted(found.items()):
            if not places:
                raise InputError(f"{table} has no column {named[role]!r} (--{role}-column): it has {_listed(cells)}")
            if len(places) > 1:
                raise InputError(
                    f"{table} has {len(places)} {role} columns: choose with --{role}-column {places[0] + 1}"
                )
        complete = [roles for roles in self.needs if set(roles) <= found.keys()]
        if not complete:
            raise InputError(self.missing(cells, table))
        chosen = max(complete, key=lambda roles: len(named.keys() & set(roles)))
        unused = {role for roles in self.needs for role in roles} - set(chosen)
        roles = {role: places[0] for role, places in found.items() if role not in unused}
        if len(set(roles.values())) < len(roles):
            raise InputError(f"{table}: one column is named for two roles: name a different column for each")
        return roles

    def missing(self, cells: Sequence[Any], table: str) -> str:
        wanted = ", or ".join(" and ".join(roles) for roles in self.needs)
        options = " ".join(f"--{role}-column {place}" for place, role in enumerate(self.needs[0], 1))
        return (
            f"{table} has no header that names {wanted} (it starts {_listed(cells)}): "
            f"name the columns or give their positions, as in {options}"
        )


def _listed(cells: Sequence[Any]) -> str:
    return ", ".join(repr(cell_text(cell)[:25]) for cell in cells[:8]) + (" ..." if len(cells) > 8 else "")
