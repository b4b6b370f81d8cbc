"""Recognises a program's source, whose tools exist only once it runs."""

import re

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.parsing.notations import looks_like_yaml

# Code that makes a tool out of a function or a call, so that no literal in the file holds it.
_DECLARES_A_TOOL = (
    r"@(?:\w++\.)*+(?:tool|Tool|function_tool|kernel_function|McpTool)\b(?![/:-])"
    r"|#\[tool\b|\[(?:McpServerTool|KernelFunction)"
    r"|\w++\.(?:registerTool|tool|addTool|AddTool|add_tool)\("
)
_STATEMENTS = (
    r"from [\w.]++ import [\w(*]",
    r"import (?:[({*\"']|[\w.]++(?:;|,| as | from |[ \t\r]*+$))",
    r"(?:async |pub |export |default )*+(?:def|func|fn|fun|function) \w++ ?[(<]",
    r"(?:public |export )*+class \w++ ?(?:[:({<]|extends )",
    r"(?:export )?(?:const|let|var) [\w{}, ]{1,80}(?::[^=\n]{1,80})?= ?(?:require\(|new |await |[\w.]++\()",
    r"(?:using|use|package) [\w.:]++(?:;|\{|[ \t\r]*+$)",
    r"\w++ :?= [\w.]*?(?:FunctionDeclaration|FastMCP|NewTool|from_function)\(",
    r".{0,200}?\b(?:z\.object|zodToJsonSchema|model_json_schema)\(",
    r"<\?php|#!/",
)
_DECLARATION = re.compile(rf"^[ \t]*+(?:{_DECLARES_A_TOOL})", re.M)
_CODE = re.compile(rf"^[ \t]*+(?:{'|'.join((_DECLARES_A_TOOL, *_STATEMENTS))})", re.M)
# Data may quote code in its strings.
_OPENS_AS_DATA = re.compile(r"""\s*+(?:[{"]|\[\s*+[{\]"'])(?!"")""")


def refuse_code(text: str) -> None:
    """Raises an InputError if the text is code. For a text in which no whole tool was found."""
    _refuse(text, _CODE)


def refuse_declared_tools(text: str) -> None:
    """Raises an InputError if code declares tools, so that the literals in it are at most some of them."""
    _refuse(text, _DECLARATION)


def _refuse(text: str, sign: re.Pattern[str]) -> None:
    if _OPENS_AS_DATA.match(text) or looks_like_yaml(text) or not (found := sign.search(text)):
        return
    cause = gettext(
        "This is source code, and what a model reads is known only when it runs. Open the running server with "
        "`toolbrief serve --source . -- COMMAND`, where COMMAND starts it, or print its tools with "
        "`toolbrief pull -- COMMAND`."
    )
    raise InputError(cause, text, found.end() - len(found[0].lstrip())) from None
