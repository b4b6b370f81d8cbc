"""The word that every failure of a catalog starts with."""

from collections import Counter

from editor.core.tool import Toolset, remembered
from editor.core.wording import Wording

ERROR_WORD = Wording("Error", "Ошибка")


@remembered
def catalog_language(toolset: Toolset) -> str:
    languages = Counter(tool.language for tool in toolset.tools[:200] if tool.texts)
    return "ru" if languages["ru"] > languages["en"] else "en"
