"""`toolbrief lint`."""

import argparse
import gc
import sys
from pathlib import Path

from editor.cli.files import read_catalog
from editor.cli.lint.baseline import Baseline
from editor.cli.lint.configuration import find_config
from editor.cli.lint.fixes import fix_file
from editor.cli.lint.output import FORMATS
from editor.cli.lint.reports import Report, reports_for
from editor.cli.terminal import notice
from editor.core.clients.table import all_clients
from editor.core.errors import InputError
from editor.core.hints.findings import SEVERITIES
from editor.core.i18n import LANGUAGES, counted
from editor.core.toolset import Targets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a catalog; - is standard input")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument(
        "--client",
        action="append",
        choices=all_clients(),
        metavar="ID",
        help=f"check this client's limits; may be repeated: {', '.join(all_clients())}",
    )
    parser.add_argument("--token-budget", type=int, metavar="N", help="warn when a catalog takes more o200k tokens")
    parser.add_argument("--fail-on", choices=SEVERITIES, help="exit 1 from this severity up (default: error)")
    parser.add_argument("--info", action="store_true", help="list info findings, which text and github only count")
    parser.add_argument("--language", choices=LANGUAGES, help="the language of the messages (default: en)")
    parser.add_argument("--config", metavar="FILE", help="default: the nearest toolbrief.toml or pyproject.toml")
    parser.add_argument("--no-config", action="store_true", help="read no config file")
    parser.add_argument("--baseline", metavar="FILE", help="report only findings that this file does not list")
    parser.add_argument("--write-baseline", metavar="FILE", help="list today's findings in this file, and exit 0")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes to the files")


def run(options: argparse.Namespace) -> int:
    # Nearly everything made here lives until the end, so looking for garbage would only cost time.
    gc.disable()
    try:
        return _lint(options)
    finally:
        gc.freeze()
        gc.enable()


def _lint(options: argparse.Namespace) -> int:
    config = find_config(options.config, skip=options.no_config)
    config = config._replace(fail_on=options.fail_on or config.fail_on, language=options.language or config.language)
    clients = tuple(dict.fromkeys(options.client or config.targets.clients))
    targets = Targets(
        clients, max(0, config.targets.token_budget if options.token_budget is None else options.token_budget)
    )
    if options.fix and "-" in options.files:
        raise InputError("--fix rewrites files, so it cannot take standard input.")
    baseline = None if options.write_baseline else options.baseline or config.baseline
    known = Baseline.read(Path(baseline)) if baseline else None
    reports: list[Report] = []
    for file in dict.fromkeys(options.files):
        reading = read_catalog(file)
        reading = reading._replace(toolset=reading.toolset.with_targets(targets))
        reports += reports_for(file, fix_file(file, reading, config) if options.fix else reading, config)
    if options.write_baseline:
        Baseline.write(Path(options.write_baseline), reports)
        notice(f"Wrote {counted(len(reports), 'finding')} to {options.write_baseline}.")
        return 0
    if known:
        new = known.new_among(reports)
        notice(f"The baseline hides {counted(len(reports) - len(new), 'finding')}.")
        reports = new
    sys.stdout.write(FORMATS[options.format](reports, options.info or config.fail_on == "info"))
    return int(any(SEVERITIES.index(report.severity) <= SEVERITIES.index(config.fail_on) for report in reports))
