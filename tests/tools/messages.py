"""Finds the text to translate. Run as a module, it brings every language's catalog up to date and compiles it.

`--add CODE` begins a new language. `--check` changes nothing, and fails if a catalog is stale or incomplete.
"""

import argparse
import ast
import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from editor.core.clients.table import all_clients
from editor.core.i18n import LOCALE_FOLDER
from editor.core.lint.registry import all_rules

ROOT = Path(__file__).resolve().parents[2]
TEMPLATE_KEYWORDS = {"gettext": None, "_": None, "pgettext": ((1, "c"), 2)}
MARKERS = ("gettext", "gettext_noop", "gettext_lazy", "Message")


def marked_messages():
    catalog = Catalog()
    for path in sorted((ROOT / "templates").rglob("*.html")):
        add_from_template(catalog, path.read_text("utf-8"))
    for path in sorted((ROOT / "editor").rglob("*.py")):
        add_from_python(catalog, path)
    for rule in all_rules().values():
        catalog.add(rule.explanation)
    for client in all_clients().values():
        # A source such as "botocore 1.45.8" has no words to translate.
        if not re.fullmatch(r"\S+( [\d.]+)?", client.source):
            catalog.add(client.source)
        if client.remark:
            catalog.add(client.remark)
    return catalog


def add_from_template(catalog, text):
    # Django's stand-in for a template is close enough to Python once its lines are not indented.
    code = "\n".join(line.strip() for line in templatize(text).splitlines())
    for _, message, _, context in extract("python", io.BytesIO(code.encode()), TEMPLATE_KEYWORDS):
        catalog.add(message, context=context)
    for noun in re.findall(r'counted:"([^"]+)"', text):
        catalog.add((noun, f"{noun}s"))


def add_from_python(catalog, path):
    is_a_command = "cli" in path.relative_to(ROOT).parts
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        if not isinstance(call, ast.Call):
            continue
        name = ast.unparse(call.func).rpartition(".")[2]
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        if name in MARKERS and texts[0]:
            catalog.add(texts[0])
        elif name == "pgettext" and texts[1]:
            catalog.add(texts[1], context=texts[0])
        elif name == "counted" and not is_a_command:
            catalog.add((texts[1], f"{texts[1]}s"))


def po_files():
    return sorted(LOCALE_FOLDER.glob("*/LC_MESSAGES/django.po"))


def read_catalog(path):
    with path.open("rb") as file:
        return read_po(file)


def write_catalog(path, catalog):
    with path.open("wb") as file:
        write_po(file, catalog, width=120, no_location=True, sort_output=True, ignore_obsolete=True)


def compiled(catalog):
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def is_translated(message):
    return all(message.string) if message.pluralizable else bool(message.string)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", metavar="CODE")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    if options.add:
        path = LOCALE_FOLDER / options.add / "LC_MESSAGES" / "django.po"
        path.parent.mkdir(parents=True)
        write_catalog(path, Catalog(locale=options.add, project="Toolbrief", fuzzy=False))
    marked = marked_messages()
    problems = []
    for path in po_files():
        catalog = read_catalog(path)
        catalog.update(marked, no_fuzzy_matching=True, update_creation_date=False)
        if not options.check:
            write_catalog(path, catalog)
            path.with_suffix(".mo").write_bytes(compiled(read_catalog(path)))
        problems += [f"{catalog.locale}: untranslated: {each.id!r}" for each in catalog if not is_translated(each)]
        if options.check:
            problems += [f"{catalog.locale}: unused, so run `make messages`: {key!r}" for key in catalog.obsolete]
    for problem in problems:
        print(problem)
    return 1 if problems and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
