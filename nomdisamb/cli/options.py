"""Options that several commands share. Each command gives the default."""

from typing import Annotated, Any

from typer import Argument, Option


def _column(role: str, holds: str) -> Any:
    return Option(f"--{role}-column", metavar="COLUMN", help=f"The column of {holds}: its name, or position from 1.")


Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write here; the extension chooses the format.")
]
Format = Annotated[
    str | None,
    Option("--format", metavar="FORMAT", help="table (on a terminal), tsv (in a pipe), csv, jsonl or xlsx."),
]
Bom = Annotated[bool, Option("--bom", help="Start CSV or TSV with a byte-order mark, so that Excel reads its accents.")]
Model = Annotated[str, Option("--model", metavar="DIR", help="A folder that `train` wrote.")]
CountsOption = Annotated[
    list[str] | None,
    Option("--counts", metavar="DIR", help="A folder that `count` wrote, or 'shipped'. Repeat it to add them up."),
]
Input = Annotated[
    str | None,
    Option("--input", "-i", metavar="FILE", help="A table (TSV, CSV, xlsx, JSON Lines); - is standard input."),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252."),
]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", show_default=False, help="Whether the first row names the columns."),
]
LabelMap = Annotated[
    str | None, Option("--label-map", metavar="MAP", help="Your labels as ours: 'ARG0=subject,ARG1=object,*=other'.")
]
Other = Annotated[bool, Option("--other", help="Allow the answer other: a time, place, means and so on.")]
MinConfidence = Annotated[
    float, Option("--min-confidence", metavar="P", help="Give no relation to a compound that is less sure than this.")
]
Method = Annotated[
    str | None,
    Option(
        "--method", metavar="NAME", help="learned, ripper, raw, backoff, wordnet, roget, confusion or jensen-shannon."
    ),
]
OwnSmoother = Annotated[
    str | None, Option("--smoother", metavar="MODULE:NAME", help="Decide with this Smoother of your own.")
]
Smoothers = Annotated[
    list[str] | None,
    Option("--smoother", metavar="MODULE:NAME", help="Add a Smoother of your own. It may be repeated."),
]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="N", help="How many processes to use.")]
Parser = Annotated[str, Option("--parser", metavar="NAME", help="The English spaCy pipeline that parses raw text.")]

Details = Annotated[
    bool, Option("--details", help="Add the construction, the verb's preposition, verbal, the lemmas, suffix and kind.")
]

Texts = Annotated[
    list[str], Argument(metavar="FILE...", help="Text, CoNLL-U, tables of texts, or folders; - is standard input.")
]
TextFormat = Annotated[
    str | None, Option("--input-format", metavar="FORMAT", help="text, conllu or table, if a file's name does not say.")
]
FindsFormat = Annotated[
    str | None,
    Option("--format", metavar="FORMAT", help="table, tsv, csv, jsonl, xlsx, html, or conllu for CoNLL-U input."),
]
MinRowConfidence = Annotated[float, Option("--min-confidence", metavar="P", help="Leave out rows that are less sure.")]
MinVerbal = Annotated[
    float, Option("--min-verbal", metavar="P", help="Leave out heads that are less likely to have their verb's sense.")
]

ModifierColumn = Annotated[str | None, _column("modifier", "modifiers")]
HeadColumn = Annotated[str | None, _column("head", "head nouns")]
CompoundColumn = Annotated[str | None, _column("compound", "whole compounds")]
SentenceColumn = Annotated[str | None, _column("sentence", "sentences")]
LabelColumn = Annotated[str | None, _column("label", "labels")]
TextColumn = Annotated[str | None, _column("text", "texts in a table")]
VerbColumn = Annotated[str | None, _column("verb", "verbs to use instead of the lexicon's")]
