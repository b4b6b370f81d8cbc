import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.browser.tour import CATALOG, ELSEWHERE, ON_THE_CATALOG, furnished, screens
from tests.views import test_access

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
NOT_SCREENS = """suggest-progress suggest-question suggestions-try catalog-row inbox-count
    hint-next config ship-brief download tool-list hint-count thread-start health tool-state tool-renames
    ship-count release-download thread-open outcome-open ship-patch ship-tools refresh-progress refresh-conflicts"""
# What a person reads or hears, apart from code and the fields' own values.
INTERFACE_TEXT = """() => {
  const page = document.body.cloneNode(true);
  const spoken = (each) => ["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name));
  const labels = [...page.querySelectorAll("*")].flatMap(spoken);
  const code = "code, pre, kbd, textarea, .code, .mirror, .diff, .output, .rule-link, [lang]";
  for (const each of page.querySelectorAll(code)) each.remove();
  for (const each of page.querySelectorAll("*")) each.append("\\n");
  return [document.title, ...labels, page.textContent].join("\\n");
}"""
ENGLISH_PHRASE = re.compile(r"(?<![\w/.`-])(?:[A-Z][a-z]+|[a-z]+ [a-z]+)(?![\w/-])")
NAMES = """Toolbrief English Anthropic Gemini Bedrock Claude Code Codex Cursor Chat Responses Completions Python
    Markdown Harmony Amazon Converse Enter Esc Ollama Authorization Bearer Schema Copilot"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with furnished(tmp_path_factory.mktemp("tour")) as server:
        yield server


def test_the_tour_leaves_out_no_page():
    urls = [CATALOG + path.strip(".") for path in ON_THE_CATALOG.split()] + ELSEWHERE.split()
    toured = {resolve(urlsplit(url).path).url_name for url in urls} | {"sign-in", "join", *NOT_SCREENS.split()}
    routes = test_access.listed(test_access.ON_A_CATALOG | test_access.ELSEWHERE)
    assert toured == {name for name, method, _ in routes if method == "GET" and not name.startswith("api-")}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_page, server, scheme):
    page, axe = new_page(color_scheme=scheme), Axe()
    found = [
        f"{screen}: {violation['id']} at {violation['nodes'][0]['target']}"
        for screen in screens(page, server)
        for violation in axe.run(page, options=WCAG).response["violations"]
    ]
    assert found == []
    page.locator("#crumb").evaluate("(name) => (name.style.color = 'var(--line)')")
    assert [each["id"] for each in axe.run(page, options=WCAG).response["violations"]] == ["color-contrast"]


def test_a_russian_phone_gets_no_english_and_no_sideways_scrolling(new_page, server):
    page, english, too_wide = new_page(locale="ru-RU", viewport={"width": 390, "height": 844}), {}, []
    for screen in screens(page, server):
        english |= dict.fromkeys(
            ENGLISH_PHRASE.findall(page.evaluate(INTERFACE_TEXT).replace("function calling", "")), screen
        )
        if page.locator("html, .sheet").evaluate_all("all => all.some((each) => each.scrollWidth > 390)"):
            too_wide.append(screen)
    assert {phrase: screen for phrase, screen in english.items() if phrase not in NAMES.split()} == {}
    assert too_wide == []
