"""The word that every failure of a catalog starts with."""

from collections import Counter

from editor.core.caching import memoized
from editor.core.i18n import Message
from editor.core.toolset import Toolset

ERROR_WORD = Message("Error")


@memoized
def catalog_language(toolset: Toolset) -> str:
    languages = Counter(tool.language for tool in toolset.tools[:200] if tool.texts)
    return "ru" if languages["ru"] > languages["en"] else "en"
