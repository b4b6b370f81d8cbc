"""`toolbrief rehearse`."""

import argparse

import anyio

from editor.cli.mcp_arguments import add_catalog_argument, read_catalog_argument
from editor.cli.terminal import notice
from editor.mcp.rehearsal import rehearse
from editor.mcp.watching import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)


def run(options: argparse.Namespace) -> int:
    watcher = Watcher(read_catalog_argument(options), notice)
    anyio.run(watcher.watch_during, lambda: rehearse(watcher.catalog, notice))
    return 0
