"""Every export format: the `FORMATS` of each module in this package."""

from importlib import import_module
from pkgutil import iter_modules

from editor.core import formats
from editor.core.formats.export import Format


def _discover_formats() -> dict[str, Format]:
    found: list[Format] = []
    for module in iter_modules(formats.__path__):
        name = f"{formats.__name__}.{module.name}"
        if name != __name__:
            found += getattr(import_module(name), "FORMATS", ())
    return {each.id: each for each in sorted(found, key=lambda each: each.rank)}


FORMATS = _discover_formats()
