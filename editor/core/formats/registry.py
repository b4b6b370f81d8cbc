"""Every export format: the `FORMATS` of each module in this package."""

from importlib import import_module
from pkgutil import iter_modules

from editor.core import formats
from editor.core.formats.export import Format

_MODULES = [f"{formats.__name__}.{found.name}" for found in iter_modules(formats.__path__)]
_FOUND = [each for name in _MODULES if name != __name__ for each in getattr(import_module(name), "FORMATS", ())]
FORMATS: dict[str, Format] = {each.id: each for each in sorted(_FOUND, key=lambda each: each.rank)}
