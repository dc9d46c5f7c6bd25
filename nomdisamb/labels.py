"""The relations and constructions, and the spellings that people use for them."""

from collections.abc import Mapping

from nomdisamb.errors import InputError

SUBJECT, OBJECT, OTHER, NONE = "subject", "object", "other", "none"
RELATIONS = (SUBJECT, OBJECT, OTHER)
CONSTRUCTIONS = ("compound", "adjective", "possessive", "of", "by", "preposition")
COMPOUND, ADJECTIVE, POSSESSIVE, OF, BY, PREPOSITION = CONSTRUCTIONS
# A candidate in running text may be no argument of the head at all.
UNRELATED = "unrelated"
OUTCOMES = (*RELATIONS, UNRELATED)
# A head is used in its verb's sense, has drifted from it (share price), or is a plain noun (oak tree).
VERBAL, DRIFTED = "nominalization", "drifted"
SENSES = (VERBAL, DRIFTED, NONE)
ANY_LABEL = "*"

_SPELLINGS = {
    SUBJECT: ("subject", "subj", "sbj", "sub", "nsubj", "ncsubj", "subjective", "s"),
    OBJECT: ("object", "obj", "dobj", "objective", "directobject", "o"),
    OTHER: ("other", "oth", "others", "neither", "oblique", "obl", "prep", "pobj", "adjunct"),
    NONE: ("none", "notanominalization", "notanominalisation"),
}
_LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings}


def known_label(written: str) -> str | None:
    """
    >>> known_label(" NSUBJ"), known_label("ARG0")
    ('subject', None)
    """
    return _LABELS.get("".join(filter(str.isalnum, written.casefold())))


def parse_label_map(written: str | Mapping[str, str] | None) -> dict[str, str]:
    """
    >>> parse_label_map("ARG0=subj, *=other")
    {'arg0': 'subject', '*': 'other'}
    """
    if isinstance(written, str):
        pairs = [item.rpartition("=")[::2] for item in written.split(",") if item.strip()]
    else:
        pairs = [(str(theirs), ours) for theirs, ours in (written or {}).items()]
    mapping = {}
    for theirs, ours in pairs:
        label = known_label(ours)
        if not theirs.strip() or label is None:
            raise InputError(
                f"--label-map has {theirs}={ours}: write THEIRS=subject, object, other or none, with commas between"
            )
        mapping[theirs.strip().casefold()] = label
    return mapping
