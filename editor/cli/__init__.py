"""The `toolbrief` command.

Each command is a module with `add_arguments(parser)` and `run(options)`, which returns the exit status. A command is
imported only when it is run, so that those that work on files never load Django. Any other name goes to Django.
"""

import argparse
import importlib
import io
import os
import sys

from editor.cli.terminal import notice
from editor.core.errors import InputError

COMMANDS = {
    "serve": "Run the editor",
    "lint": "Print the hints for catalog files",
    "preview": "Print a catalog as a model reads it",
    "convert": "Print a catalog in another format",
    "diff": "Print what changed between two catalog files",
    "apply": "Carry the edits between two catalog files into a server's code",
    "advise": "Ask a model for confusable pairs, wording and sample requests",
    "pull": "Print a running MCP server's tools",
    "proxy": "Be an MCP server that shows a catalog's tools in front of the real one",
    "rehearse": "Be an MCP server that shows a catalog's tools with nothing behind them",
    "validate": "Check one call, and print the refusal that an agent would get",
    "trial": "Try which tool each sample request gets",
    "backup": "Write the whole database to a file",
    "restore": "Fill an empty database from a backup",
}

_EXIT_BAD_INPUT = 2
# A shell reports death by a signal as 128 plus the signal's number.
_EXIT_INTERRUPTED = 130
_EXIT_BROKEN_PIPE = 141


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if name == "help" and arguments and arguments[0] in COMMANDS:
        name, arguments = arguments[0], ["--help"]
    try:
        return _dispatch(name, arguments)
    except InputError as error:
        notice(f"toolbrief: {error}")
        return _EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as `head` does; stop Python from complaining again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _EXIT_BROKEN_PIPE


def _dispatch(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help"):
        rows = "".join(f"  {command:10}{summary}\n" for command, summary in COMMANDS.items())
        print(f"usage: toolbrief COMMAND [--help]\n\n{rows}\nDjango's commands work too; `toolbrief help` lists them.")
        return 0
    if name == "--version":
        print(f"toolbrief {_version()}")
        return 0
    if name in COMMANDS:
        return _run_command(name, arguments)
    from editor.cli.django_commands import run_django_command

    return run_django_command(name, arguments, COMMANDS)


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("toolbrief")
    except PackageNotFoundError:
        return "(not installed; running from a checkout)"


def _run_command(name: str, arguments: list[str]) -> int:
    command = importlib.import_module(f"editor.cli.{name}")
    parser = _Parser(prog=f"toolbrief {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    options = argparse.Namespace()
    if parser.get_default("command") is not None and "--" in arguments:
        # What follows is another program's command line, which argparse must not read.
        separator = arguments.index("--")
        options.command = arguments[separator + 1 :]
        arguments = arguments[:separator]
    status: int = command.run(parser.parse_args(arguments, options))
    sys.stdout.flush()
    return status


class _Parser(argparse.ArgumentParser):
    """Gives one message for a mistake, with the nearest right spelling."""

    def error(self, message: str) -> None:  # type: ignore[override]
        from editor.core.text.spelling import did_you_mean

        for action in self._actions:
            if action.choices and f"{'/'.join(action.option_strings)}: invalid choice: " in message:
                given_choice = message.split("'")[1]
                message += "." + did_you_mean(given_choice, map(str, action.choices))
        if message.startswith("unrecognized arguments: -"):
            options = [option for action in self._actions for option in action.option_strings]
            given_option = message.split()[2].partition("=")[0]
            message += "." + did_you_mean(given_option, options)
        raise InputError(message)
