import json
import re

from tests.support.builders import tool

TOOLS = [tool("list_orders", "Lists orders."), tool("search_orders", "Finds orders.")]


def test_the_question_goes_out_and_its_answer_comes_back(run, saved):
    status, question, notices = run("advise", saved(TOOLS), "--prompt", "--tool", "list_orders")
    assert status == 0
    assert "1 question about 1 tool" in notices
    version = re.search(r'"list_orders", version (\w+)', question)[1]
    edit = {"tool": "list_orders", "pointer": "/description", "reason": "No return line."}
    answer = {
        "pairs": [{"tool": "list_orders", "sibling": "search_orders", "reason": "Both find orders."}],
        "edits": [edit | {"version": version, "add": "Returns ⟨fields⟩."}, edit | {"version": "old", "new": "Lists."}],
    }
    saved(f"Here it is:\n```json\n{json.dumps(answer)}\n```\n", "answer.md")
    status, out, notices = run("advise", "shop.json", "--answer", "answer.md", "--format", "json")
    printed = json.loads(out)
    assert (status, printed["pairs"], printed["dropped"]) == (0, answer["pairs"], {"stale": 1})
    assert (
        printed["edits"][0].items()
        >= (edit | {"old": "Lists orders.", "new": "Lists orders. Returns ⟨fields⟩."}).items()
    )
    assert "Dropped 1 suggestion written for text that has since changed." in notices
    assert (
        "  + Lists orders. Returns ⟨fields⟩.\n" in run("advise", "shop.json", "--answer", saved(out, "again.json"))[1]
    )


def test_mistakes_are_named(run, saved):
    status, _, notices = run("advise", saved(TOOLS), "--prompt", "--tool", "list_order")
    assert (status, "list_orders" in notices) == (2, True)
    status, _, notices = run("advise", "shop.json", "--answer", saved("No.", "answer.md"))
    assert (status, "answer.md: The answer has no JSON" in notices) == (2, True)
