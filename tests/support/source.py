"""Carries edits into code that is held in memory."""

import copy
from textwrap import dedent

from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.source.patch import by_file, replaced
from editor.core.source.plan import plan_edits
from editor.core.source.reader import SourceFile
from tests.support.builders import toolset


def with_edits(tools, edits):
    """`edits` maps "tool_name/pointer" to the new value; MISSING removes the field."""
    tools = copy.deepcopy(tools)
    for target, value in edits.items():
        name, _, at = target.partition("/")
        parent, key = pointer.parent_and_key(f"/{at}")
        holder = pointer.resolve(next(tool for tool in tools if tool["name"] == name), parent)
        if value is MISSING:
            del holder[key]
        else:
            holder[key] = value
    return tools


def carried(files, tools, edits):
    """The files' new texts by path, and the reasons for what is left by "tool_name/pointer". Texts are dedented."""
    texts = {path: dedent(text).lstrip("\n") for path, text in files.items()}
    old, new = toolset(*tools), toolset(*with_edits(tools, edits))
    plan = plan_edits(old, new, [SourceFile(*item) for item in texts.items()])
    texts |= {path: replaced(texts[path], inside) for path, inside in by_file(plan.replacements).items()}
    again = plan_edits(old, new, [SourceFile(*item) for item in texts.items()])
    for path, inside in by_file(again.replacements).items():
        assert replaced(texts[path], inside) == texts[path], "a second run changes the file"
    return texts, {left.tool + left.pointer: str(left.reason) for left in plan.left}
