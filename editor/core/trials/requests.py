"""Sample requests, and the file that holds them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from editor.core.errors import InputError, located
from editor.core.i18n import gettext, number
from editor.core.jsondoc.codec import JsonSyntaxError, inline, parse_json, pretty
from editor.core.jsondoc.values import Json, JsonObject, check_size
from editor.core.text.quoting import shortened
from editor.core.text.spelling import did_you_mean
from editor.core.trials.request_tables import FORMULA, NO_TOOL, starts_with_header, table_rows

MAX_REQUESTS = 5000
MAX_REPEATS = 20
_FENCED = re.compile(r"```\w*+(\r?\n.*)```", re.S)
_JSON_LIST = re.compile(r"((?:\s*+(?://|#)[^\n]*+)*+)\s*+\[\s*+[{\]]")
_YAML_LIST = re.compile(r"^[ -]*(?:request|expect): ", re.M)


class Request(NamedTuple):
    text: str
    expect: str | None
    arguments: JsonObject | None = None


def read_requests(text: str, names: Collection[str]) -> list[Request]:
    """JSON, YAML or rows. `names` are the tools that may be expected."""
    if not text.strip():
        raise InputError(gettext("There are no requests: the input is empty."))
    requests = []
    for place, row in _rows(text.removeprefix("\ufeff"), names):
        with located(place):
            requests.append(_request(row, names))
    if len(requests) > MAX_REQUESTS:
        raise InputError(gettext("There are more requests than the limit of {most}.").format(most=number(MAX_REQUESTS)))
    return requests


def as_json(requests: list[Request]) -> str:
    rows = []
    for request in requests:
        row: JsonObject = {"request": request.text, "expect": request.expect}
        if request.arguments is not None:
            row["arguments"] = request.arguments
        rows.append(row)
    return pretty(rows, end="\n")


def as_csv(requests: list[Request]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without the mark, Excel misreads UTF-8.
    writer = csv.writer(text)
    writer.writerow(["request", "expect", "arguments"])
    for request in requests:
        arguments = "" if request.arguments is None else inline(request.arguments)
        cells = [request.text, request.expect or "", arguments]
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()


def _rows(text: str, names: Collection[str]) -> Iterator[tuple[str, Json]]:
    """Yields each row with its place. What is cut from the start leaves its line breaks, so line numbers hold."""
    if fenced := _FENCED.fullmatch(text.strip()):
        text = "\n" * text.count("\n", 0, text.index("```")) + fenced[1]
    if opening := _JSON_LIST.match(text):
        text = "\n" * opening[1].count("\n") + text[opening.end(1) :]
        try:
            listed = parse_json(text)
        except JsonSyntaxError:
            listed = _from_yaml(text)  # It also reads comments and spare commas.
    elif _YAML_LIST.search(text) and not starts_with_header(text):
        listed = _from_yaml(text)
    else:
        yield from table_rows(text, names)
        return
    if not isinstance(listed, list):
        raise InputError(gettext('Expected a list of {"request": "...", "expect": "tool_name"}.'))
    yield from ((gettext("Request {place}").format(place=place), row) for place, row in enumerate(listed, 1))


def _from_yaml(text: str) -> Json:
    from editor.core.parsing.yaml_text import yaml_documents

    documents = yaml_documents(text)
    return documents[0].value if len(documents) == 1 else None


def _request(row: Json, names: Collection[str]) -> Request:
    if not isinstance(row, dict) or not isinstance(row.get("request"), str) or not row["request"].strip():
        raise InputError(gettext("It needs a `request`, the text that a user would send."))
    if "expect" not in row or not isinstance(row["expect"], str | None):
        raise InputError(gettext("It needs `expect`: a tool's name, or null where no tool should be called."))
    check_size(row)
    expect, arguments = (row["expect"] or "").strip().strip("`"), row.get("arguments")
    if expect not in names and expect.lower() not in NO_TOOL:
        raise InputError(
            gettext("There is no tool {value}.{meant}").format(
                value=shortened(expect), meant=did_you_mean(expect, names)
            )
        )
    if isinstance(arguments, str):
        arguments = parse_json(arguments) if arguments.strip() else None
    if not isinstance(arguments, dict | None):
        raise InputError(gettext("`arguments` must be a JSON object."))
    return Request(row["request"].strip(), expect if expect and expect in names else None, arguments)
