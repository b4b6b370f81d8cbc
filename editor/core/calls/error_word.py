"""The word that every call error starts with, and the language that a catalog's call errors are written in."""

from collections import Counter

from editor.core.caching import memoized
from editor.core.i18n import Message
from editor.core.toolset import Toolset

ERROR_WORD = Message("Error")
_TOOLS_SAMPLED = 200


@memoized
def catalog_language(toolset: Toolset) -> str:
    languages = Counter(tool.language for tool in toolset.tools[:_TOOLS_SAMPLED] if tool.texts)
    return "ru" if languages["ru"] > languages["en"] else "en"
