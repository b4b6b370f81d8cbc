import pytest

from tests.support.builders import fixed, hints, number, text, tool


def one(schema, **rest):
    return tool(properties={"n": schema}, **rest)


def array(description, item="string"):
    return {"type": "array", "items": {"type": item}, "description": description}


@pytest.mark.parametrize(
    "schema",
    [
        array("Keywords; at least 3 words are recommended."),
        array("Keywords, ideally 3-5."),
        array("Ключевые слова, не менее 3 желательно."),
        array("Weights in 0-1.", "number"),
        array("Rows:\n- score: from 1 to 5", "object"),
        number("Rows. Larger values (200-900) are slower."),
        number("Rows, 10-20 works best."),
        number("Weight, with up to 3 decimal places.", type="number"),
        number("Вес, не более 3 знаков после запятой.", type="number"),
        number("The PIN, 4 to 6 digits."),
        number("Rows, at most 20 when photos are included."),
        number("Rows, up to 50.", default=100),
        number("Rows, at most 50.", examples=[80]),
    ],
)
def test_what_is_no_bound(schema):
    assert not hints("bounds-not-in-schema", one(schema))


def test_a_count_of_digits_is_bounded_in_digits():
    assert len(hints("bounds-not-in-schema", one(number("How many digits to show, at most 8 digits.")))) == 1
    assert len(hints("bounds-not-in-schema", one(number("The summary's length, 100-500 characters.")))) == 1


def test_both_is_no_value_of_an_array():
    sides = {"type": "string", "enum": ["FRONT", "BACK"]}
    about = "Sides to print: FRONT, BACK, or both"
    assert not hints("text-contradicts-schema", one({"type": "array", "items": sides, "description": about}))
    assert len(hints("text-contradicts-schema", one(sides | {"description": about}))) == 1


def test_a_bound_stands_beside_a_recommendation():
    after = fixed("bounds-not-in-schema", one(number("Rows (max 90, recommended 20).")))
    assert after["inputSchema"]["properties"]["n"]["maximum"] == 90


@pytest.mark.parametrize(
    ("schema", "fires"),
    [
        ({"type": "object", "description": "The guest:\n- name\n- phone (optional)"}, False),
        ({"type": "object", "description": "Гость с полями имя и телефон (необязательно)"}, False),
        (array("Guests, each with a name and seats (default: 1)", "object"), False),
        ({"type": "object", "description": "Optional guest, with a name."}, True),
        (number("Rows. Six rows are shown by default.", default=4), True),
        (number("Defaults to 5 for films, 9 otherwise.", default=9), False),
        (text("Seats to book (integer)."), True),
        (text("Булево значение: нужен ли чек."), True),
        (text("The amount (integer), sent as a string."), False),
        (number("The path to the log."), True),
        (number("Path of the greatest length."), False),
    ],
)
def test_contradictions_of_a_required_parameter(schema, fires):
    assert len(hints("text-contradicts-schema", one(schema, required=["n"]))) == fires


def test_a_value_cut_short_is_corrected_in_the_text():
    raw = one(text("'bus', 'tram' or 'night'.", enum=["bus", "tram", "night_bus"]))
    after = fixed("text-contradicts-schema", raw)["inputSchema"]["properties"]["n"]
    assert after["description"] == "'bus', 'tram' or 'night_bus'."


@pytest.mark.parametrize(
    ("about", "schema", "wanted"),
    [
        ("List pies.", number("Pies a page", default=0), "Pies a page. Defaults to 0."),
        ("List pies.", {"type": "array", "default": ["hot"]}, 'Defaults to ["hot"].'),
        ("Выводит пироги.", {"type": "boolean", "default": True}, "По умолчанию — true."),
        ("Выводит пироги.", text("URL", default="/pies"), 'URL. По умолчанию — "/pies".'),
    ],
)
def test_a_known_default_is_written_as_a_sentence(about, schema, wanted):
    after = fixed("default-not-stated", one(schema, description=about))
    assert after["inputSchema"]["properties"]["n"]["description"] == wanted
    assert not hints("default-not-stated", after)


@pytest.mark.parametrize("schema", [number(default=3), text(default="Hi. Come in"), text(default='Say "no". Then go')])
def test_a_default_alone_does_not_describe_a_parameter(schema):
    assert hints("parameter-undescribed", fixed("default-not-stated", one(schema)))


@pytest.mark.parametrize(
    ("entry", "added"), [("Pies a page", ". Defaults to 3."), ("Pies:\n    - 3: few", "\n    Defaults to 3.")]
)
def test_a_default_joins_the_docstrings_entry(entry, added):
    docstring = "List pies.\n\nArgs:\n  n: {}\n\nReturns:\n  Names."
    after = fixed("default-not-stated", one(number(default=3), description=docstring.format(entry)))
    assert after["description"] == docstring.format(entry + added)
    assert not hints("default-not-stated", after)


def test_a_default_stays_out_of_a_shared_definition():
    raw = one({"$ref": "#/$defs/Count", "default": 3})
    raw["inputSchema"]["$defs"] = {"Count": number("How many.")}
    after = fixed("default-not-stated", raw)["inputSchema"]
    assert after["$defs"] == raw["inputSchema"]["$defs"]
    assert after["properties"]["n"]["description"] == "How many. Defaults to 3."


def test_an_empty_default_is_dropped_before_a_parameter_is_freed():
    after = fixed("required-has-default", one(text(default=""), required=["n"]))["inputSchema"]
    assert (after["required"], after["properties"]["n"]) == (["n"], text())


def test_coordinates_count_as_one_required_value():
    names = ["page", "colour", "x1", "y1", "x2", "y2"]
    assert not hints("too-many-required", tool(properties=dict.fromkeys(names, number()), required=names))


def test_credentials_count_as_one_required_value():
    names = ["shop", "pie", "count", "day", "api_key", "secret"]
    assert not hints("too-many-required", tool(properties=dict.fromkeys(names, text()), required=names))


@pytest.mark.parametrize(("optional", "fires"), [("ghijk", True), ("ghijkl", False)])
def test_a_tool_that_is_half_optional_requires_enough(optional, fires):
    raw = tool(properties=dict.fromkeys("abcdef" + optional, text()), required=list("abcdef"))
    assert len(hints("too-many-required", raw)) == fires


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "boolean", "default": False, "description": "Warm the pie."},
        text("The full path of the menu, never '~'.", default="~"),
        number("Сколько пирогов; не передавайте 0.", default=0),
    ],
)
def test_a_default_that_is_evident_or_ruled_out_is_not_advertised(schema):
    assert not hints("default-not-stated", one(schema))


def test_a_default_becomes_the_only_text_on_request_alone():
    assert not hints("default-not-stated", one(number(default=3)))[0].fixes[0].safe


def test_a_default_that_the_text_promises_is_not_dropped():
    [hint] = hints("required-has-default", one(number("Pies, 3 by default.", default=3), required=["n"]))
    assert len(hint.fixes) == 1


@pytest.mark.parametrize("about", ["With FULL_WIDTH, sideMargin has no effect.", "Do: show/hide BAR, FULL_WIDTH, FIT"])
def test_a_neighbouring_word_is_no_value(about):
    properties = {"n": text(about, enum=["FULL_WIDTH", "FIT", "show", "hide"]), "sideMargin": number()}
    assert not hints("text-contradicts-schema", tool(properties=properties))


def test_a_date_that_may_be_todays_is_not_written_as_the_default():
    assert not hints("default-not-stated", one(text("The last day.", default="2026-03-01T10:00:00Z")))
    assert hints("default-not-stated", one(text("The first day.", default="1970-01-01")))
