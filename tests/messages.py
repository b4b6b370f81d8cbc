"""Finds the text to translate. Run as a module, it brings the Russian catalog up to date and compiles it."""

import ast
import io
import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "editor/locale/ru/LC_MESSAGES/django.po"
COMPILED = SOURCE.with_suffix(".mo")
KEYWORDS = {"gettext": None, "_": None, "pgettext": ((1, "c"), 2)}


def marked_messages():
    catalog = Catalog(locale="ru")
    for path in sorted((ROOT / "templates").rglob("*.html")):
        text = path.read_text("utf-8")
        # Django's stand-in for a template is close enough to Python once its lines are not indented.
        code = "\n".join(line.strip() for line in templatize(text).splitlines())
        for _, message, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
            catalog.add(message, context=context)
        for noun in re.findall(r'counted:"([^"]+)"', text):
            catalog.add((noun, f"{noun}s"))
    for path in sorted((ROOT / "editor").rglob("*.py")):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            name = ast.unparse(call.func).rpartition(".")[2]
            texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            if name in ("tr", "tr_later") and texts[0]:
                catalog.add(texts[0])
            elif name == "pgettext":
                catalog.add(texts[1], context=texts[0])
            elif name == "counted" and "cli" not in path.relative_to(ROOT).parts:
                catalog.add((texts[1], f"{texts[1]}s"))
    return catalog


def translations():
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(catalog):
    write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()


if __name__ == "__main__":
    russian = translations()
    russian.update(marked_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with SOURCE.open("wb") as po:
        write_po(po, russian, width=120, no_location=True, sort_output=True, ignore_obsolete=True)
    COMPILED.write_bytes(compiled(translations()))
    for missing in (message for message in russian if message.id and not all(message.string or [""])):
        print(f"Untranslated: {missing.id!r}")
