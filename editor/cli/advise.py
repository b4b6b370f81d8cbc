"""`toolbrief advise`."""

import argparse
from collections.abc import Iterator

from editor.cli.files import add_file_argument, file_text, read_catalog
from editor.cli.terminal import notice, print_lines, print_result
from editor.core.errors import InputError, located
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.engine import check_tool
from editor.core.suggestions.answers import read_answer
from editor.core.suggestions.asking import Reply, ask_questions
from editor.core.suggestions.checks import Suggestions, suggestions_in
from editor.core.suggestions.questions import Question, questions_about
from editor.core.text.spelling import did_you_mean
from editor.core.toolset import Toolset
from editor.core.trials.providers import Model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--tool", metavar="NAME", action="append", help="ask about this tool alone; may be repeated")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--model", metavar="NAME", help="ask openai:NAME or anthropic:NAME")
    way.add_argument("--prompt", action="store_true", help="print the question, for any chat or coding agent")
    way.add_argument("--answer", metavar="FILE", help="read the answer to that question; - is standard input")
    parser.add_argument("--part", metavar="N", type=int, help="of a large catalog's questions, take the Nth alone")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(options: argparse.Namespace) -> int:
    if options.file == options.answer == "-":
        raise InputError("Only one of FILE and the answer can be standard input.")
    toolset = read_catalog(options.file).toolset
    for name in options.tool or []:
        if name not in toolset.names:
            raise InputError(f"{options.file}: There is no tool `{name}`.{did_you_mean(name, toolset.names)}")
    if options.prompt:
        _print_questions(_questions(toolset, options), options.format)
        return 0
    failures: list[int] = []
    if options.answer:
        answer = file_text(options.answer)
    else:
        answer, failures = _ask(options.model, _questions(toolset, options))
    with located(options.answer or options.model):
        suggestions = suggestions_in(answer, toolset, options.tool)
    for reason, count in suggestions.dropped.items():
        notice(f"Dropped {counted(count, 'suggestion')} {reason.value}.")
    if options.format == "json":
        print_result(inline(_as_json(suggestions)) + "\n")
    else:
        print_lines(_text_lines(suggestions))
    if failures:
        parts = ", ".join(f"--part {number}" for number in failures)
        raise InputError(f"The suggestions lack the answers to {counted(len(failures), 'question')}. Retry: {parts}.")
    return 0


def _questions(toolset: Toolset, options: argparse.Namespace) -> list[Question]:
    tools = [tool for tool in toolset.tools if not options.tool or tool.name in options.tool]
    questions = questions_about(tools, toolset, lambda tool: check_tool(tool, toolset))
    if not questions:
        raise InputError(f"{options.file}: There is no tool with a name of its own to ask about.")
    if options.part is None:
        return questions
    if not 1 <= options.part <= len(questions):
        raise InputError(f"--part must be from 1 to {len(questions)}.")
    return [questions[options.part - 1]]


def _size(questions: list[Question]) -> str:
    tools = counted(sum(len(question.tools) for question in questions), "tool")
    tokens = sum(question.tokens for question in questions)
    return f"{counted(len(questions), 'question')} about {tools}, with credentials masked: about {tokens:,} tokens"


def _print_questions(questions: list[Question], output_format: str) -> None:
    notice(f"{_size(questions)}. Nothing was sent.")
    if len(questions) > 1:
        notice("--part N prints one question. --answer reads any number of answers from one file.")
    if output_format == "json":
        print_result(inline({"questions": [question._asdict() for question in questions]}) + "\n")
    elif len(questions) == 1:
        print_result(questions[0].text)
    else:
        parts = [f"# Question {n} of {len(questions)}\n\n{each.text}" for n, each in enumerate(questions, 1)]
        print_result("\n".join(parts))


def _ask(model_name: str, questions: list[Question]) -> tuple[str, list[int]]:
    """Returns the usable answers as one text, and the numbers of the questions that got none."""
    model = Model.named(model_name)
    replies = ask_questions(model, questions)
    notice(f"Sending to {model} at {model.destination}: {_size(questions)}.")
    texts, errors = {}, {}
    for done, (index, reply) in enumerate(replies, 1):
        number = index + 1
        if error := _reply_error(reply):
            errors[number] = error
        else:
            texts[number] = reply.text
        if len(questions) > 1:
            outcome = f"failed. {error}" if error else "is answered."
            notice(f"[{done}/{len(questions)}] Question {number} {outcome}")
    if not texts:
        raise InputError(f"{model}: {errors[1]}")
    return "\n\n".join(texts[number] for number in sorted(texts)), sorted(errors)


def _reply_error(reply: Reply) -> str:
    """Each reply is read alone first, so that an unreadable one does not spoil the others."""
    if reply.error:
        return reply.error
    try:
        read_answer(reply.text)
    except InputError as error:
        return str(error)
    return ""


def _as_json(suggestions: Suggestions) -> JsonObject:
    return {
        "pairs": [pair._asdict() for pair in suggestions.pairs],
        "edits": [edit._asdict() for edit in suggestions.edits],
        "requests": [{"request": request.text, "expect": request.expect} for request in suggestions.requests],
        "dropped": {reason.name.lower(): count for reason, count in suggestions.dropped.items()},
    }


def _text_lines(suggestions: Suggestions) -> Iterator[str]:
    for pair in suggestions.pairs:
        yield f"{pair.tool} could be mistaken for {pair.sibling}: {pair.reason}".removesuffix(": ")
    for edit in suggestions.edits:
        clears = f"; clears {', '.join(edit.hints_cleared)}" if edit.hints_cleared else ""
        yield ""
        yield f"{edit.tool} {edit.pointer} ({edit.tokens_gained:+} tokens{clears}): {edit.reason}".removesuffix(": ")
        yield from (f"  - {line}" for line in edit.old.splitlines())
        yield from (f"  + {line}" for line in edit.new.splitlines())
    yield ""
    for request in suggestions.requests:
        yield f"{request.text} | {request.expect or ''}".rstrip()
    pairs, edits = counted(len(suggestions.pairs), "pair"), counted(len(suggestions.edits), "edit")
    requests = counted(len(suggestions.requests), "request")
    yield f"A model suggested {pairs}, {edits} and {requests}. Nothing was applied."
