"""The sentence that says what a tool returns, written from the shape of its result.

A field's name is never translated or declined: the Russian sentences put a noun such as «поля» before it.
"""

import re
from collections.abc import Mapping
from itertools import takewhile

from editor.core.hints.findings import Fix
from editor.core.hints.text_edits import INSERT_LINE, append_sentence
from editor.core.i18n import LANGUAGES, Message
from editor.core.jsondoc.edits import Edit, ReplaceText
from editor.core.schema.shapes import Shape
from editor.core.text.lexicon import words
from editor.core.text.placeholders import placeholders
from editor.core.text.prose import prose_of
from editor.core.text.results import end_of_return_sentence, states_result
from editor.core.text.stems import name_words
from editor.core.text.verbs import action_of
from editor.core.tool import DESCRIPTION, Tool

BLANK_LINE = Message("Returns ⟨the fields or format of the result⟩.")
_COMPLETE = Message("Complete the sentence")
_LINE = Message("Returns {result}.")
_LINE_WITH_MORE = Message("Returns {result}, plus {more}.")
_LINE_WITH_PAGING = Message("Returns {result}, plus {more} for paging.")
_FIELD = Message("the field {name}")
_FIELDS = Message("the fields {names}")
_ITS_FIELD = Message("with its {name}")
_ITS_FIELDS = Message("with its {names}")
_AND = Message("{first} and {last}")
_AND_OTHERS = Message("{first} and more")
_OBJECT = Message("the {noun} {fields}")
_LIST_WITH_FIELDS = Message("a list of {noun}, each {fields}")
_NAMED_LIST_WITH_FIELDS = Message("the list {noun}, each item {fields}")
_ITEMS_WITH_FIELDS = Message("a list of items, each {fields}")
_MAP_WITH_FIELDS = Message("an object of entries by key, each {fields}")
_TABLE = Message("a table as text, each row {fields}")
_VALUES = {
    "integer": Message("a whole number"),
    "number": Message("a single number"),
    "boolean": Message("true or false"),
    "image": Message("an image"),
    "audio": Message("an audio clip"),
    "url": Message("a URL"),
    "html": Message("text in HTML"),
    "xml": Message("text in XML"),
}
_LISTS_OF_VALUES = {
    "string": Message("a list of strings"),
    "integer": Message("a list of whole numbers"),
    "number": Message("a list of numbers"),
    "url": Message("a list of URLs"),
}

# The line is read on every turn, so it names only so many fields, and fewer inside each of them.
_MAX_FIELDS = 8
_MAX_INNER_FIELDS = 4
_MAX_FIELDS_BESIDE_A_LIST = 3
_MAX_LENGTH_WITH_INNER_FIELDS = 100
# Where the parts that follow the return line begin: a docstring's section, or an example.
_LATER_SECTION = re.compile(
    r"\n[ \t#*]*+(?:(?:args|arguments|parameters|params|returns|raises|usage|examples?|аргументы|параметры|примеры?)"
    r"(?: \w+)?\**+(?::|[ \t\r]*+\n)|[:@]param\b)"
)
# The same, as the start of a sentence within a line.
_LATER_SENTENCE = re.compile(r"(?:examples?|args|parameters|примеры?)(?: \w+)?:")
_INDENT = re.compile(r"[ \t]*")


def return_line(tool: Tool, shape: Shape) -> str | None:
    """The sentence in the description's language, or None if the shape says nothing worth telling."""
    shape, key, beside = _main_part(shape)
    result = _described(shape, key, tool)
    if result is None:
        return None
    if not beside:
        return _LINE.format(result=result).text(tool.language)
    line = _LINE_WITH_PAGING if all(map(_is_paging, beside)) and not all(map(_is_count, beside)) else _LINE_WITH_MORE
    return line.format(result=result, more=_joined(list(beside), _MAX_FIELDS_BESIDE_A_LIST)).text(tool.language)


def insert_return_line(tool: Tool, line: str) -> Fix:
    """Puts the line after what the tool does, and before a docstring's sections and any example.

    Where a sentence opens with "Returns" already, the line's facts complete that sentence.
    """
    for blank in placeholders(tool.prose, "return"):
        start, end = tool.prose.sentence_at(blank.start())
        # Replace a placeholder line only if the author has not begun to edit it.
        if tool.description[start:end] in map(BLANK_LINE.text, LANGUAGES):
            return Fix(INSERT_LINE, (ReplaceText(DESCRIPTION, start, end, line),))
        is_untouched = tool.description[slice(*blank.span())] in map(_result_in, map(BLANK_LINE.text, LANGUAGES))
        if is_untouched and tool.description.endswith((": ", "("), 0, blank.start()):
            return Fix(INSERT_LINE, (ReplaceText(DESCRIPTION, *blank.span(), _result_in(line)),))
    if completion := _completion(tool, line):
        return Fix(_COMPLETE, (completion,))
    return Fix(INSERT_LINE, (line_insertion(tool, line),))


def _result_in(line: str) -> str:
    """The line without its verb and its full stop."""
    return line.partition(" ")[2].removesuffix(".")


def _completion(tool: Tool, line: str) -> Edit | None:
    """Adds to the author's own sentence, which may hold an order or a way of failing that must stay."""
    end = end_of_return_sentence(tool.prose)
    if end is None or "⟨" in tool.description:
        return None
    before, after = tool.description[:end], tool.description[end:]
    goes_on = after.startswith((" ", ",")) or ":" in before.rpartition("\n")[2]
    addition = f" ({_result_in(line)})" if goes_on else f": {_result_in(line)}"
    if "⟨" not in line and not states_result(prose_of(before + addition + after), only_reads=True):
        return None
    return ReplaceText(DESCRIPTION, end, end, addition)


def line_insertion(tool: Tool, line: str) -> Edit:
    prose = tool.prose
    if ":" not in prose.text and "\n" not in prose.text:
        return append_sentence(DESCRIPTION, prose.text, line)
    section = _LATER_SECTION.search(prose.lower, prose.opening.start)
    end = section.start() if section else len(prose.text)
    for sentence in prose.sentences[1:]:
        if sentence.start < end and _LATER_SENTENCE.match(prose.lower, sentence.start):
            end = sentence.start
    before = prose.text[:end].rstrip()
    # Never split a block of code, or part an introduction from what it introduces.
    if before.count("```") % 2 or before.endswith(":"):
        before = prose.text.rstrip()
    if "\n" not in before.lstrip() or not before:
        return append_sentence(DESCRIPTION, before, line)
    # After several lines it is a paragraph of its own, indented as the text is.
    newline = "\r\n" if "\r\n" in before else "\n"
    indent = min((_INDENT.findall(each)[0] for each in before.strip().split("\n")[1:] if each.strip()), key=len)
    return ReplaceText(DESCRIPTION, len(before), len(before), newline * 2 + indent + line)


def _main_part(shape: Shape) -> tuple[Shape, str, dict[str, Shape]]:
    """Looks through wrappers. Gives the result proper, the key that held it, and the fields that stood beside it."""
    key = ""
    beside: dict[str, Shape] = {}
    while shape.kind == "object" and shape.fields:
        telling = {name: field for name, field in shape.fields.items() if not _is_among(name, "envelope_key")}
        main = _main_key(telling)
        if main is None:
            break
        beside |= {name: field for name, field in telling.items() if name != main}
        key = key if _is_among(main, "wrapper_key") else main
        shape = telling[main]
    return shape, key, beside


def _main_key(fields: Mapping[str, Shape]) -> str | None:
    """The one field that holds the result, if the others only count it, page through it or remark on it."""
    candidates = [name for name, field in fields.items() if field.kind == "array" or not _is_aside(name, field)]
    if len(candidates) > 1:
        # A list under `results` is the point of the answer even beside, say, the query that was sent.
        lists = [name for name in candidates if fields[name].kind == "array"]
        word_list = "wrapper_key" if _are_only_figures(fields, candidates) else "result_key"
        candidates = [name for name in lists if _is_among(name, word_list)]
    if len(candidates) != 1:
        return None
    name, field = candidates[0], fields[candidates[0]]
    if field.fields or (field.item and field.item.fields):
        return name
    if len(fields) == 1 and _is_among(name, "result_key"):
        return name
    return None


def _are_only_figures(fields: Mapping[str, Shape], names: list[str]) -> bool:
    """Whether a list has just counts and flags beside it. With an id there too, it is a part of one thing."""
    others = [name for name in names if fields[name].kind != "array"]
    if len(others) != len(names) - 1 or any(map(_identifies, others)):
        return False
    return all(fields[name].kind in ("integer", "boolean") for name in others)


def _described(shape: Shape, key: str, tool: Tool) -> Message | None:
    if shape.kind == "table":
        return _TABLE.format(fields=_named(shape.fields, _ITS_FIELD, _ITS_FIELDS))
    if shape.fields and key:
        return _OBJECT.format(noun=key, fields=_named(shape.fields, _ITS_FIELD, _ITS_FIELDS))
    if shape.fields:
        return _named(shape.fields, _FIELD, _FIELDS)
    if not shape.item:
        return _VALUES.get(shape.kind)
    if not shape.item.fields:
        return _LISTS_OF_VALUES.get(shape.item.kind) if shape.kind == "array" else None
    fields = _named(shape.item.fields, _ITS_FIELD, _ITS_FIELDS)
    if shape.kind == "map":
        return _MAP_WITH_FIELDS.format(fields=fields)
    noun = key or _listed_things(tool)
    if not noun:
        return _ITEMS_WITH_FIELDS.format(fields=fields)
    return (_LIST_WITH_FIELDS if _is_plural(noun) else _NAMED_LIST_WITH_FIELDS).format(noun=noun, fields=fields)


def _listed_things(tool: Tool) -> str:
    """The `orders` of `list_orders`. In a Russian sentence it would read as a key, which the result does not have."""
    name = name_words(tool.name)
    verbs = [place for place, word in enumerate(name) if action_of(word) in ("list", "search", "read")]
    if tool.language == "ru" or not verbs:
        return ""
    # The last word of the verb's object: `list_open_orders_by_day`, or `orders_list` if nothing follows the verb.
    before, after = name[: verbs[0]], name[verbs[0] + 1 :]
    noun = (list(takewhile(lambda word: word not in words("function"), after)) or before or [""])[-1]
    return noun if _is_plural(noun) and noun not in words("empty_result") else ""


def _named(fields: Mapping[str, Shape], one: Message, several: Message) -> Message:
    if len(fields) > _MAX_FIELDS:
        fields = {name: fields[name] for name in sorted(fields, key=_rank_when_cut)}
    names = [name + _inner_names(field) for name, field in fields.items()]
    if len("".join(names[:_MAX_FIELDS])) > _MAX_LENGTH_WITH_INNER_FIELDS:
        names = list(fields)
    if len(names) == 1:
        return one.format(name=names[0])
    return several.format(names=_joined(names, _MAX_FIELDS))


def _inner_names(field: Shape) -> str:
    names = list((field.item or field).fields)
    if len(names) > _MAX_INNER_FIELDS:
        names = [*sorted(names, key=_rank_when_cut)[: _MAX_INNER_FIELDS - 1], "…"]
    return f" ({', '.join(names)})" if names else ""


def _joined(names: list[str], most: int) -> Message | str:
    if len(names) > most:
        return _AND_OTHERS.format(first=", ".join(names[:most]))
    if len(names) == 1:
        return names[0]
    return _AND.format(first=", ".join(names[:-1]), last=names[-1])


def _is_among(name: str, word_list: str) -> bool:
    """`nextCursor` and `next_cursor` are one name."""
    return "_".join(name_words(name)) in words(word_list)


def _rank_when_cut(name: str) -> int:
    """What names the thing comes first, and links and bookkeeping last."""
    if _is_link(name) or _is_among(name, "bookkeeping_key"):
        return 2
    return 0 if _identifies(name) else 1


def _identifies(name: str) -> bool:
    return _is_among(name, "identifying_key")


def _is_link(name: str) -> bool:
    """A REST API often puts many links first, such as `comments_url`. A bare `url` may be the point of the result."""
    parts = name_words(name)
    return parts in (("links",), ("self",), ("href",)) or (len(parts) > 1 and parts[-1] in ("url", "uri", "href"))


def _is_aside(name: str, field: Shape) -> bool:
    return _is_paging(name) or (name == "message" and not field.fields)


def _is_paging(name: str) -> bool:
    return _is_count(name) or _is_among(name, "paging_key")


def _is_count(name: str) -> bool:
    return _is_among(name, "count_key")


def _is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
