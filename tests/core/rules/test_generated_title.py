import pytest

from tests.support.builders import fixed, hints, text, tool

RULE = "generated-title"


def test_one_fix_drops_every_generated_title():
    def order(titled):
        def title(words):
            return {"title": words} if titled else {}

        line = {"type": "object", "properties": {"unitPrice": text(**title("Unitprice"))}, **title("Line")}
        raw = tool(properties={"order_id": text(**title("Order Id")), "line": {"$ref": "#/$defs/Line"}})
        raw["inputSchema"] |= {"$defs": {"Line": line}, **title("wrapperArguments")}
        return raw

    assert len(hints(RULE, order(titled=True))) == 1
    assert fixed(RULE, order(titled=True)) == order(titled=False)


@pytest.mark.parametrize(
    "properties",
    [
        {"title": text(title="Title")},
        {"price": text(title="Price ($)")},
        {"order_id": text(title="Номер заказа")},
        {"book": {"default": {"title": "Book"}, "const": {"title": "Book"}}},
        {"book": {"enum": [{"title": "Book"}], "examples": [{"properties": {"a": {"title": "A"}}}]}},
        {"size": {"oneOf": [{"const": "s", "title": "Size"}]}},
    ],
)
def test_other_titles_stay(properties):
    assert not hints(RULE, tool(properties=properties, title="Get order"))


@pytest.mark.parametrize(("title", "count"), [("GetOrderInput", 1), ("get_order", 1), ("Paid orders only", 0)])
def test_the_schemas_own_title(title, count):
    raw = tool()
    raw["inputSchema"]["title"] = title
    assert len(hints(RULE, raw)) == count
