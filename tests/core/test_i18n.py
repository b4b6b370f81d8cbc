import ast
import re
import shutil
import string
import subprocess
import sys

import pytest
from babel.messages import Catalog

from editor.core.i18n import Message
from tests.tools import messages

PERCENT_OR_TAG = re.compile(r"%\(\w+\)s|</?\w+")
each_language = pytest.mark.parametrize("path", messages.po_files(), ids=lambda path: path.parents[1].name)


def placeholders(text):
    """None for a text that `str.format` would refuse. JSON in a text that is never formatted counts as one too."""
    try:
        fields = {field for _, field, _, _ in string.Formatter().parse(text) if field is not None}
    except ValueError:
        return None
    return fields, sorted(PERCENT_OR_TAG.findall(text))


@each_language
def test_every_translation_has_the_placeholders_of_its_english(path):
    translated = [each for each in messages.read_catalog(path) if each.id and messages.is_translated(each)]
    assert translated
    for message in translated:
        assert not message.fuzzy, message.id
        if not message.pluralizable:
            assert placeholders(message.string) == placeholders(message.id), message.id


@each_language
def test_the_compiled_catalog_is_current(path):
    assert path.with_suffix(".mo").read_bytes() == messages.compiled(messages.read_catalog(path)), (
        "Run `make messages`."
    )


def test_each_text_is_given_the_values_that_it_names():
    checked = 0
    for path in (messages.ROOT / "editor").rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        constants = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}
        for call in ast.walk(tree):
            if not (isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "format"):
                continue
            marked = constants.get(ast.unparse(call.func.value), call.func.value)
            if not (isinstance(marked, ast.Call) and ast.unparse(marked.func) in messages.MARKERS):
                continue
            given = {keyword.arg for keyword in call.keywords}
            if isinstance(marked.args[0], ast.Constant) and None not in given:
                assert placeholders(marked.args[0].value)[0] <= given, f"{path}:{call.lineno}"
                checked += 1
    assert checked


def test_a_message_is_translated_when_shown_with_the_messages_inside_it():
    message = Message("Write {value}").format(value=Message("Remove it"))
    assert [message.text(language) for language in ("en", "ru", "other")] == [
        "Write Remove it",
        "Записать Удалить",
        "Write Remove it",
    ]


def test_a_message_without_a_translation_is_english():
    assert Message("Brand new {thing}.").format(thing="text").text("ru") == "Brand new text."


def test_an_empty_message_stays_empty():
    assert Message("").text("ru") == ""


def test_a_third_language_is_data_alone(tmp_path):
    for folder in ("editor", "templates", "static"):
        shutil.copytree(messages.ROOT / folder, tmp_path / folder)
    shutil.copy(messages.ROOT / "manage.py", tmp_path)
    german = Catalog(locale="de")
    german.add("Guide", "Anleitung")
    german.add("## Bad", "## Schlecht")
    compiled = tmp_path / "editor/locale/de/LC_MESSAGES/django.mo"
    compiled.parent.mkdir(parents=True)
    compiled.write_bytes(messages.compiled(german))
    visit = (
        "from django.test import Client\n"
        "for page in ('/help/', '/help/rules/missing-return/'):\n"
        "    print(Client().get(page, headers={'Accept-Language': 'de', 'Host': 'localhost'}).text)"
    )
    pages = subprocess.check_output([sys.executable, "manage.py", "shell", "-c", visit], cwd=tmp_path, text=True)
    assert pages.count('<html lang="de">') == 2
    assert "Anleitung" in pages and "<h2>Schlecht</h2>" in pages
    lint = [sys.executable, "manage.py", "lint", "--language", "de", "editor/sample.json"]
    assert "missing-return" in subprocess.run(lint, cwd=tmp_path, text=True, capture_output=True, check=False).stdout
