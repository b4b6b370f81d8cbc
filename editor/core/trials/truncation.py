"""Notices a provider that cuts the prompt to fit the model's context and answers all the same, as Ollama can."""

from collections.abc import Iterable

from editor.core.i18n import gettext, number
from editor.core.preview.harmony import namespace_text
from editor.core.tokens import count_tokens, tool_tokens
from editor.core.toolset import Toolset
from editor.core.trials.results import Result


def least_tokens(toolset: Toolset) -> int:
    """The tools' size in the shortest form known. Some providers rewrite JSON as TypeScript, which can halve it."""
    as_json = sum(tool_tokens(tool) for tool in toolset.tools)
    return min(as_json, count_tokens(namespace_text(toolset.tools)))


def truncation_warning(results: Iterable[Result]) -> str:
    """Empty unless the provider reported far fewer tokens than it was sent."""
    truncated = [answer for result in results for answer in result.truncated]
    if not truncated:
        return ""
    worst = min(truncated, key=lambda answer: answer.reported_tokens)
    return gettext(
        "The model may not have seen every tool. The provider reported reading {reported} tokens, but the tools and "
        "the request take at least about {least}. Give the model a larger context (in Ollama, set "
        "OLLAMA_CONTEXT_LENGTH), check that its chat template shows tools, and run the trial again."
    ).format(reported=number(worst.reported_tokens), least=number(worst.least_tokens))
