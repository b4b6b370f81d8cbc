"""The `toolbrief` command. One module a command; anything else goes to Django."""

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
    "pull": "Print a running MCP server's tools",
    "proxy": "Be an MCP server that shows a catalog's tools in front of the real one",
    "rehearse": "Be an MCP server that shows a catalog's tools with nothing behind them",
    "validate": "Check one call, and print the refusal that an agent would get",
    "trial": "Try which tool each sample request gets",
    "backup": "Write the whole database to a file",
    "restore": "Fill an empty database from a backup",
}


def main(argv: list[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if name == "help" and arguments[:1] and arguments[0] in COMMANDS:
        name, arguments = arguments[0], ["--help"]
    try:
        return _dispatch(name, arguments)
    except InputError as error:
        notice(f"toolbrief: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does; stop Python from complaining again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _dispatch(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help"):
        rows = "".join(f"  {command:10}{summary}\n" for command, summary in COMMANDS.items())
        print(f"usage: toolbrief COMMAND [--help]\n\n{rows}\nDjango's commands work too; `toolbrief help` lists them.")
        return 0
    if name == "--version":
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"toolbrief {version('toolbrief')}")
        except PackageNotFoundError:
            print("toolbrief (not installed; running from a checkout)")
        return 0
    if name not in COMMANDS:
        from editor.cli.django_commands import run_django_command

        return run_django_command(name, arguments, COMMANDS)
    command = importlib.import_module(f"editor.cli.{name}")
    parser = _Parser(prog=f"toolbrief {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    options = argparse.Namespace()
    if parser.get_default("command") is not None and "--" in arguments:
        # What follows is another program's command line, which argparse must not read.
        arguments, options.command = arguments[: arguments.index("--")], arguments[arguments.index("--") + 1 :]
    status: int = command.run(parser.parse_args(arguments, options))
    sys.stdout.flush()
    return status


class _Parser(argparse.ArgumentParser):
    """Gives one message for a mistake, with the nearest right spelling."""

    def error(self, message: str) -> None:  # type: ignore[override]
        from editor.core.text.spelling import did_you_mean

        for action in self._actions:
            if action.choices and f"{'/'.join(action.option_strings)}: invalid choice: " in message:
                message += "." + did_you_mean(message.split("'")[1], map(str, action.choices))
        if message.startswith("unrecognized arguments: -"):
            options = [option for action in self._actions for option in action.option_strings]
            message += "." + did_you_mean(message.split()[2].partition("=")[0], options)
        raise InputError(message)
