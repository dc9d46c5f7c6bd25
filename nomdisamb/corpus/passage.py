"""A parsed stretch of a document, which knows where each of its tokens stands in the user's text."""

from dataclasses import dataclass, field

from nomdisamb.corpus.cleaning import Cleaned
from nomdisamb.corpus.parse import Parse, text_of, token_starts
from nomdisamb.corpus.tree import names_headed_last
from nomdisamb.errors import InputError


@dataclass
class Passage:
    """`text` is exactly as in the document, where it starts at `offset`. `parse` is of `parsed_text`, which
    is the `cleaned` text with its headlines in lower case.

    Neighbouring passages may overlap, so each answers only for the heads that start at a document offset in `own`.
    `dataclasses.replace(passage, parse=...)` gives the same passage with its tokens cut otherwise.
    """

    parse: Parse
    text: str
    offset: int
    own: range
    cleaned: Cleaned = field(repr=False)
    parsed_text: str = field(repr=False)
    # Each token's character offsets in `text`.
    starts: list[int] = field(init=False, repr=False)
    ends: list[int] = field(init=False, repr=False)
    _places: list[int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        starts, ends = self.cleaned.starts, self.cleaned.ends
        self._places = token_starts(self.parse, self.parsed_text) or []
        if len(self._places) != len(self.parse):
            raise InputError(
                "the pipeline's tokenizer changes the text, so offsets would be wrong: use another --parser"
            )
        if isinstance(starts, range):
            self.starts = self._places
            self.ends = [place + len(word) for place, word in zip(self._places, self.parse.words, strict=True)]
        else:
            self.starts = [starts[place] for place in self._places]
            self.ends = [
                ends[place + len(word) - 1] for place, word in zip(self._places, self.parse.words, strict=True)
            ]

    @classmethod
    def from_parse(cls, parse: Parse, text: str | None = None) -> "Passage":
        """A whole document that came parsed. Without a text that holds every token, the tokens make one."""
        if text is None or token_starts(parse, text) is None:
            text = text_of(parse, range(len(parse)))
        return cls(names_headed_last(parse), text, 0, range(len(text)), Cleaned.unchanged(text), text)

    def owns(self, token: int) -> bool:
        return self.offset + self.starts[token] in self.own

    def sentence(self, tokens: range) -> str:
        """All that the user wrote from the first token to the last, with single spaces."""
        return " ".join(self.text[self.starts[tokens[0]] : self.ends[tokens[-1]]].split())

    def written(self, tokens: range) -> str:
        """The tokens with the user's capitals and single spaces, but without what cleaning takes out."""
        if not tokens:
            return ""
        end = self._places[tokens[-1]] + len(self.parse.words[tokens[-1]])
        return " ".join(self.cleaned.text[self._places[tokens[0]] : end].split())
