"""What counts as saying what comes back, and the line that the fix writes."""

import pytest

from editor.core.lint.bulk_fixes import apply_fixes, is_complete
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from tests.support.builders import fixed, hints, tool

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def record(*names, **fields):
    return {"type": "object", "properties": dict.fromkeys(names, TEXT) | fields}


def many(item):
    return {"type": "array", "items": item}


def described(description, schema, name="list_orders"):
    mended = fixed("missing-return", tool(name, description, outputSchema=schema))
    assert "⟨" in mended["description"] or not hints("missing-return", mended)
    return mended["description"]


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("list_bills", "List unpaid bills. Gives the due day and payee of each."),
        ("book_slot", "Book a slot. A booking code is sent back."),
        ("list_ferries", "List ferries. The pier and departure are given for each."),
        ("trim_clip", "Trim a clip, return the new file's path."),
        ("get_tide", "Returns the lowest tide of a month."),
        ("read_note", "Read a note's contents by its slug."),
        ("get_mast", "Get the height of a mast."),
        ("get_crate", "Get the colour and finish of a crate."),
        ("get_lag", "Get the replica's lag in seconds."),
        ("list_breeds", "List all breeds and their ids."),
        ("list_hosts", "List the host names configured in a cluster."),
        ("get_label", "[Post] Get the text of a label."),
        ("get_barge", "Get a barge by its code, including its draught, flag and captain."),
        ("export_plan", "Export the seating plan as HTML."),
        ("run_job", "Run a job and return its output."),
        ("get_photo", "Get a photo of a kiln, including a download URL."),
        ("list_kilns", "List kilns. Use this tool to get the kiln ids for a firing."),
        ("rename_kiln", 'Rename a kiln.\nOn success: {"status": "done"}'),
        ("get_letter", "Get the rendered HTML body of a letter."),
        ("get_import", "Get an import, including created and skipped counts."),
        ("check_kiln", "Check a kiln. Always includes its firmware version."),
        ("get_pot", "Get a pot.\n\nArgs:\n  pot: Which one\nReturns its glaze and kiln."),
        ("book_slot", "Бронирует время. Клиенту возвращается код брони."),
        ("list_ferries", "Ищет паромы. Для каждого рейса указаны причал и время."),
        ("get_rate", "Показывает курс валюты на сегодня."),
    ],
)
def test_a_result_may_be_stated_in_any_grammar(name, description):
    assert hints("missing-return", tool(name, description)) == []


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("get_kiln", "Get a kiln.\n\nReturns:\n  Dictionary containing kiln details"),
        ("cancel_firing", "Cancel a firing.\n\nReturns:\n  Cancellation result"),
        ("cancel_firing", "Cancel a firing. Returns a success or error message."),
        ("get_kiln", "Get a kiln. Returns the result, or an error message."),
        ("list_kilns", "List kilns.\n\nArgs:\n  cold: If true, only return unlit ones"),
        ("get_kiln", "Returns the kiln."),
        ("get_kiln", "Get a kiln. Call it after search_kilns returns a kiln id."),
        ("list_kilns", "List kilns. Offer the user the next page if 10 kilns are returned."),
        ("cancel_firing", "Cancel a firing, returning it to the queue."),
        ("make_kiln", "Make a kiln. If you receive an HTTP `411 Length Required` answer, add the header."),
        ("list_kilns", "List kilns. For a guest, only shared kilns are returned."),
        ("list_kilns", "List kilns. The full response is very large, so narrow it."),
        ("list_kilns", "List kilns, with fuel filtering and pagination."),
        ("analyse_clay", "Analyses a lump and works out how good it is for firing."),
        ("search_keys", "Search for keys in a YAML file."),
        ("list_kilns", "Lists kilns in a given town and street."),
        ("get_potter", "Показывает гончара по паспорту (серия, номер)."),
        ("list_notes", "List all markdown notes."),
        ("search_notes", "Search content in notes."),
        ("list_kilns", "List kilns (lit and unlit)."),
        ("list_kilns", "List kilns with sorting and caching."),
        ("list_kilns", "List kilns with their details."),
        ("get_kiln", "Находит печь. Возвращает информацию о печи."),
        ("cancel_firing", "Отменяет обжиг. Возвращает результат или сообщение об ошибке."),
    ],
)
def test_an_empty_phrase_states_nothing(name, description):
    assert len(hints("missing-return", tool(name, description))) == 1


ORDER = record("id", "status", "total")


@pytest.mark.parametrize(
    ("schema", "english", "russian"),
    [
        (ORDER, "the fields id, status and total", "поля id, status и total"),
        (record("data"), "⟨the fields or format of the result⟩", "⟨поля или формат результата⟩"),
        (
            record(result=many({"type": "object"})),
            "⟨the fields or format of the result⟩",
            "⟨поля или формат результата⟩",
        ),
        (record("success", "message"), "the fields success and message", "поля success и message"),
        (record("type"), "the field type", "поле type"),
        (record(result=WHOLE), "a whole number", "целое число"),
        (record(result={"type": "number"}), "a single number", "число"),
        (record(result={"type": ["boolean", "null"]}), "true or false", "true или false"),
        (record(result=many(TEXT)), "a list of strings", "список строк"),
        (
            record(result=many({"$ref": "#/$defs/a"})) | {"$defs": {"a": ORDER}},
            "a list of orders, each with its id, status and total",
            "список элементов с полями id, status и total",
        ),
        (
            record("nextCursor", "ok", data=record(bills=many(record("id")))),
            "a list of bills, each with its id, plus nextCursor for paging",
            "список bills из элементов с полем id, а также nextCursor для перехода по страницам",
        ),
        (
            record("query", results=many(ORDER)),
            "a list of orders, each with its id, status and total, plus query",
            "список элементов с полями id, status и total, а также query",
        ),
        (record(order=ORDER), "the order with its id, status and total", "объект order с полями id, status и total"),
        (
            record("id", buyer={"anyOf": [record("name", "city"), {"type": "null"}]}),
            "the fields id and buyer (name, city)",
            "поля id и buyer (name, city)",
        ),
        (record(*"abcdefghij"), "the fields a, b, c, d, e, f, g, h and more", "поля a, b, c, d, e, f, g, h и другие"),
        (record("id", parent={"$ref": "#"}), "the fields id and parent (id, parent)", "поля id и parent (id, parent)"),
    ],
)
def test_the_line_is_written_from_the_output_schema(schema, english, russian):
    assert described("List orders.", schema) == f"List orders. Returns {english}."
    assert described("Выводит заказы.", schema) == f"Выводит заказы. Возвращает {russian}."


@pytest.mark.parametrize(
    "expected",
    [
        "List orders.@\n\nArgs:\n    shop: Which shop",
        "List orders. Old ones are marked. For example, last year's.@",
        "List orders, thus:\n```\nparams:\n  shop: 1\n```\n\nReturns the field id.",
        "List orders.@\n:param shop: Which shop",
        'List orders.@ Example: {"shop": "north"}',
        "\n    List orders.\n    Old ones too.\n\n    Returns the field id.\n\n    Args:\n        shop: Which\n    ",
        "List orders.\r\nOld ones too.\r\n\r\nReturns the field id.\r\n\r\n## Examples\r\nNone yet",
    ],
)
def test_the_line_follows_what_the_tool_does(expected):
    expected = expected.replace("@", " Returns the field id.")
    head, _, tail = expected.partition("Returns the field id.")
    assert described(head.rstrip() + tail, record("id")) == expected


def test_definitions_that_fan_out_are_not_unfolded_without_end():
    loop = {"anyOf": [{"$ref": f"#/$defs/{number}"} for number in range(30)]}
    schema = loop | {"$defs": {str(number): loop for number in range(30)}}
    assert "⟨" in described("List orders.", schema)


def test_apply_to_all_writes_whole_lines_and_skips_blanks():
    raws = [tool("get_order", "Get an order.", outputSchema=ORDER), tool("get_shop", "Get a shop.")]

    def choose(place, each, findings):
        return [
            fix for found in findings if found.rule == "missing-return" for fix in found.hint.fixes if is_complete(fix)
        ]

    mended = apply_fixes(Toolset([Tool(raw) for raw in raws]), choose, [0, 1])
    assert [each.description for each in mended.tools] == [
        "Get an order. Returns the fields id, status and total.",
        "Get a shop.",
    ]


@pytest.mark.parametrize(
    ("name", "description", "severity"),
    [
        ("rename_boat", "Rename a boat.", "info"),
        ("ui_swipe", "Swipes across the display.", "info"),
        ("delete_boat", "Удаляет лодку.", "info"),
        ("create_boat", "Register a boat.", None),
        ("get_boat", "Get a boat.", None),
    ],
)
def test_a_plain_action_gets_only_info(name, description, severity):
    assert [hint.severity for hint in hints("missing-return", tool(name, description))] == [severity]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Get a boat. Returns the boat data.", "Get a boat. Returns the boat data: the fields hull and mast."),
        (
            "Get a boat. Returns the result or an error.",
            "Get a boat. Returns the result (the fields hull and mast) or an error.",
        ),
        ("Находит лодку. Возвращает данные.", "Находит лодку. Возвращает данные: поля hull и mast."),
    ],
)
def test_an_empty_return_sentence_is_completed(before, after):
    assert "not what it holds" in hints("missing-return", tool("get_boat", before))[0].message.text("en")
    assert described(before, record("hull", "mast"), "get_boat") == after


def test_a_blank_in_the_authors_sentence_is_still_reported():
    mended = fixed("missing-return", tool("get_boat", "Get a boat. Returns the data."))
    assert mended["description"] == "Get a boat. Returns the data: ⟨the fields or format of the result⟩."
    assert "placeholder" in hints("missing-return", mended)[0].message.text("en")


def test_a_sentence_that_goes_on_below_is_not_split():
    section = "Returns:\n    A dictionary with\n    Boat data"
    assert section in fixed("missing-return", tool("get_boat", f"Get a boat.\n\n{section}"))["description"]


def test_a_list_with_only_figures_beside_it_is_the_result():
    page = {"type": "object", "properties": {"values": many(record("id", "name")), "hits": WHOLE}}
    assert described("Lists kilns.", page, "list_kilns").endswith(
        "a list of kilns, each with its id and name, plus hits."
    )
    order = {"type": "object", "properties": {"id": WHOLE, "items": many(record("sku"))}}
    assert described("Gets one.", order, "get_order").endswith("the fields id and items (sku).")


def test_a_cut_list_of_fields_keeps_those_that_name_the_thing():
    schema = record("createdAt", "updatedBy", *"abcdefg", "key", "status")
    assert described("Gets one.", schema, "get_order").endswith("fields key, status, a, b, c, d, e, f and more.")
