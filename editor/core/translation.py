"""The interface's text in the reader's language. Without Django, as in the commands, it stays English.

Text from `tr` belongs to one request and must never be cached. Hints are, so they use `wording.Wording`.
"""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translator: Translator = NullTranslations()


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def tr(text: str, /, **values: object) -> str:
    """Translates, then fills in each `{blank}`."""
    translated = _translator.gettext(text)
    return translated.format_map(values) if values else translated


def tr_later(text: str) -> str:
    """Marks a constant, which is passed to `tr` where it is shown."""
    return text


def language() -> str:
    """The reader's, for showing a `Wording`."""
    return _translator.pgettext("the code of this language", "en")


def number(value: int) -> str:
    return f"{value:,}".replace(",", _translator.pgettext("between thousands", ","))


def counted(count: int, noun: str) -> str:
    """Extraction finds the noun in each call, and makes a plural entry of it."""
    return f"{number(count)} {_translator.ngettext(noun, f'{noun}s', abs(count))}"
