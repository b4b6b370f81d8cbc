"""`toolbrief trial`."""

import argparse
from collections.abc import Iterator

from editor.cli.files import add_file_argument, file_text, read_catalog
from editor.cli.terminal import notice, one_line, print_result
from editor.core.errors import InputError, located
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.text.quoting import shortened
from editor.core.toolset import Toolset
from editor.core.trials.requests import MOST_REPEATS, Request, read_requests
from editor.core.trials.results import Comparison, Result, compared, keyword_trial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("requests", metavar="REQUESTS", help="sample requests, as JSON, YAML or CSV")
    parser.add_argument("--model", metavar="NAME", help="openai:NAME or anthropic:NAME; without it, a keyword search")
    parser.add_argument(
        "--repeat",
        type=int,
        default=3,
        choices=range(1, MOST_REPEATS + 1),
        metavar="N",
        help="times to ask the model (default: 3)",
    )
    parser.add_argument(
        "--against", metavar="OLD", help="also try this earlier catalog, and say what is fixed and broken"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(options: argparse.Namespace) -> int:
    toolset, text = read_catalog(options.file).toolset, file_text(options.requests)
    earlier = read_catalog(options.against).toolset if options.against else None
    with located(options.requests):
        requests = read_requests(text, toolset.names)
    if not requests:  # An emptied file must not pass a CI check.
        raise InputError(f"{options.requests}: There are no requests to try.")
    if not options.model and (skipped := sum(request.expect is None for request in requests)):
        notice(f"Skipped {counted(skipped, 'request')} with no expected tool: a keyword search cannot decline.")
    results = _try(toolset, requests, options)
    comparison = compared(_try(earlier, requests, options), results) if earlier else None
    if options.format == "json":
        print(inline(_json(results, comparison, options.model)))
    else:
        print_result("".join(f"{one_line(line)}\n" for line in _text(results, comparison, options.model)))
    if any(result.wrong for result in results):
        return 1
    if errors := [error for result in results for error in result.errors]:
        raise InputError(f"{counted(len(errors), 'call')} to the model failed. {errors[0]}")
    return 0


def _try(toolset: Toolset, requests: list[Request], options: argparse.Namespace) -> list[Result]:
    if not options.model:
        return keyword_trial(toolset, requests)
    from editor.core.trials.providers import Asker, Model
    from editor.core.trials.running import answers, tokens_a_round

    asker, results = Asker(Model.named(options.model), toolset), [Result(request) for request in requests]
    notice(
        f"Sending {counted(len(toolset.tools), 'tool')} and {counted(len(requests), 'request')}, "
        f"{counted(options.repeat, 'time')} each, "
        f"to {asker.model.destination}: about {tokens_a_round(toolset, requests) * options.repeat:,} input tokens."
    )
    for place, answer in answers(asker, requests, options.repeat):
        results[place].add(answer)
    return results


def _json(results: list[Result], comparison: Comparison | None, model: str | None) -> JsonObject:
    rows = [
        {"request": r.request.text, "expect": r.request.expect, "ranking": r.ranking}
        | (
            {
                "counts": [{"tool": n, "count": c} for n, c in r.counts.most_common()],
                "faults": r.faults,
                "errors": r.errors,
            }
            if model
            else {}
        )
        for r in results
    ]
    moves = (
        {kind: [r.request.text for r in getattr(comparison, kind)] for kind in ("fixed", "broken")}
        if comparison
        else {}
    )
    return {"results": rows, "method": model or "keyword search", **moves}


def _text(results: list[Result], comparison: Comparison | None, model: str | None) -> Iterator[str]:
    for result in results:
        said = [
            f"got {name or 'no tool'}" + f" {count} of {result.answered} times" * bool(model)
            for name, count in result.wrong
        ]
        if said := [
            *said,
            *dict.fromkeys(result.faults),
            *(f"error: {error}" for error in dict.fromkeys(result.errors)),
        ]:
            yield f"{shortened(result.request.text, 100)}"
            yield f"  expected {result.request.expect or 'no tool'}; {'; '.join(said)}"
    right, answered = sum(result.right for result in results), sum(result.answered for result in results)
    if model:
        errors = counted(sum(len(result.errors) for result in results), "error")
        yield f"{model} chose as expected in {right} of {answered} answers; {errors}."
    else:
        near = sum(result.request.expect in result.ranking[:5] for result in results)
        yield f"Keyword search, not a model's choice: first for {right} of {answered}, in the first five for {near}."
    if comparison:
        for kind in ("fixed", "broken"):
            yield from (f"{kind}: {shortened(result.request.text, 100)}" for result in getattr(comparison, kind))
        yield f"{len(comparison.fixed)} fixed, {len(comparison.broken)} broken, {comparison.unchanged} unchanged."
