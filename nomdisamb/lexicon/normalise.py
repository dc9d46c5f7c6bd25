"""The one spelling of a string that counting and look-up share."""

import unicodedata

# Replaced before decomposition too, which would turn the acute accent into a space.
_TO_ASCII = str.maketrans(dict.fromkeys("‘’‚‛′´ʼ", "'") | dict.fromkeys("“”„‟″", '"') | {"−": "-", "⁃": "-"})
_UNSEEN_CATEGORIES = frozenset({"Mn", "Me", "Cf", "Cc", "Cs"})


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    return "" if category in _UNSEEN_CATEGORIES and not character.isspace() else character


def normalise(text: str) -> str:
    """Lower case without accents or invisible characters, with ASCII quotes and dashes and single spaces.

    >>> normalise("  Café–Owner’s_LICENCE ")
    "cafe-owner's licence"
    """
    if not (text.isascii() and text.isprintable()):
        decomposed = unicodedata.normalize("NFKD", text.translate(_TO_ASCII)).lower().translate(_TO_ASCII)
        text = unicodedata.normalize("NFKC", "".join(map(_plain, decomposed)))
    return " ".join(text.lower().replace("_", " ").split())
