"""`toolbrief proxy`."""

import argparse

import anyio

from editor.cli.mcp_arguments import (
    add_catalog_argument,
    add_source_arguments,
    read_catalog_argument,
    read_source_arguments,
)
from editor.cli.terminal import notice
from editor.mcp.proxy import Proxy
from editor.mcp.watching import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)
    add_source_arguments(parser)


def run(options: argparse.Namespace) -> int:
    source = read_source_arguments(options, echoes_stderr=True)
    watcher = Watcher(read_catalog_argument(options), notice)
    proxy = Proxy(watcher.catalog, source, notice)
    anyio.run(watcher.watch_during, lambda: proxy.run(options.timeout))
    if proxy.link.failure:
        raise proxy.link.failure
    return 0
