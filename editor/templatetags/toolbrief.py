"""Small pieces of markup that many templates use."""

import re
from datetime import datetime
from functools import cache

import markdown
import nh3
from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from editor.core import wording
from editor.core.diff.words import Piece
from editor.core.terms import term
from editor.core.text.invisible import made_visible
from editor.core.tokens import tool_tokens
from editor.core.translation import counted, number, tr
from editor.services.access import may

register = template.Library()
_CODE = re.compile(r"`([^`\n]+)`")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.filter
def said(message: wording.Message | Exception | str) -> SafeString:
    """A message in the reader's language, escaped, with what stands in backticks as code."""
    return mark_safe(_CODE.sub(r"<code>\1</code>", escape(plainly(message))))


@register.filter
def plainly(message: wording.Message | Exception | str) -> str:
    return message.text(get_language()) if isinstance(message, wording.Message) else str(message)


@register.filter
def hanging(text: str) -> SafeString:
    """Raw text, a span to a line, so that a wrapped line can continue under its own indent."""
    lines = ((len(line) - len(line.lstrip(" ")), escape(line)) for line in re.findall(r"[^\n]*\n|[^\n]+", text))
    return mark_safe("".join(f'<span class="in{min(indent // 2, 6)}">{line}</span>' for indent, line in lines))


@register.filter
def word_diff(pieces: list[Piece], side: str = "") -> SafeString:
    """Both versions, or only the "old" or "new". Invisible characters are spelt out, so that they can be judged."""
    forms = {"same": "{}", "removed": "<del>{}</del>" * (side != "new"), "added": "<ins>{}</ins>" * (side != "old")}
    return mark_safe("".join(format_html(forms[kind], made_visible(text)) for kind, text in pieces))


@register.filter
def rendered_markdown(source: str) -> SafeString:
    """Python-Markdown lets raw HTML and `javascript:` links through, so its output is always sanitised."""
    renderer = markdown.Markdown(extensions=["fenced_code", "tables"])
    # People quote tags when they discuss text; those should show, not vanish.
    renderer.preprocessors.deregister("html_block")
    renderer.inlinePatterns.deregister("html")
    try:
        return mark_safe(nh3.clean(renderer.convert(source), tags=nh3.ALLOWED_TAGS - {"img"}))
    except RecursionError:
        return format_html("<pre>{}</pre>", source)


@register.filter
def way_back(request: HttpRequest) -> str:
    """A page that answers a POST cannot be asked for again."""
    return request.get_full_path() if request.method == "GET" else "/"


@register.filter
def breakable(name: str) -> SafeString:
    return mark_safe(escape(name).replace("_", "_<wbr>"))


@register.filter
def ago(moment: datetime) -> str:
    seconds = int((timezone.now() - moment).total_seconds())
    if seconds >= 86400:
        return tr("{days} ago", days=counted(seconds // 86400, "day"))
    if seconds >= 3600:
        return tr("{hours} ago", hours=counted(seconds // 3600, "hour"))
    return tr("{minutes} min ago", minutes=seconds // 60) if seconds >= 60 else tr("just now")


register.filter("counted", counted)
register.filter("tr", tr)
register.filter("term", term)
register.filter("number", number)
register.filter("visible", made_visible)
register.filter("tokens", tool_tokens)
register.filter("may", may)
