import pytest

from tests.support.builders import fixed, hints, number, text, tool


def one(name, schema, **rest):
    return tool(properties={name: schema}, **rest)


@pytest.mark.parametrize(
    ("name", "description", "values"),
    [
        ("unit", "One of 'km' or 'mi'.", ["km", "mi"]),
        ("style", "Use total_time to rank by sum, mean_time for each call", ["total_time", "mean_time"]),
        ("strategy", "bfs for breadth-first, dfs for depth-first", ["bfs", "dfs"]),
        ("side", "calls or puts; both when omitted", ["calls", "puts"]),
        ("group_by", "Group by region, by product or by project", ["region", "product", "project"]),
        (
            "disposition",
            "<ul><li><code>tab</code> - beside</li><li><code>window</code> - apart</li></ul>",
            ["tab", "window"],
        ),
        ("market", "Market — crypto: KRAKEN, MEXC; stocks: NYSE, LSE", ["KRAKEN", "MEXC", "NYSE", "LSE"]),
        ("audience", "lawyer — для юриста (нормы, практика, термины); general — просто.", ["lawyer", "general"]),
        ("reason", "LOST, если карта утеряна, STOLEN — если украдена", ["LOST", "STOLEN"]),
        ("base", "Currency code (USD, EUR, GBP)", None),
        ("inn", "ИНН, 10 или 12 цифр", None),
        ("pair", "Валютная пара вида USD/RUB", None),
        ("reviewers", "Usernames or ORG/team-slug reviewers to ask", None),
        ("question", "Вопрос со всеми фактами: даты, суммы, стороны.", None),
        ("colour", "Such as red, green or blue.", None),
    ],
)
def test_the_values_offered_for_an_enum(name, description, values):
    offered = [hint.details.get("values") for hint in hints("should-be-enum", one(name, text(description)))]
    assert offered == ([values] if values else [])


def test_values_listed_in_the_tools_description_are_found():
    raw = one("action", text("What to do."), description="Act on mail.\n\nActions:\n1. archive - keep\n2. trash - bin")
    assert fixed("should-be-enum", raw)["inputSchema"]["properties"]["action"]["enum"] == ["archive", "trash"]


@pytest.mark.parametrize(
    ("schema", "bounds"),
    [
        (number("Between 1 and 1,000."), {"minimum": 1, "maximum": 1000}),
        (number("Сколько строк (макс. 100)"), {"maximum": 100}),
        (number("1-50, or 0 for all."), {"maximum": 50}),
        (text("At most 80 characters."), {"maxLength": 80}),
        ({"type": "array", "description": "Up to 10 tags."}, {"maxItems": 10}),
        (number("Children (2-11 years)."), {}),
        (number("In milliseconds, at most 5 minutes."), {}),
        (number("Typically 5-10."), {}),
        (text("A day from 1 to 31."), {}),
    ],
)
def test_the_bounds_that_prose_gives(schema, bounds):
    edits = [edit for hint in hints("bounds-not-in-schema", one("n", schema)) for edit in hint.fixes[0].edits]
    assert {edit.pointer.rpartition("/")[2]: edit.value for edit in edits} == bounds


@pytest.mark.parametrize(
    ("schema", "fires"),
    [
        (number("Defaults to 5.", default=10), True),
        (text("Default: 'asc'.", default="desc"), True),
        (text("'a', 'b' or 'c'.", enum=["a", "b"]), True),
        (text("Required. The shop."), True),
        (text("Defaults to English.", default="en"), False),
        (text("Required if no id is given."), False),
        (number("At most 100.", maximum=9007199254740991), False),
        (number("In ms. Defaults to 5 seconds.", default=5000), False),
    ],
)
def test_text_against_schema(schema, fires):
    assert len(hints("text-contradicts-schema", one("n", schema))) == fires


def test_either_side_of_a_contradiction_can_be_corrected():
    raw = one("n", number("At most 200.", maximum=50))
    sides = [
        fixed("text-contradicts-schema", raw, choice=choice)["inputSchema"]["properties"]["n"] for choice in (0, 1)
    ]
    assert sides == [number("At most 50.", maximum=50), number("At most 200.", maximum=200)]


@pytest.mark.parametrize(
    ("name", "schema", "fires"),
    [
        ("price_min", number("The lowest price."), True),
        ("max_size", number("The largest file to send."), True),
        ("path", text("The file to read."), True),
        ("timeout_ms", number("How long to wait."), False),
        ("page_size", number("Size of a page."), False),
        ("width", number("Width of the chart."), False),
        ("start_date", text("First day.", format="date"), False),
        ("wait_until", text("Navigation wait condition."), False),
    ],
)
def test_units_and_formats(name, schema, fires):
    assert len(hints("missing-unit-or-format", one(name, schema))) == fires


def test_undescribed_parameters_share_one_hint_that_marks_each_row():
    raw = tool(description="Get.\n\nArgs:\n  c: Told here", properties={"a": text(), "b": text(), "c": text()})
    (hint,) = hints("parameter-undescribed", raw)
    assert hint.rows == ("/inputSchema/properties/a", "/inputSchema/properties/b")


def test_what_a_bullets_explanation_quotes_is_no_value():
    listing = "What to do:\n- 'add' - add it.\n- 'move' - move it. Give 'after' or 'before' to say where."
    assert fixed("should-be-enum", tool(properties={"method": text(listing)}))["inputSchema"]["properties"]["method"][
        "enum"
    ] == ["add", "move"]


def test_a_bare_parameter_is_offered_the_text_that_other_tools_agree_on():
    bare = tool(properties={"shop_id": text(), "id": text(), "page_size": number(maximum=9), "due_day": text()})
    said = {"shop_id": text("The shop."), "id": text("The refund."), "page_size": number("Up to 50.", maximum=50)}
    others = tool("get_a", properties=said | {"due_day": text("A.")}), tool("get_b", properties={"due_day": text("B.")})
    after = fixed("parameter-undescribed", bare, *others)["inputSchema"]["properties"]
    assert after == bare["inputSchema"]["properties"] | {"shop_id": text("The shop.")}
