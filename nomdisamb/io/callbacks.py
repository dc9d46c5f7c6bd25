"""How long work reports on itself, since the library never prints."""

from collections.abc import Callable

# Called with the amount done, and the total if it is known.
Progress = Callable[[int, int | None], None]
