"""Translation, by gettext, with or without Django.

Write English in the code; each other language is a folder in editor/locale. Use `gettext` for text that is shown at
once, and `Message` for text that is cached or whose language is chosen later, as a hint's is.
"""

import gettext as stdlib_gettext
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

LOCALE_FOLDER = Path(__file__).resolve().parents[1] / "locale"
SOURCE_LANGUAGE = "en"
LANGUAGES = (SOURCE_LANGUAGE, *sorted(path.parents[1].name for path in LOCALE_FOLDER.glob("*/LC_MESSAGES/django.mo")))

_language_source: Callable[[], str | None] | None = None


class Message(NamedTuple):
    """A text's id, which is its English, and the values for its `{placeholders}`. It is translated when shown."""

    id: str
    values: Mapping[str, object] = {}

    def format(self, **values: object) -> "Message":
        return Message(self.id, values)

    def text(self, language: str = SOURCE_LANGUAGE) -> str:
        """A language without a translation gets English."""
        values = {
            name: value.text(language) if isinstance(value, Message) else value for name, value in self.values.items()
        }
        return _translate(self.id, language).format_map(values)

    def __str__(self) -> str:
        return self.text(active_language())


def use_language_from(source: Callable[[], str | None]) -> None:
    """The web application calls this once, so that text follows each request. Commands stay English."""
    global _language_source
    _language_source = source


def active_language() -> str:
    if _language_source is None:
        return SOURCE_LANGUAGE
    return _language_source() or SOURCE_LANGUAGE


def gettext(text: str) -> str:
    """The result belongs to one reader, so never cache or store it."""
    return _translate(text, active_language())


def gettext_noop(text: str) -> str:
    """Marks English that is stored or compared as it is, and is passed to `gettext` where it is shown."""
    return text


def pgettext(context: str, text: str) -> str:
    return _translations(active_language()).pgettext(context, text)


def number(value: int) -> str:
    return f"{value:,}".replace(",", pgettext("between thousands", ","))


def counted(count: int, noun: str) -> str:
    """`counted(2, "tool")` is "2 tools". `make messages` finds the noun, and makes a plural entry of it."""
    plural_form = _translations(active_language()).ngettext(noun, f"{noun}s", abs(count))
    return f"{number(count)} {plural_form}"


def _translate(text: str, language: str) -> str:
    if not text:
        return text  # gettext keeps the catalog's header under the empty id.
    return _translations(language).gettext(text)


@cache
def _translations(language: str) -> stdlib_gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return stdlib_gettext.NullTranslations()
    return stdlib_gettext.translation("django", LOCALE_FOLDER, [language], fallback=True)
