"""`toolbrief proxy`."""

import argparse

import anyio

from editor.cli.sources import add_catalog_argument, add_source_arguments, catalog_of, source_of
from editor.cli.terminal import notice
from editor.mcp.proxy import Proxy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)
    add_source_arguments(parser)


def run(options: argparse.Namespace) -> int:
    source = source_of(options, echoes_stderr=True)
    proxy = Proxy(catalog_of(options), source, notice)
    with proxy.upstream.explained():
        anyio.run(proxy.run, options.timeout)
    return 0
