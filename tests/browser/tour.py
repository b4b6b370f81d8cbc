"""A team server on which every field has been filled, and a walk through every screen of it."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.steps import field
from tests.support.builders import number, text, tool
from tests.support.mcp_servers.running import eventually
from tests.support.openapi import api
from tests.support.people import Person, hidden
from tests.support.provider import provider
from tests.support.server import Server

CATALOG = "/catalogs/1/"
ON_THE_CATALOG = """. ?sort=-hints hints/ hints/should-be-enum/fix/ rules/ overlap/ clients/ tokens/ import/ settings/
    history/ releases/ review/ requests/ trials/ trials/?expected=list_orders&chosen=search_orders trials/1/ ship/
    connect/ export/ export/?format=markdown export/?format=openai tools/1/ tools/4/ tools/4/?as=gemini-cli tools/5/
    tools/1/history/ tools/4/history/?from=0&to=1 tools/1/mentions/?old=list_orders
    releases/1/ releases/1/restore/ suggestions/ suggestions/?tool=1 hints/parameters/ ship/shared/"""
ELSEWHERE = "/ /search/?q=order /help/ /help/rules/missing-return/ /inbox/ /account/ /people/ /catalogs/99/"
FIRST_REVIEW = "/catalogs/4/review/"
WHEN_EMPTY = ". hints/ overlap/ clients/ releases/ review/ trials/ ship/ suggestions/"


def tools_saying(say):
    """`say` adds to each text that a user can write."""
    odd = {say("поле"): text(say("Поле."), enum=[say("да")], default=say("да"), title=say("Поле"), examples=[say("х")])}
    return [
        tool("search_orders", say("Ищет заказы покупателя."), {"sort": text(say("Порядок: 'new' или 'old'."))}),
        tool("list_orders", say("Выводит заказы покупателя."), {"limit": number(say("Сколько, от 1 до 50."))}),
        tool("cancel_order", say("Отменяет заказ. Сначала вызовите list_orders."), {"id": {}}),
        tool(
            say("отчёт за день"),
            say("Строит отчёт."),
            odd | {"ref": {"$ref": "#/$defs/a"}, "code": text(pattern=re.escape(say("х")), format=say("вид"))},
            title=say("Отчёт"),
            annotations={"title": say("Отчёт"), say("метка"): True},
            outputSchema={"type": "object", "properties": odd},
            icons=[{"src": say("значок")}],
            **{"toolbrief/errors": [say("Нет данных.")], say("ключ"): say("значение")},
        ),
        tool(say("drop_order"), say("Удаляет заказ.")),
    ]


@contextmanager
def furnished(folder, say=str):
    with (
        provider() as (environment, _),
        Server(folder, TOOLBRIEF_TEAM="1", TOOLBRIEF_MODELS="openai:m", **environment) as server,
    ):
        server.owner = Person(server).join(server.setup_link, "автор")
        _furnish(server, server.owner, say)
        yield server


def _furnish(server, owner, say):
    def post(person, path, **fields):
        answer = person.post(path if path.startswith("/") else CATALOG + path, **fields)
        assert answer.status_code < 400, answer.text.partition("<main")[2][:400] or answer.text
        return answer

    def on_review(person, name):
        return hidden(person.get(CATALOG + "review/").text, name)

    tools = tools_saying(say)
    about = {"toolbrief/server": {"name": say("магазин"), "instructions": say("Суммы в рублях.")}}
    post(owner, "/import/", name=say("Магазин"), text=json.dumps({"tools": tools[:3], "_meta": about}))
    post(owner, "settings/policy/", approvals=1, blocking="")
    reviewer = Person(server).join(owner.invitation("editor"), "рецензент")
    post(owner, "requests/import/", text=json.dumps([{"request": say("Ищет заказы"), "expect": "list_orders"}]))
    post(reviewer, "review/decide/", item=on_review(reviewer, "item"), since=0, decision="approve")
    post(owner, "review/release/", digest=on_review(owner, "digest"), note=say("Первый"))
    run = post(owner, "trials/start/", model="openai:m", repeats=1).headers["Location"]
    eventually(lambda: "Finished" in owner.get(run).text)

    incoming = json.dumps({"tools": tools})
    digest = hidden(post(owner, "import/", text=incoming).text, "digest")
    post(owner, "import/apply/", incoming=incoming, digest=digest, take=["3", "4"])
    post(owner, "tools/5/delete/")
    owner.edit(CATALOG + "tools/1/", description=say("Ищет заказы покупателя по словам."))
    old = say("Ищет заказы покупателя по словам.")
    suggested = {
        "edits": [
            {
                "tool": tools[0]["name"],
                "pointer": "/description",
                "old": old,
                "add": "Даёт ⟨поля⟩.",
                "reason": say("Короче"),
            }
        ],
        "pairs": [{"tool": tools[0]["name"], "sibling": tools[2]["name"], "reason": say("Похожи")}],
        "requests": [{"request": say("Привет"), "expect": None}],
    }
    post(owner, "suggestions/paste/", text=json.dumps(suggested))
    page = owner.get(CATALOG + "tools/1/").text
    key = re.search(r'data-dismiss="([^"]+)"', page)[1]
    post(owner, "tools/1/act/", base=hidden(page, "base"), action=f"dismiss:{key}", reason=say("Так задумано"))
    proposal = {"at": "/description", "quoted": "Ищет", "suggest": "on", "suggested": say("Находит заказы.")}
    post(reviewer, "review/1/threads/", body=say("@автор так яснее"), **proposal)
    post(owner, "clients/", client=["openai-strict", "cursor"])
    post(owner, "review/ask/", reviewer="рецензент")
    post(reviewer, "review/decide/", item=on_review(reviewer, "item")[0], since=1, decision="changes")
    post(owner, "/account/tokens/", name=say("Сборка"))
    server.invitation = owner.invitation("viewer")
    post(owner, "/import/", name=say("Пустой"), text='{"tools": []}')
    post(owner, post(owner, "/import/", name=say("Старый"), text="[]").headers["Location"] + "delete/")
    new = post(owner, "/import/", name=say("Новый"), text=json.dumps({"tools": tools[:3], "_meta": about}))
    first_tool = re.search(r'data-url="([^"]+)"', owner.get(new.headers["Location"]).text)[1]
    owner.edit(first_tool, description=say("Ищет заказы по словам."))
    unreviewed = post(owner, "/import/", name=say("Склад"), text=json.dumps([tool("stock.get", say("Даёт остаток."))]))
    server.unreviewed = unreviewed.headers["Location"]
    post(owner, server.unreviewed + "settings/policy/", approvals=0, blocking="")
    digest = hidden(owner.get(server.unreviewed + "review/").text, "digest")
    post(owner, server.unreviewed + "review/release/", digest=digest)


def screens(page, server, say=str):
    """Shows each screen in turn, and gives its name. Selectors here must hold in any language."""
    for url in ("/sign-in/", server.invitation):
        page.goto(url)
        yield url
    session = server.owner.http.cookies["toolbrief_session"]
    page.context.add_cookies([{"name": "toolbrief_session", "value": session, "url": server.url}])
    for place, paths in (("", ELSEWHERE), (CATALOG, ON_THE_CATALOG), ("/catalogs/2/", WHEN_EMPTY), (FIRST_REVIEW, ".")):
        for url in (place + path.strip(".") for path in paths.split()):
            assert page.goto(url).status == (404 if "99" in url else 200), url
            page.locator("details:not(.menu)").evaluate_all("all => all.forEach((each) => (each.open = true))")
            yield url
    page.goto(server.invitation)
    yield "invitation when signed in"
    assert page.goto(server.unreviewed + "releases/1/download/openai/").status == 422
    yield "refused download of a release that was not reviewed"
    yield from _states(page, say)


def _states(page, say):
    def after(name, clicked, shown):
        page.locator(clicked).first.click()
        expect(page.locator(shown).first).to_be_visible()
        return name

    page.goto(CATALOG + "import/")
    field(page, "text").fill('{"tools": [' + say("х"))
    yield after("refused import", ".paste .primary", "#paste-answer .notice")
    changed = [raw | {"description": say("Другой текст.")} for raw in tools_saying(say)]
    field(page, "text").fill(json.dumps(changed))
    yield after("import plan", ".paste .primary", ".versions")
    page.goto(CATALOG + "import/")
    operation = {"tags": [say("Заказы"), say("Склад")], "summary": say("Ищет заказы."), "deprecated": True}
    paths = {say("/заказы"): {"get": operation | {"operationId": "list_orders"}}, "/": {"put": {}, say("ход"): {}}}
    field(page, "text").fill(api(paths, info={"title": say("Магазин")}))
    yield after("operations to pick", ".paste .primary", ".operation")
    page.goto(CATALOG + "review/")
    yield after("new thread", "[data-comment]", ".new-thread")
    page.goto(CATALOG + "tools/1/")
    yield after("menu", ".tool-menu summary", "#tool-actions .danger")
    page.locator("#open-search").click()
    page.keyboard.type("order")
    expect(page.locator("#search-box .code").first).to_be_visible()
    yield "search box"
    page.keyboard.press("Escape")
    yield after("dismissal", "[data-dismiss]:visible", "#dismissal")
    page.keyboard.press("Escape")
    page.goto(CATALOG + "tools/2/")
    field(page, "name").fill("list_all_orders")
    expect(page.locator("#rename-offers a")).to_be_visible()
    yield "rename offer"
    page.goto(CATALOG + "export/")
    yield "export with a rename offer"
    page.goto(CATALOG + "tools/2/mentions/?old=list_orders")
    yield "mentions to update"
    page.goto(CATALOG + "tools/2/")
    field(page, "name").fill("list_orders")
    expect(page.locator("#rename-offers a")).to_have_count(0)
    page.locator("[data-sample-result]").click()
    page.locator("#sample").fill('{"id": ' + say("х"))
    expect(page.locator("#sample-outcome .error")).to_be_visible()
    yield "refused sample result"
    page.locator("#sample").fill(json.dumps([{"номер": 1, "статус": say("х")}]))
    expect(page.locator("#sample-line")).to_be_visible()
    yield "sample result"
    page.goto(CATALOG + "tools/1/")
    yield after("look-alikes", ".look-alikes > summary", "#look-alike-list .button")
    page.locator("[data-expand]").first.click()
    page.locator("details:has(#call) > summary").click()
    field(page, "call").fill(json.dumps({say("лишнее"): 1, "sort": [say("х")]}))
    yield after("tried call", "#call button", "#call-outcome .notice")
    yield after("whole tool as JSON", "#view-tool", "#f-tool")
    yield after("JSON view", "#view-json", "#f-schema")
    page.context.set_offline(True)
    field(page, "title").fill("Поиск")
    expect(page.locator("#save-problem")).to_be_visible()
    yield "offline"
