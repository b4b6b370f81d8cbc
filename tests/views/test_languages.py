import ast
import re

import pytest
from django.utils import translation

from editor.core.i18n import counted
from editor.core.lint.registry import all_rules
from editor.core.preview.views import all_views
from tests.tools.messages import ROOT

RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}
CYRILLIC = re.compile("[а-яё]", re.I)
SENTENCE = re.compile(r"\b[A-Z][a-z]*(?: [a-z’']+){2,}|^[A-Z][a-z]+[.…]$")
# Their text is read in a terminal or by a program, or is stored.
ENGLISH_ONLY = (
    "cli/",
    "migrations/",
    "views/api.py",
    "core/lint/config.py",
    "services/storage/backups.py",
    "services/storage/upgrades.py",
    "core/tokens.py",
    "environment.py",
)


@pytest.mark.parametrize("path", sorted((ROOT / "templates").rglob("*.html")), ids=lambda path: path.stem)
def test_a_template_has_no_unmarked_words(path):
    marked = r"\{% blocktranslate.*?endblocktranslate %\}|\{[{%#].*?[}%#]\}|<(code|kbd)\b.*?</\1>|&\w+;"
    rest = re.sub(marked, " ", path.read_text("utf-8"), flags=re.S)
    shown = [re.sub(r"<[^>]*>", " ", rest), *re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', rest)]
    assert set(re.findall(r"[A-Za-z.]*[a-z]", " ".join(shown))) <= {
        "Toolbrief",
        "mcp.internal",
        "toolbrief.toml",
        "editing",
        "old.json",
        "new.json",
    }


def test_scripts_hold_no_sentences():
    for path in (ROOT / "static" / "js").glob("*.js"):
        code = re.sub(r"//.*|/\*\*.*\*/", "", path.read_text("utf-8"))
        assert [text for text in re.findall(r'"([^"\n]*)"', code) if SENTENCE.search(text)] == [], path


def test_no_refusal_or_notice_is_left_unmarked():
    unmarked = []
    for path in (ROOT / "editor").rglob("*.py"):
        for call in (
            () if any(each in path.as_posix() for each in ENGLISH_ONLY) else ast.walk(ast.parse(path.read_bytes()))
        ):
            if isinstance(call, ast.Call) and re.search(
                r"InputError|StaleError|Denied|error_response|messages\.", ast.unparse(call.func)
            ):
                literals = [each for each in call.args if isinstance(each, ast.Constant | ast.JoinedStr)]
                unmarked += [f"{path.name}:{each.lineno}" for each in literals if SENTENCE.search(ast.unparse(each))]
    assert unmarked == []


def test_help_and_clients_speak_russian(client, db):
    page = client.get("/help/rules/missing-return/", headers=RUSSIAN).text
    assert "<h2>Плохо</h2>" in page and "<h2>Хорошо</h2>" in page
    assert CYRILLIC.search(page.partition("<h1")[2].partition("<p>")[2].partition("</p>")[0])
    with translation.override("ru"):
        assert "сообщения пользователей" in all_views()["cursor"].label
    guides = [
        client.get("/help/", headers=each).text.partition("<h1")[2].partition("<nav")[0] for each in ({}, RUSSIAN)
    ]
    english, russian = (set(re.findall(r"/help/rules/([\w-]+)", guide)) for guide in guides)
    assert {"missing-return"} < english == russian <= set(all_rules())


def test_pages_follow_the_browser_until_the_switch_is_used(client, catalog):
    assert '<html lang="ru">' in client.get("/", headers=RUSSIAN).text
    assert '<html lang="en">' in client.get("/", headers={"Accept-Language": "de"}).text
    assert client.post("/language/", {"language": "en", "next": "/help/"})["Location"] == "/help/"
    assert '<html lang="en">' in client.get("/", headers=RUSSIAN).text


def test_the_api_stays_english(client, catalog):
    answer = client.post(f"/api/v1/catalogs/{catalog.pk}/draft", " ", "text/plain", headers=RUSSIAN)
    assert answer.json() == {"error": "There is nothing to read: the input is empty."}


@pytest.mark.parametrize(
    ("interface", "description", "hint", "inserted"),
    [("ru", "Search orders.", "Вставить строку", "Returns"), ("en", "Ищет заказы.", "Insert a line", "Возвращает")],
)
def test_inserted_text_follows_the_description(client, entry, open_editor, interface, description, hint, inserted):
    client.cookies["toolbrief_language"] = interface
    send = open_editor(entry)
    hints = send("check", description=description).text
    key = re.search(r'data-rule="missing-return" data-key="(\w+)"', hints)[1]
    assert hint in hints
    assert (
        f"{description} {inserted} ⟨"
        in send("act", description=description, action=f"fix:{key}.0").json()["texts"]["description"]
    )


@pytest.mark.parametrize(("count", "text"), [(21, "21 токен"), (-4, "-4 токена"), (12000, "12\xa0000 токенов")])
def test_numbers_agree_with_their_nouns(count, text):
    with translation.override("ru"):
        assert counted(count, "token") == text
