"""Lets a list follow a line of text directly, as it may on GitHub. Python-Markdown wants a blank line between."""

import re

from markdown.preprocessors import Preprocessor

_ITEM = re.compile(r" {0,3}([-*+]|\d+\.) +\S")
# As in CommonMark, only the number 1 interrupts a paragraph: a wrapped sentence may well begin with "404."
_FIRST_ITEM = re.compile(r" {0,3}([-*+]|1\.) +\S")


class SeparateLists(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        separated = []
        is_in_list = is_in_text = False
        for line in lines:
            if not line.strip():
                is_in_list = is_in_text = False
            elif is_in_text and _FIRST_ITEM.match(line):
                separated.append("")
                is_in_list, is_in_text = True, False
            elif not (is_in_list or is_in_text):
                is_in_list = bool(_ITEM.match(line))
                is_in_text = not is_in_list
            separated.append(line)
        return separated
