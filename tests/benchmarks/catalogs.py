"""Large catalogs made from real tools."""

import copy
import re
from itertools import count, islice

from tests.corpus.shared import CATALOGS, load

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def real_tools(size, corpus=CATALOGS):
    """The corpus, repeated as far as needed. Each repeat has its own names and texts, so that no cache flatters it."""
    tools = [tool for path in corpus for tool in load(path)["tools"]]
    if not tools:
        raise SystemExit("The benchmarks need the catalogs in ../shared/corpus.")
    return list(islice((_marked(tool, repeat) for repeat in count() for tool in tools), size))


def _marked(tool, repeat):
    if not repeat:
        return tool
    mark = _SYLLABLES[repeat] + "x"
    tool = copy.deepcopy(tool)
    tool["name"] += f"_{mark}"
    _mark_texts(tool, mark)
    return tool


def _mark_texts(node, mark):
    if isinstance(node, dict):
        if isinstance(node.get("description"), str):
            node["description"] = re.sub(r"(?<=\w) ", f" {mark} ", node["description"], count=1)
        node = list(node.values())
    for member in node if isinstance(node, list) else ():
        _mark_texts(member, mark)
