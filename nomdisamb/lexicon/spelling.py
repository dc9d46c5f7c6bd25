"""Rules that turn a British spelling into the American one."""

import re

_ISE_ENDING = r"(?=(?:e|ed|ers?|ing|able|ation|ational|ement)$)"
# Words in which -ise is no suffix: advertise, enterprise, exercise, supervise, promise, otherwise, sunrise.
_NOT_A_SUFFIX = re.compile(
    r"(?:vert|pert|treat|pract|chast|pr|[^i]c|^prec|^exc|^inc|[^i]v|telev|prom|prem|^dem|surm|franch|and|parad|desp"
    rf"|[aeouw]|(?:sun|up|moon|high|-)r)is{_ISE_ENDING}"
)
_ISE = re.compile(rf"(?<=[a-z]{{3}})is{_ISE_ENDING}|(?<=[a-z]{{2}}l)ys(?=(?:e|ed|er|ing)$)")

# Trusted when they give a known word.
SAFE_RULES = (
    (r"(?<=[a-z]{3})our", "or"),
    (r"(?<=[a-z]{2}[ae])ll(?=(?:ing|ed|er|or|ous|ist)$)", "l"),
    (r"(?<=h)ae(?=m)|ae(?=mi[ac]$)|(?<=p)ae(?=d)|^oe", "e"),
    ("sulph", "sulf"),
)
# Every word that `with_ize` or a safe rule changes has one of these, and few others do.
MAY_BE_BRITISH = re.compile("is[aei]|ys[ei]|our|[ae]ll[eio]|ae|oe|sulph")
# Trusted only when WordNet has both spellings in one synset.
CHECKED_RULES = (
    *SAFE_RULES,
    ("our", "or"),
    (r"(?<=[tbgv])re(?=$|[^aeiou])", "er"),
    (r"(?<=[tb])red$", "ered"),
    (r"ence(?=$|less)", "ense"),
    ("ogue$", "og"),
    ("[ao]e(?=[a-z]{2})", "e"),
    (r"(?<=[aeiou])ll(?=ing|ed|er|or|ous|ist|en)", "l"),
    (r"(?<=[aio])l(?=$|ment|ful)", "ll"),
    ("mme$", "m"),
    (r"(?<=g)e(?=ment|ing)", ""),
    ("oul", "ol"),
    ("grey", "gray"),
    ("plough", "plow"),
    ("draught", "draft"),
    ("scept", "skept"),
    ("ellery", "elry"),
    ("artef", "artif"),
    ("inium", "inum"),
    ("practis", "practic"),
    ("^tyre", "tire"),
    ("cheque", "check"),
    ("oeuvre", "euver"),
)


def with_ize(word: str) -> str:
    """Write the suffixes -ise, -isation and -yse with z.

    >>> with_ize("tokenisation"), with_ize("hydrolyse"), with_ize("enterprise")
    ('tokenization', 'hydrolyze', 'enterprise')
    """
    respelled = _ISE.sub(lambda match: f"{match[0][0]}z", word)
    return word if respelled == word or _NOT_A_SUFFIX.search(word) else respelled


def respellings(word: str, rules: tuple[tuple[str, str], ...]) -> list[str]:
    """What each rule that applies makes of the word.

    >>> respellings("tumour", SAFE_RULES)
    ['tumor']
    """
    return [new for pattern, replacement in rules if (new := re.sub(pattern, replacement, word)) != word]
