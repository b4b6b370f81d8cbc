"""Scores a model's answers to the question of `advise`, on real catalogs.

    python -m tests.corpus.suggestions ask FOLDER      # writes NAME.question.md for each catalog
    python -m tests.corpus.suggestions score FOLDER    # reads NAME.answer.md beside each

`--practice` takes twelve other catalogs, for trying a change to the question without spending the twenty.
"""

import argparse
import re
import runpy
import zlib
from collections import Counter
from functools import partial
from pathlib import Path

from editor.core.lint.engine import check_tool
from editor.core.parsing import read_bytes
from editor.core.suggestions.checks import suggestions_in
from editor.core.suggestions.questions import questions_about, wording_findings
from editor.core.suggestions.wording import hint_places, with_text
from editor.core.tokens import tool_tokens
from tests.corpus.shared import SHARED, WIDE_CATALOGS, load


def chosen_catalogs(is_practice):
    """Catalogs of 5 to 40 tools in a fixed, arbitrary order: four Russian ones and sixteen others."""
    russian, others = [], []
    for path in sorted(WIDE_CATALOGS, key=lambda path: zlib.crc32(path.stem.encode())):
        toolset = read_bytes(path.read_bytes(), path.stem).toolset
        if 5 <= len(toolset.tools) <= 40:
            is_russian = sum(tool.language == "ru" for tool in toolset.tools) * 2 > len(toolset.tools)
            (russian if is_russian else others).append((path.stem, toolset))
    return dict(russian[4:6] + others[16:26] if is_practice else russian[:4] + others[:16])


def ask(catalogs, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, toolset in catalogs.items():
        questions = questions_about(toolset.tools, toolset, partial(check_tool, toolset=toolset))
        (folder / f"{name}.question.md").write_text("\n".join(question.text for question in questions), "utf-8")


def warnings_of(toolset):
    """By tool, rule and pointer. Each parameter of a hint about several counts."""
    return Counter(
        (tool.name, *place)
        for tool in toolset.tools
        for place in hint_places(wording_findings(check_tool(tool, toolset))).elements()
    )


def edits_at(warning, edits):
    tool, _, at = warning
    return [edit for edit in edits if edit.tool == tool and edit.pointer in (at, f"{at}/description")]


def is_addressed(warning, edits):
    """An edit addresses every warning on its text, but a missing return line only if it speaks of what is returned."""
    if warning[1] != "missing-return":
        return bool(edits_at(warning, edits))
    for edit in edits_at(warning, edits):
        new_sentences = [sentence for sentence in edit.new.split(". ") if sentence.rstrip(".") not in edit.old]
        if any(re.search("return|возвращ", sentence, re.I) for sentence in new_sentences):
            return True
    return False


def score(catalogs, folder):
    pairs = runpy.run_path(str(SHARED / "corpus" / "score.py"))["Score"]()
    totals, dropped, addressed_by_rule, cleared_by_rule = Counter(), Counter(), Counter(), Counter()
    for name, toolset in catalogs.items():
        suggestions = suggestions_in((folder / f"{name}.answer.md").read_text("utf-8"), toolset)
        for tool, label in load(SHARED / "corpus-wide" / "labels" / f"{name}.json").items():
            named = {pair.sibling for pair in suggestions.pairs if pair.tool == tool}
            pairs.add(f"{name}:{tool}", set(label["confusable"]), set(label["related"]), named)
        tools = {tool.name: tool for tool in toolset.tools}
        for edit in suggestions.edits:
            tools[edit.tool] = with_text(tools[edit.tool], edit.pointer, edit.new)
        before, after = warnings_of(toolset), warnings_of(toolset.with_tools(tools.values()))
        for warning in before:
            if is_addressed(warning, suggestions.edits):
                addressed_by_rule[warning[1]] += 1
                cleared_by_rule[warning[1]] += warning not in after
        dropped += suggestions.dropped
        totals.update(
            tools=len(tools),
            edits=len(suggestions.edits),
            placeholders=sum("⟨" in edit.new for edit in suggestions.edits),
            warnings=len(before),
            on_an_edited_text=sum(bool(edits_at(warning, suggestions.edits)) for warning in before),
            cleared=len(before.keys() - after.keys()),
            new_warnings=len(after.keys() - before.keys()),
            tokens_before=sum(map(tool_tokens, toolset.tools)),
            tokens_after=sum(map(tool_tokens, tools.values())),
        )
    print(f"Pairs: {pairs}")
    print(f"Warnings cleared: {cleared_by_rule.total()} of the {addressed_by_rule.total()} addressed")
    for rule, count in addressed_by_rule.most_common():
        print(f"  {rule}: {cleared_by_rule[rule]} of {count}")
    print(f"Tokens: {totals['tokens_after'] / totals['tokens_before'] - 1:+.1%}")
    print(dict(totals), {reason.name: count for reason, count in dropped.items()})
    return pairs


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["ask", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--practice", action="store_true")
    options = parser.parse_args()
    action = ask if options.action == "ask" else score
    action(chosen_catalogs(options.practice), options.folder)
