"""`toolbrief lint`."""

import argparse
import gc
import sys
from pathlib import Path

from editor.cli.files import read_catalog
from editor.cli.lint.baseline import Baseline
from editor.cli.lint.configuration import find_config
from editor.cli.lint.fixes import fix_file
from editor.cli.lint.nearest import nearest_in
from editor.cli.lint.output import FORMATS, with_nearest
from editor.cli.lint.reports import Report, reports_for
from editor.cli.terminal import notice
from editor.core.clients.table import all_clients
from editor.core.errors import InputError
from editor.core.hints.findings import SEVERITIES
from editor.core.i18n import LANGUAGES, counted
from editor.core.lint.config import Config
from editor.core.toolset import Targets, Toolset, settled_pairs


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
    parser.add_argument("--info", action="store_true", help="list info hints, which text and github only count")
    parser.add_argument("--nearest", action="store_true", help="also list each tool's three look-alikes")
    parser.add_argument("--source", metavar="DIR", help="place each finding in the server's code in this folder")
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
    config = _config_with_flags(options)
    if options.fix and "-" in options.files:
        raise InputError("--fix rewrites files, so it cannot take standard input.")
    if options.nearest and options.format not in ("text", "json"):
        raise InputError("--nearest needs --format text or json.")
    baseline = None
    if config.baseline and not options.write_baseline:
        baseline = Baseline.read(Path(config.baseline))
    reports: list[Report] = []
    toolsets: dict[str, Toolset] = {}
    for file in dict.fromkeys(options.files):
        reading = read_catalog(file)
        toolset = reading.toolset.with_targets(config.targets).with_settled(settled_pairs(config.pairs))
        reading = reading._replace(toolset=toolset)
        if options.fix:
            reading = fix_file(file, reading, config)
        reports += reports_for(file, reading, config)
        toolsets[file] = reading.toolset
    if options.write_baseline:
        Baseline.write(Path(options.write_baseline), reports, toolsets)
        notice(f"Wrote {counted(len(reports), 'finding')} to {options.write_baseline}.")
        return 0
    if baseline:
        new_reports = baseline.new_among(reports, toolsets)
        notice(f"The baseline hides {counted(len(reports) - len(new_reports), 'finding')}.")
        for file in baseline.unlisted_among(toolsets):
            notice(f"The baseline was written for other files, and has no record of {file}.")
        reports = new_reports
    if options.source is not None:
        # Imported here, since the parsers of source code would slow down every other run.
        from editor.cli.lint.in_source import placed_in_source

        reports = placed_in_source(reports, toolsets, Path(options.source))
    with_info = options.info or config.fail_on == "info"
    if options.nearest:
        nearest = [row for file, toolset in toolsets.items() for row in nearest_in(file, toolset)]
        sys.stdout.write(with_nearest(options.format, reports, with_info, nearest))
    else:
        sys.stdout.write(FORMATS[options.format](reports, with_info))
    failing_severities = SEVERITIES[: SEVERITIES.index(config.fail_on) + 1]
    return 1 if any(report.severity in failing_severities for report in reports) else 0


def _config_with_flags(options: argparse.Namespace) -> Config:
    """Returns the config file's settings, overridden by the flags that were given."""
    config = find_config(options.config, skip=options.no_config)
    clients = tuple(dict.fromkeys(options.client or config.targets.clients))
    token_budget = config.targets.token_budget if options.token_budget is None else options.token_budget
    return config._replace(
        fail_on=options.fail_on or config.fail_on,
        language=options.language or config.language,
        baseline=options.baseline or config.baseline,
        targets=Targets(clients, max(0, token_budget)),
    )
