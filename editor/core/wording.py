"""Text that exists in both languages: hint messages, and the lines that fixes insert."""

from collections.abc import Iterable
from typing import NamedTuple

LANGUAGES = ("en", "ru")


class Wording(NamedTuple):
    en: str
    ru: str

    def __call__(self, **values: object) -> "Message":
        return Message(self, values)


class Message(NamedTuple):
    """A wording with its blanks filled. The language is chosen only when it is shown."""

    wording: Wording
    values: dict[str, object]

    def text(self, language: str | None = "en") -> str:
        values = {key: v.text(language) if isinstance(v, Message) else v for key, v in self.values.items()}
        return (self.wording.ru if language == "ru" else self.wording.en).format_map(values)


# Labels that several fixes share.
WRITE = Wording("Write {value}", "Записать {value}")
REMOVE = Wording("Remove it", "Удалить")


def listed(names: Iterable[object], most: int = 8) -> str:
    """Names as code, separated by commas."""
    marked = [f"`{name}`" for name in names]
    return ", ".join(marked[:most]) + (f" (+{len(marked) - most})" if len(marked) > most else "")


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
