"""The unit of work: a head noun and its candidate arguments, typed by a user or found in a text."""

from typing import TYPE_CHECKING, NamedTuple

from nomdisamb.labels import COMPOUND, OF

if TYPE_CHECKING:
    from nomdisamb.corpus.passage import Passage
    from nomdisamb.nominals.syntax import Site, Syntax

MAX_COMPOUND = 300


class Argument(NamedTuple):
    """Words that may fill a slot of the head's verb.

    `text` is as written, without the `preposition`, the `determiner` or an 's. Where it goes on past its noun (city of
    Carthage), `term` is the part that ends there. `site` is its place in the parse, if there is one.
    """

    text: str
    construction: str = COMPOUND
    preposition: str = ""
    determiner: str = ""
    term: str = ""
    site: "Site | None" = None


NO_ARGUMENT = Argument("")


class Place(NamedTuple):
    """Where a nominal was found: the tokens of its head and its sentence, and the sites of all its arguments."""

    passage: "Passage"
    syntax: "Syntax"
    head: range
    sentence: range
    sites: tuple["Site", ...]

    def offsets(self, tokens: range) -> tuple[int, int]:
        """Where the tokens start and end in their document."""
        passage = self.passage
        return passage.offset + passage.starts[tokens[0]], passage.offset + passage.ends[tokens[-1]]


class Nominal(NamedTuple):
    """A typed one has one argument and perhaps a `sentence`; a found one has a `place`. `verb` overrides the lexicon.

    A head with nothing around it has the one argument `NO_ARGUMENT`.
    """

    head: str
    arguments: tuple[Argument, ...]
    sentence: str = ""
    verb: str = ""
    place: Place | None = None

    @property
    def main(self) -> Argument:
        """The argument that says most about the head's sense: the word before it, or else its of-phrase."""
        if len(self.arguments) == 1:
            return self.arguments[0]
        return max(self.arguments, key=lambda one: (bool(one.site and one.site.is_adjacent), one.construction == OF))

    def with_main_only(self) -> "Nominal":
        return self if len(self.arguments) == 1 else self._replace(arguments=(self.main,))
