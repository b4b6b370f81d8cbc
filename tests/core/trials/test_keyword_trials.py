from editor.core.tool import Tool
from editor.core.trials.requests import Request
from editor.core.trials.results import compared, keyword_trial
from editor.core.trials.search import Search
from tests.support.builders import number, tool, toolset

SHOP = [tool("getParcel", "Находит посылку по номеру.", {"n": number()}), tool("cancel_order", "Cancel an order.")]


def test_a_trial_does_not_differ_from_itself():
    results = keyword_trial(toolset(*SHOP), [Request("Cancel", "cancel_order"), Request("Cancel", "getParcel")])
    assert compared(results, results) == ([], [], 2, 0)


def test_an_amended_search_ranks_as_a_fresh_one():
    tools, edited = toolset(*SHOP, tool()).tools, Tool(tool("cancel_order", "Get a parcel back."))
    amended, fresh = Search(tools).replacing(1, edited), Search((tools[0], edited, tools[2]))
    assert [amended.ranking(text) for text in ("get an order", "parcel")] == [
        fresh.ranking(text) for text in ("get an order", "parcel")
    ]
