"""A list of values found in a text, with the signs by which it is judged."""

from typing import NamedTuple

from editor.core.text.choices.list_context import is_announced, is_open_list
from editor.core.text.choices.values import Value
from editor.core.text.prose import Prose


class ValueList(NamedTuple):
    values: list[Value]
    announced: bool
    """The text says that these are the allowed values."""
    literal: bool
    """The values are set apart from the prose around them: quoted, explained or plainly code."""
    is_open: bool
    """They are examples, or the list trails off."""
    in_passing: bool = False
    """The sentence goes on after them, so they may be ordinary words."""
    scattered: bool = False
    """They are not a list at all, but literals here and there, so some may name other things."""
    explained: bool = False
    """Each is followed by its own explanation."""


def list_of(prose: Prose, values: list[Value], literal: bool, *, explained: bool = False) -> ValueList:
    """Reads the words around the values to tell whether the list is announced, and whether it is open."""
    first_mentions = {value.text: value for value in reversed(values)}
    return ValueList(
        sorted(first_mentions.values(), key=lambda value: value.start),
        announced=is_announced(prose, values[0]),
        literal=literal,
        is_open=is_open_list(prose, values, explained=explained),
        explained=explained,
    )


def are_latin_in_russian(values: list[Value], prose: Prose) -> bool:
    """In Russian text, Latin words are usually the values, and the Russian words beside them explain them."""
    return prose.language == "ru" and all(value.text.isascii() for value in values)
