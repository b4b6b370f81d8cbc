"""The shape of a sample result that an author has pasted. Its values are never passed on."""

import re
from itertools import islice

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, text_or_empty, type_name
from editor.core.parsing.documents import Document, Repairs
from editor.core.parsing.lenient import Parser
from editor.core.parsing.strings import UnreadableError
from editor.core.schema.shapes import FIELD_NAME, MAX_SHAPE_DEPTH, Shape, merged
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words

# Enough items of a list to meet its optional fields.
_MAX_ITEMS = 50
# What may stand before the data: a Markdown fence, or the head of a server-sent event.
_PREAMBLE = re.compile(r"[\s\ufeff]*+(?:```\w*+\s++|(?:(?:event|id):[^\n]*+\n)*+data: ?(?=\{))?")
# The start of JSON or of a Python value. `[INFO] Done` is plain text.
_DATA_OPENS = re.compile(r"\{|\[\s*+(?:[\[\]{\"'(]|-?\d[\d.]*+\s*+[,\]]|$)|\[?[A-Z]\w*+\(\w+=")
# A key that is an id, a host or a file rather than a field's name: `cus_9f3k2`, `SKU-1042`, `notes.txt`.
_DATA_KEY = re.compile(r"\d{3}|\d[^\W\d_]+\d|[-_ ]\d|\w\.\w|^[A-Z]{1,3}\d+$|[A-Za-z\d]{30}")
# `Decimal('3.5')`, `datetime.date(2026, 1, 2)`, `<Status.PAID: 1>`, `nan`, or the dots that stand for more.
_OPAQUE_VALUE = re.compile(
    r"[A-Za-z][\w.]{0,40}+\((?!\s*+\w++=)(?:[^()]|\([^()]{0,100}+\)){0,200}+\)|<[^<>]{1,200}+>|\.\.\.|…"
    r"|(?:nan|NaN|-?inf|-?Infinity|undefined)\b"
)
_URL = re.compile(r"https?://\S+")
# `Status: shipped`, perhaps as an item of a list or in bold.
_LABELLED_LINE = re.compile(r"^[ \t*•-]*+([^\W\d][\w ]{0,30}+)\**+:\**+[ \t]+\S", re.M)
_TABLE_RULE = re.compile(r"[ |:]*+-[ |:-]*+")
_CONTENT_TYPES = ("text", "image", "audio", "resource", "resource_link")


class _SampleParser(Parser):
    """Also passes over the values that Python prints and JSON does not have, since only their keys matter."""

    def _value(self, depth: int) -> Document:
        self.skip()
        if depth and (opaque := _OPAQUE_VALUE.match(self.text, self.at)):
            return self._scalar(None, opaque)
        return super()._value(depth)


def shape_of_sample(text: str) -> Shape:
    """Reads JSON, a Python value or plain text, bare or inside a CallToolResult or a JSON-RPC response."""
    if not text.strip():
        raise InputError(gettext("Paste what the tool returned."))
    if len(text) > limits.MAX_FIELD_CHARACTERS:
        raise InputError(limits.field_too_long())
    return _shape_of_result(_parsed(text))


def _parsed(text: str) -> Json:
    """The data that a text holds, or else the text itself."""
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    parser = _SampleParser(text, Repairs())
    try:
        values = [parser.document(start).value]
        while isinstance(values[0], dict) and parser.skip() == "{":  # JSON Lines
            values.append(parser.document(parser.at).value)
    except UnreadableError as error:
        if _DATA_OPENS.match(text, start):
            raise InputError(error.cause, text, error.offset) from None
        return text
    # Text such as "3 orders" only begins as data does.
    is_data = _DATA_OPENS.match(text, start) or text[parser.at :].strip() in ("", "```")
    if not is_data:
        return text
    return values if len(values) > 1 else values[0]


def _shape_of_result(value: Json) -> Shape:
    if isinstance(value, dict) and "jsonrpc" in value:
        if "error" in value:
            raise _failure()
        if "result" not in value:
            raise InputError(gettext("This is a request. Paste the response to it."))
        value = value["result"]
    if isinstance(value, dict):
        if value.get("isError") is True or (value.get("error") and len(value) == 1):
            raise _failure()
        structured = value.get("structuredContent", value.get("structured_content"))
        if structured is not None:
            return _shape_of_structured(structured)
        if _is_content(value.get("content")):
            return _shape_of_content(value["content"])
    if _is_content(value):
        return _shape_of_content(value)
    return _shape_of_text(value) if isinstance(value, str) else _shape_of(value, 0)


def _failure() -> InputError:
    return InputError(gettext("This is the result of a call that failed. Paste one that succeeded."))


def _shape_of_structured(value: Json) -> Shape:
    """SDKs put a returned string under `result`, and that string is often JSON."""
    if isinstance(value, dict) and list(value) == ["result"] and isinstance(value["result"], str):
        return _shape_of_text(value["result"])
    return _shape_of(value, 0)


def _is_content(value: Json) -> bool:
    blocks = list_or_empty(value)
    return bool(blocks) and all(map(_is_block, blocks))


def _is_block(value: Json) -> bool:
    if not isinstance(value, dict) or value.get("type") not in _CONTENT_TYPES or "id" in value:
        return False
    return not value.keys().isdisjoint(("text", "data", "resource", "uri"))


def _shape_of_content(blocks: list[JsonObject]) -> Shape:
    shapes = []
    for block in blocks[:_MAX_ITEMS]:
        if block["type"] in ("image", "audio"):
            return Shape(block["type"])
        if block["type"] == "resource_link":
            shapes.append(Shape("url"))
        else:
            holder = block["resource"] if isinstance(block.get("resource"), dict) else block
            shapes.append(_shape_of_text(text_or_empty(holder.get("text"))))
    # SDKs send a returned list as one block for each item.
    if len(shapes) > 1 and all(shape.kind == "object" for shape in shapes):
        return Shape("array", item=merged(shapes))
    return merged(shapes)


def _shape_of_text(text: str) -> Shape:
    try:
        value = _parsed(text)
    except InputError:
        return Shape("string")
    if not isinstance(value, str):
        return _shape_of(value, 0)
    text = value.strip()
    if _URL.fullmatch(text):
        return Shape("url")
    if text[:20].lower().startswith(("<!doctype html", "<html")):
        return Shape("html")
    if text.startswith("<?xml"):
        return Shape("xml")
    if columns := _columns(text.splitlines()):
        return Shape("table", dict.fromkeys(columns, Shape()))
    labels = [label.strip() for label in _LABELLED_LINE.findall(text)]
    names = dict.fromkeys(filter(_is_field_name, labels), Shape())
    # Lines such as `Anna: hello` look the same, so the labels must include a usual name for a field.
    if len(names) < 2 or not any(map(_is_usual_name, names)):
        return Shape("string")
    record = Shape("object", names)
    return Shape("array", item=record) if labels.count(labels[0]) > 1 else record


def _columns(lines: list[str]) -> list[str]:
    """The headings of a Markdown table or of CSV."""
    if len(lines) < 2:
        return []
    has_rule = "|" in lines[0] and _TABLE_RULE.fullmatch(lines[1]) is not None
    separator = "|" if has_rule else max(",;\t", key=lines[0].count)
    names = [name.strip(' "*') for name in lines[0].strip("| ").split(separator)]
    if len(names) < 2 or not all(map(_is_field_name, names)):
        return []
    # Without a rule under it, the first line may be a row of values.
    is_csv = lines[1].count(separator) >= len(names) - 1 and any(map(_is_usual_name, names))
    return names if has_rule or is_csv else []


def _shape_of(value: Json, depth: int) -> Shape:
    if depth > MAX_SHAPE_DEPTH:
        return Shape()
    if isinstance(value, list):
        return Shape("array", item=merged([_shape_of(item, depth + 1) for item in value[:_MAX_ITEMS]]))
    if isinstance(value, dict):
        fields = {key: _shape_of(member, depth + 1) for key, member in value.items()}
        if _has_data_for_keys(fields):
            return Shape("map", item=merged(list(islice(fields.values(), _MAX_ITEMS))))
        return Shape("object", {key: field for key, field in fields.items() if _is_field_name(key)})
    # One whole number does not show that the next is whole too.
    return Shape("number" if type_name(value) == "integer" else type_name(value))


def _has_data_for_keys(fields: dict[str, Shape]) -> bool:
    """As in users by their login, or rates by their currency."""
    if not fields or any(map(_is_usual_name, fields)):
        return False
    first, *others = fields.values()
    if not all(map(_is_field_name, fields)):
        return all(other.kind == first.kind for other in others)
    if others and first.fields and all(other.fields.keys() == first.fields.keys() for other in others):
        return True
    return all(key[0].isupper() for key in fields) and all(other.kind == first.kind for other in others)


def _is_field_name(key: str) -> bool:
    return FIELD_NAME.fullmatch(key) is not None and not _DATA_KEY.search(key)


def _is_usual_name(key: str) -> bool:
    last_word = "".join(name_words(key)[-1:])
    is_usual = any(last_word in words(name) for name in ("usual_key", "single_value", "wrapper_key"))
    return is_usual and _is_field_name(key)
