"""`toolbrief trial`."""

import argparse
from collections.abc import Iterator

from editor.cli.files import add_file_argument, file_text, read_catalog
from editor.cli.terminal import notice, print_lines
from editor.core.errors import InputError, located
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.text.quoting import shortened
from editor.core.toolset import Toolset
from editor.core.trials.requests import MAX_REPEATS, Request, read_requests
from editor.core.trials.results import Comparison, Result, compared, keyword_trial

_REQUEST_WIDTH = 100
_TOP_RANKS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("requests", metavar="REQUESTS", help="sample requests, as JSON, YAML or CSV")
    parser.add_argument("--model", metavar="NAME", help="openai:NAME or anthropic:NAME; without it, a keyword search")
    parser.add_argument(
        "--repeat",
        type=int,
        default=3,
        choices=range(1, MAX_REPEATS + 1),
        metavar="N",
        help="times to ask the model (default: 3)",
    )
    parser.add_argument(
        "--against", metavar="OLD", help="also try this earlier catalog, and say what is fixed and broken"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(options: argparse.Namespace) -> int:
    toolset = read_catalog(options.file).toolset
    text = file_text(options.requests)
    earlier = read_catalog(options.against).toolset if options.against else None
    with located(options.requests):
        requests = read_requests(text, toolset.names)
    if not requests:  # An emptied file must not pass a CI check.
        raise InputError(f"{options.requests}: There are no requests to try.")
    skipped = sum(request.expect is None for request in requests)
    if skipped and not options.model:
        notice(f"Skipped {counted(skipped, 'request')} with no expected tool: a keyword search cannot decline.")
    results = _run_trial(toolset, requests, options)
    comparison = compared(_run_trial(earlier, requests, options), results) if earlier else None
    if options.format == "json":
        print(inline(_as_json(results, comparison, options.model)))
    else:
        print_lines(_text_lines(results, comparison, options.model))
    if any(result.wrong for result in results):
        return 1
    if errors := [error for result in results for error in result.errors]:
        raise InputError(f"{counted(len(errors), 'call')} to the model failed. {errors[0]}")
    return 0


def _run_trial(toolset: Toolset, requests: list[Request], options: argparse.Namespace) -> list[Result]:
    if not options.model:
        return keyword_trial(toolset, requests)
    from editor.core.trials.providers import Asker, Model
    from editor.core.trials.running import answers, tokens_a_round
    from editor.core.trials.truncation import truncation_warning

    asker = Asker(Model.named(options.model), toolset)
    results = [Result(request) for request in requests]
    notice(
        f"Sending {counted(len(toolset.tools), 'tool')} and {counted(len(requests), 'request')}, "
        f"{counted(options.repeat, 'time')} each, "
        f"to {asker.model.destination}: about {tokens_a_round(toolset, requests) * options.repeat:,} input tokens."
    )
    for index, answer in answers(asker, requests, options.repeat):
        results[index].add(answer)
    if warning := truncation_warning(results):
        notice(f"Warning: {warning}")
    return results


def _as_json(results: list[Result], comparison: Comparison | None, model: str | None) -> JsonObject:
    rows = []
    for result in results:
        row: JsonObject = {"request": result.request.text, "expect": result.request.expect, "ranking": result.ranking}
        if model:
            row["counts"] = [{"tool": name, "count": count} for name, count in result.counts.most_common()]
            row["faults"] = result.faults
            row["errors"] = result.errors
        rows.append(row)
    document: JsonObject = {"results": rows, "method": model or "keyword search"}
    if comparison:
        document["fixed"] = [result.request.text for result in comparison.fixed]
        document["broken"] = [result.request.text for result in comparison.broken]
    return document


def _text_lines(results: list[Result], comparison: Comparison | None, model: str | None) -> Iterator[str]:
    for result in results:
        if problems := _problems(result, model):
            yield _request_label(result)
            yield f"  expected {result.request.expect or 'no tool'}; {'; '.join(problems)}"
    yield _totals(results, model)
    if comparison:
        for result in comparison.fixed:
            yield f"fixed: {_request_label(result)}"
        for result in comparison.broken:
            yield f"broken: {_request_label(result)}"
        yield f"{len(comparison.fixed)} fixed, {len(comparison.broken)} broken, {comparison.unchanged} unchanged."


def _request_label(result: Result) -> str:
    return shortened(result.request.text, _REQUEST_WIDTH)


def _problems(result: Result, model: str | None) -> list[str]:
    """Lists a request's wrong choices, faulty arguments and provider errors, each once."""
    problems = []
    for name, count in result.wrong:
        how_often = f" {count} of {result.answered} times" if model else ""
        problems.append(f"got {name or 'no tool'}{how_often}")
    problems.extend(dict.fromkeys(result.faults))
    problems.extend(f"error: {error}" for error in dict.fromkeys(result.errors))
    return problems


def _totals(results: list[Result], model: str | None) -> str:
    right = sum(result.right for result in results)
    answered = sum(result.answered for result in results)
    if model:
        errors = counted(sum(len(result.errors) for result in results), "error")
        return f"{model} chose as expected in {right} of {answered} answers; {errors}."
    near = sum(result.request.expect in result.ranking[:_TOP_RANKS] for result in results)
    return f"Keyword search, not a model's choice: first for {right} of {answered}, in the first five for {near}."
