"""A tool's description, from an operation's summary and description."""

import re

from editor.core.jsondoc.values import text_or_empty
from editor.core.parsing.openapi.operations import Operation
from editor.core.text.prose import WORD, folded, prose_of
from editor.core.text.stems import stem

_ARTICLES = ("a", "an", "the")
_FIRST_SENTENCE_END = re.compile(r"[.!?]\s|\n\s*\n")
_MAX_OPENING_CHARACTERS = 300


def description_of(operation: Operation) -> str:
    """The summary, then the description. An operation that has neither takes its path's."""
    has_own = operation.fields.get("summary") or operation.fields.get("description")
    holder = operation.fields if has_own else operation.path_fields
    summary, details = (text_or_empty(holder.get(key)).strip() for key in ("summary", "description"))
    if summary == operation.function_name.replace("_", " ").title():
        # Nobody wrote this summary: FastAPI made "Get Order" of `get_order`.
        summary = "" if details else summary.capitalize()
    if _is_said_again(summary, details):
        summary = ""
    paragraphs = [text for text in (summary, details) if text]
    if operation.is_deprecated:
        paragraphs.append("Устарело." if prose_of(f"{summary} {details}").language == "ru" else "Deprecated.")
    if summary and len(paragraphs) > 1 and summary[-1].isalnum():
        paragraphs[0] += "."
    return "\n\n".join(paragraphs)


def _is_said_again(summary: str, details: str) -> bool:
    """Whether the first sentence opens as the summary does and has all its words in order: "Gets one order by id"."""
    opening = summary.rstrip(".").lower()
    if details.lower().startswith(opening) and not details[len(opening) :][:1].isalnum():
        return True
    short, long = _stems(summary), _stems(_FIRST_SENTENCE_END.split(details[:_MAX_OPENING_CHARACTERS])[0])
    remaining = iter(long)
    return bool(short) and short[:1] == long[:1] and all(word in remaining for word in short)


def _stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(folded(text)) if word not in _ARTICLES]
