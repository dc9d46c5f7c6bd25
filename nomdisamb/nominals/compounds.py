"""Finds the nouns and adjectives before a head that may be its arguments.

Parsers bracket runs of nouns poorly, so each word of a run is offered, and the classifier says which are arguments. The
parse only says whether the words are in one noun phrase, and what is coordinated with them.
"""

from collections.abc import Iterator

from nomdisamb.corpus.tree import ADJECTIVE_TAGS, NOUN_TAGS
from nomdisamb.labels import ADJECTIVE, COMPOUND
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.nominals.syntax import HYPHENS, LIST_MARKS, MAX_WORDS, MODIFIER_DEPS, NAME_TAGS, Site, Syntax

_HEAD_TAGS = NOUN_TAGS | {"VBG"}
_NEVER_MODIFY = frozenset({"DT", "IN", "TO", "CC", "PRP", "PRP$", "POS", "MD", "VBD", "RB", ",", "."})
# A hyphenated word with one of these (long-term, step-by-step, two-year) describes, and names nothing.
_IN_PHRASES = frozenset({"JJ", "JJR", "JJS", "IN", "DT", "TO", "CD", "RB", "RBR"})
_CLAUSE_PUNCTUATION = frozenset(';!?"“”<>=|[]')
_NEED_A_HEARER = frozenset({"assure", "convince", "inform", "notify", "persuade", "reassure", "remind", "tell"})
_LONGEST_RUN = 4


def _is_adjective(syntax: Syntax, word: range) -> bool:
    return syntax.vocabulary.is_relational(syntax.words[word[-1]])


def _describes(syntax: Syntax, token: int) -> bool:
    word, vocabulary = syntax.words[token], syntax.vocabulary
    if syntax.tags[token] not in _IN_PHRASES or vocabulary.is_prefix(word):
        return False
    return syntax.tags[token] != "JJ" or (
        word.islower() and not (vocabulary.is_mostly_noun(word) or vocabulary.is_relational(word))
    )


def _is_nominal(syntax: Syntax, word: range) -> bool:
    last, text = word[-1], syntax.text(word)
    if not any(map(str.isalpha, text)) or not _CLAUSE_PUNCTUATION.isdisjoint(text):
        return False
    if _is_adjective(syntax, word):
        return syntax.tags[last] in NOUN_TAGS or syntax.tags[last] == "JJ"
    if any(_describes(syntax, token) for token in word[:-1]):
        return False
    if len(word) > 1 and syntax.tags[last] not in NOUN_TAGS:
        return syntax.words[last].isdecimal() or syntax.vocabulary.is_mostly_noun(text)
    return syntax.vocabulary.can_modify(syntax.words[last], syntax.tags[last], syntax.deps[last])


def _modifier_ending_at(syntax: Syntax, last: int) -> range | None:
    if last < 0:
        return None
    word = syntax.word_ending_at(last)
    if len(word) == 1 and syntax.words[last].isdecimal() and (name := syntax.before(last)) >= 0:
        is_numbered = syntax.tags[name] in NOUN_TAGS and len(syntax.words[last]) < 4
        is_numbered = is_numbered and (syntax.heads[last] == name or syntax.tags[name] == "NN")
        return range(syntax.word_ending_at(name).start, last + 1) if is_numbered else None
    return word if _is_nominal(syntax, word) else None


def _whole_term(syntax: Syntax, word: range, head: range) -> range:
    """With the rest of its name (New York) or its letter (T cell)."""
    in_title = syntax.words[head.start][:1].isupper()
    while len(word) < MAX_WORDS and (last := syntax.before(word.start)) >= 0:
        earlier, first = syntax.word_ending_at(last), syntax.words[word.start]
        longer, text = range(earlier.start, word.stop), syntax.text(earlier)
        if syntax.governor(earlier) < 0 and syntax.deps[word.start] != "flat":
            break
        in_name = syntax.tags[last] in NAME_TAGS and syntax.tags[word.start] in NAME_TAGS
        in_name = in_name and text[:1].isupper() and first[:1].isupper()
        # A title has capitals on every word, so there they make no name by themselves.
        in_name = in_name and (not in_title or (syntax.vocabulary.is_name(text) and syntax.vocabulary.is_name(first)))
        is_letter = len(text) == 1 and text.isalpha() and text not in "aI" and syntax.tags[last] != "DT"
        if not (in_name or is_letter):
            break
        word = longer
    return word


def _earlier_conjuncts(syntax: Syntax, modifier: range, head: range) -> Iterator[range]:
    """In "waste, water and sewage removal", water and waste."""
    for count in range(MAX_WORDS):
        last = syntax.before(modifier.start)
        marks: list[str] = []
        while last >= 0 and len(marks) < 2 and syntax.words[last].lower() in LIST_MARKS:
            marks.append(syntax.words[last])
            last = syntax.before(last)
        if last > 0 and syntax.words[last] in HYPHENS:
            last -= 1
        if not marks or (marks == [","] and not count) or not (word := _modifier_ending_at(syntax, last)):
            return
        if syntax.governor(word) < modifier.start and not _is_stranded(syntax, word, head):
            return
        if syntax.head_ending_at(last) and _is_parallel(syntax, word, modifier, head):
            return
        modifier = _whole_term(syntax, word, head)
        yield modifier


def _is_stranded(syntax: Syntax, word: range, head: range) -> bool:
    """Parsers often read "oil and gas production" as oil, and gas production. The corpus knows "oil production"."""
    is_bare = syntax.tags[word[-1]] in ("NN", "NNP") and not syntax.tree.children(word[-1], ("compound", "poss"))
    if not is_bare or syntax.deps[head[-1]] != "conj":
        return False
    return syntax.vocabulary.times_seen(syntax.words[word[-1]], syntax.words[head[-1]]) > 1


def _is_parallel(syntax: Syntax, word: range, modifier: range, head: range) -> bool:
    """In "tax collection and waste disposal services", collection goes with disposal and not with waste."""
    has_modifier = _modifier_ending_at(syntax, syntax.before(word.start)) is not None
    is_act, is_next_an_act = (syntax.vocabulary.has_suffix(syntax.words[one[-1]]) for one in (word, modifier))
    return has_modifier and (syntax.deps[head[-1]] in ("conj", "compound", "nmod") or (is_act and not is_next_an_act))


def _later_conjuncts(syntax: Syntax, head: range) -> Iterator[range]:
    """In "data collection, storage and analysis", storage and analysis: nouns with no modifier of their own."""
    found, last, is_closed = [], head[-1], False
    for token in syntax.tree.with_conjuncts(head[-1])[1:MAX_WORDS]:
        conjunct = syntax.head_ending_at(token)
        between = {word.lower() for word in syntax.words[last + 1 : conjunct.start] if word.strip()} if conjunct else ()
        if not conjunct or not between or not between <= LIST_MARKS:
            break
        if syntax.tags[token].endswith("S") != syntax.tags[head[-1]].endswith("S"):
            break
        found.append(conjunct)
        last, is_closed = token, between != {","}
        if is_closed:
            yield from found
            return


def _is_plain(syntax: Syntax, word: range, head: range) -> bool:
    """Whether the parse makes the head and the word before it a compound, and no name."""
    last, vocabulary, governor = head[-1], syntax.vocabulary, syntax.governor(word)
    follows_modifier = syntax.tags[last] in _HEAD_TAGS and syntax.tags[last - 1] not in _NEVER_MODIFY
    if not (follows_modifier or syntax.deps[last - 1] == "compound" or syntax.word(last) in PARTICLES):
        return False
    is_name = syntax.tags[last] in NAME_TAGS and syntax.words[last].istitle()
    if is_name and vocabulary.names_someone(syntax.text(word), syntax.text(head)):
        return False
    if syntax.joins(head.start - 1):
        return True
    is_inner = syntax.deps[last] in MODIFIER_DEPS | {"conj"} and (governor >= 0 or syntax.deps[last] == "flat")
    return governor in head or (is_inner and not syntax.joins(last + 1) and not _is_adjective(syntax, word))


def _unusual_modifier(syntax: Syntax, last: int) -> range | None:
    """An amount (12% rise), a word that the tagger alone takes for a noun, or an adjective like "foreign"."""
    word, text = syntax.word_ending_at(last), syntax.words[last]
    if text == "%" and syntax.tag(number := syntax.before(last)) == "CD":
        return range(syntax.word_ending_at(number).start, last + 1)
    if syntax.tags[last] in NOUN_TAGS:
        return word if text[:1].isalpha() and not syntax.vocabulary.is_prefix(text) else None
    return word if syntax.tags[last] == "JJ" and syntax.vocabulary.may_stand_for_noun(text) else None


def _with_number(syntax: Syntax, word: range) -> range:
    """A measure (0.9 pct) is one modifier, but a number that counts the head is no part of it."""
    number = syntax.before(word.start)
    if syntax.tag(number) != "CD" or syntax.tags[word[-1]] != "NN":
        return word
    is_measure = syntax.heads[number] in word or syntax.vocabulary.is_unit(syntax.words[word[-1]])
    return range(syntax.word_ending_at(number).start, word.stop) if is_measure else word


def _site(syntax: Syntax, head: range, word: range, group: int, is_adjacent: bool, is_plain: bool) -> Site:
    last = word[-1]
    is_adjective = syntax.tags[last] in ADJECTIVE_TAGS and not syntax.vocabulary.is_mostly_noun(syntax.words[last])
    construction = ADJECTIVE if is_adjective or _is_adjective(syntax, word) else COMPOUND
    return Site(head, construction, _with_number(syntax, word), last, group, is_adjacent=is_adjacent, is_plain=is_plain)


def _run_before(syntax: Syntax, head: range) -> Iterator[Site]:
    is_hyphenated, is_misread = syntax.joins(head.start - 1), syntax.vocabulary.is_misread
    last = head.start - 2 if is_hyphenated else syntax.before(head.start)
    for place in range(_LONGEST_RUN):
        if last < 0:
            return
        usual = _modifier_ending_at(syntax, last)
        word = usual or _unusual_modifier(syntax, last)
        if (place or not word) and syntax.governor(word or syntax.word_ending_at(last)) < 0:
            return
        if (
            usual
            and not (place or is_hyphenated)
            and is_misread(syntax.text(usual), syntax.tags[last], syntax.text(head))
        ):
            return
        first = syntax.word_ending_at(last).start
        if word:
            is_plain = not place and bool(usual) and _is_plain(syntax, word, head)
            term = _whole_term(syntax, word, head)
            terms = (term, *_earlier_conjuncts(syntax, term, head))
            sites = [_site(syntax, head, one, last, not place, is_plain) for one in terms]
            yield from sites
            first = sites[-1].tokens.start
        last = syntax.before(first)


def _starts_with_a_hearer(syntax: Syntax, head: range) -> bool:
    """In "told the manager complaints were rare", the verb needs an object, and the first noun is that."""
    clause = syntax.heads[head[-1]]
    verb = syntax.heads[clause]
    if not syntax.deps[head[-1]].startswith("nsubj") or syntax.deps[clause] != "ccomp" or verb > head.start:
        return False
    is_complete = (
        "nsubjpass" in (children := syntax.tree.children_by_label(verb)) or {"dobj", "dative"} & children.keys()
    )
    is_telling = syntax.vocabulary.lemma(syntax.words[verb], syntax.tags[verb]) in _NEED_A_HEARER
    return is_telling and not is_complete and not syntax.tree.children(clause, ("mark",))


def modifiers(syntax: Syntax, head: range) -> Iterator[Site]:
    """The head's own, and the same again for the heads coordinated after it."""
    if (sites := list(_run_before(syntax, head))) and not _starts_with_a_hearer(syntax, head):
        yield from sites
        for conjunct in _later_conjuncts(syntax, head):
            yield from (site._replace(head=conjunct, is_shared=True) for site in sites)
