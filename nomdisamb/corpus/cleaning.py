"""Takes out of a text what PDFs, journals and web pages leave in it, and keeps track of where the rest stood."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nomdisamb.corpus.headlines import is_word, lower_headlines
from nomdisamb.lexicon import Lexicon


class Cleaned(NamedTuple):
    """Character `n` of `text` stands for `starts[n]:ends[n]` of the original."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def unchanged(cls, text: str) -> "Cleaned":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    def for_parser(self) -> str:
        """The text, character for character, with its headlines in lower case."""
        return lower_headlines(self.text)


class _Rule(NamedTuple):
    """The rule is tried only on a text that has `sign`. A function may decline, by giving None."""

    sign: str
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str | None]


def _rule(sign: str, pattern: str, replacement: str | Callable[[re.Match[str]], str | None] = "") -> _Rule:
    return _Rule(sign, re.compile(pattern, re.DOTALL), replacement)


def _apply(rule: _Rule, cleaned: Cleaned) -> Cleaned:
    text, done = cleaned.text, 0
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in rule.pattern.finditer(text):
        new = rule.replacement if isinstance(rule.replacement, str) else rule.replacement(match)
        if new is None or new == match[0]:
            continue
        start, end = match.span()
        if new and match[0].startswith(new):
            start, new = start + len(new), ""
        # "oxide (NO)," leaves no space before its comma.
        if not new and start > done and text[start - 1] == " " and text[end : end + 1] in ".,;:!?)-":
            start -= 1
        parts += text[done:start], new
        starts += [*cleaned.starts[done:start], *[cleaned.starts[start]] * len(new)]
        ends += [*cleaned.ends[done:start], *[cleaned.ends[end - 1]] * len(new)]
        done = end
    if not parts:
        return cleaned
    return Cleaned("".join(parts) + text[done:], [*starts, *cleaned.starts[done:]], [*ends, *cleaned.ends[done:]])


def _word_before(match: re.Match[str]) -> str:
    found = re.search(r"[^\W\d_]*", match.string[max(0, match.start() - 40) : match.start()][::-1])
    return found[0][::-1] if found else ""


def _tag(match: re.Match[str]) -> str:
    return " " if match[1].lower() in _BLOCK_TAGS else ""


def _citation(match: re.Match[str]) -> str:
    """It must not join the words on either side of it."""
    return " " if match.string[match.end() : match.end() + 1].isalnum() else ""


def _number_after_head(match: re.Match[str]) -> str | None:
    """The word "disposal12" has lost its superscript, but "caspase3" and "CO2" are names."""
    word = _word_before(match)
    return "" if word.islower() and Lexicon.shipped().derivation(word) else None


def _broken_word(match: re.Match[str]) -> str | None:
    """govern-ment is one word, but waste-disposal and IL-2 keep their hyphens."""
    first, second = _word_before(match), match[1]
    at_line_end = "\n" in match[0] or "\r" in match[0]
    if second in ("and", "or", "to") and not is_word(first + second):
        return None
    is_same_case = second.islower() or (first + second).isupper()
    if first and is_same_case and is_word(first + second):
        return "" if at_line_end or not (is_word(first) and is_word(second)) else None
    if not at_line_end:
        return None
    is_syllable = first[-1:].islower() and second.islower() and not (len(second) > 3 and is_word(second))
    return "" if is_syllable else "-"


def _abbreviation(match: re.Match[str]) -> str | None:
    """(NO), (IL-6) and (Fe), but not (Paris), nor the (A) and (B) of a list."""
    short = match[1]
    if len(short) == 1:
        before = match.string[max(0, match.start() - 40) : match.start()].split()
        is_abbreviation = short.isupper() and bool(before) and before[-1][0].upper() == short and len(before[-1]) > 3
    else:
        is_abbreviation = short != short.lower() and not (len(short) > 3 and short.isalpha() and short.istitle())
    return _citation(match) if is_abbreviation else None


_BLOCK_TAGS = frozenset({"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "td", "th", "title", "tr"})
_NOT_ASCII = "not ASCII"
_NUMBERS = r"\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,30}"
_AUTHOR = r"(?:(?:see|also|cf\.|e\.g\.,?|van|von|de)\s){0,3}[^\W\d_a-z][^()\[\]\d;]{1,80}[,\s]"
_WORK = rf"{_AUTHOR}(?:1[6-9]|20)\d\d[a-z]?(?:[,:]\s?(?:pp?\.\s?)?\d[\da-z–-]{{0,10}}){{0,5}}"
_WIKI_NOTE = r"edit|[a-z]|(?:note|nb|n|ref\.?) ?\d{1,3}|[a-z ]{1,30}(?: needed|\?)"

# Where it can, a pattern starts with a rare character and then looks behind it, which makes the search quick.
_RULES = (
    # A terminal's colours, and characters that are not seen, cannot be encoded, or are stored in parts.
    _rule(_NOT_ASCII, r"\xad(?:[ \t]*[\r\n]\s*)?|[\u200b-\u200f\u2060\ufeff]"),
    _rule("\x1b", r"\x1b\[[\d;]{0,20}m"),
    _rule("", r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]", " "),
    _rule(_NOT_ASCII, r"[ﬀ-ﬆ]|[A-Za-z][\u0300-\u036f]{1,4}", lambda match: unicodedata.normalize("NFKC", match[0])),
    # Markup: elements that hold no prose, raised citation numbers, other tags, entities, and Markdown's emphasis.
    _rule("<", r"<!--[^<]{0,2000}?-->|<(ref|script|style)\b[^<>]{0,200}(?<!/)>[^<]*</\1>", _citation),
    _rule("<", rf"<(?:(?<=[a-z]{{4}}<)|(?<=[.,;:)]<))(sup|xref)\b[^<>]{{0,200}}>{_NUMBERS}</\1>", _citation),
    _rule("<", r"""</?([A-Za-z][\w:-]{0,30})(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>""", _tag),
    _rule("&", r"&#?\w{2,10};", lambda match: html.unescape(match[0]).strip("\xad\u200b")),
    _rule("", r"[*_](?:(?<![\w*].)[*_]{0,2}(?=[^\W\d_])|(?<=[^\W\d_]{2}.)[*_]{0,2}(?![\w*]))"),
    # A ruled line would be thousands of tokens.
    _rule("", r"[*_=~#+.-](?<=([*_=~#+.-]))\1{11,}", " ; "),
    _rule("-", r"-(?<=[^\W_]-)(?:[ \t]*[\r\n]\s*| )(?=([^\W_]{1,40}))", _broken_word),
    # Citations: [1], [citation needed], (Smith et al., 2003), disposal(2), disposal², disposal.2 and disposal2.
    _rule("[", rf"\[(?:\^?{_NUMBERS}|{_WORK})\](?:[,–-](?=\[))?|\[(?:{_WIKI_NOTE})\](?!\w)", _citation),
    _rule("(", rf"\({_WORK}(?:;\s?{_WORK}){{0,20}}\)|\((?<=[a-z]{{3}}\(){_NUMBERS}\)", _citation),
    _rule(_NOT_ASCII, r"[⁰¹²³⁴-⁹†‡](?:(?<=[a-z]{4}.)|(?<=[.,;:)].))[⁰¹²³⁴-⁹†‡,⁻–]{0,30}(?<![,–])", _citation),
    _rule("", rf"\d(?<=[a-z]{{4}}[.,;]\d)\d{{0,2}}(?:[,–-]{_NUMBERS})?(?!\S)"),
    _rule("", rf"\d(?<=[a-z]{{5}}\d)\d{{0,2}}(?:[,–]{_NUMBERS})?(?![\w-])", _number_after_head),
    _rule("(", r"""\((?<=\w\s\()["“]?([^\W_][\w+/.&-]{0,11})["”]?\)""", _abbreviation),
)


def clean(text: str) -> Cleaned:
    """
    >>> clean("We measured nitric oxide (NO) pro-\\nduction[1] in <i>Salmonella</i>.").text
    'We measured nitric oxide  production in Salmonella.'
    """
    cleaned = Cleaned.unchanged(text)
    for rule in _RULES:
        if not cleaned.text.isascii() if rule.sign == _NOT_ASCII else rule.sign in cleaned.text:
            cleaned = _apply(rule, cleaned)
    return cleaned
