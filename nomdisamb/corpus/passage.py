"""A parsed stretch of a document, which knows where each of its tokens stands in the user's text."""

from dataclasses import dataclass
from functools import cached_property

from nomdisamb.corpus.parse import Parse, text_of, token_starts
from nomdisamb.corpus.tree import names_headed_last


@dataclass(frozen=True)
class Passage:
    """`text` is exactly as in the document, where it starts at `offset`. `parse` is of that text once cleaned.

    Neighbouring passages may overlap, so each answers only for the heads that start at a document offset in `own`.
    `dataclasses.replace(passage, parse=...)` gives the same passage with its tokens cut otherwise.
    """

    parse: Parse
    text: str
    offset: int
    own: range

    @classmethod
    def from_parse(cls, parse: Parse, text: str | None = None) -> "Passage":
        """A whole document that came parsed. Without a text that holds every token, the tokens make one."""
        if text is None or token_starts(parse, text) is None:
            text = text_of(parse, range(len(parse)))
        return cls(names_headed_last(parse), text, 0, range(len(text)))

    @cached_property
    def starts(self) -> list[int]:
        """Where each token starts in `text`."""
        return token_starts(self.parse, self.text) or []

    @cached_property
    def ends(self) -> list[int]:
        return [start + len(word) for start, word in zip(self.starts, self.parse.words, strict=True)]

    def owns(self, token: int) -> bool:
        return self.offset + self.starts[token] in self.own

    def written(self, tokens: range) -> str:
        """The tokens with the user's capitals and single spaces, but without what cleaning takes out."""
        return " ".join(self.text[self.starts[tokens[0]] : self.ends[tokens[-1]]].split()) if tokens else ""
