"""Small pieces of markup that many templates use."""

import html
import re
from datetime import datetime
from functools import cache
from pathlib import Path

import markdown
import nh3
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from editor.core.diff.words import Piece
from editor.core.i18n import Message, counted, gettext, number
from editor.core.text.invisible import made_visible
from editor.core.tokens import tool_tokens
from editor.models.labels import label_of, shown_name
from editor.services.access import may
from editor.services.pending import Pending

register = template.Library()
_SYMBOL = re.compile(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>')
_IMPORT = re.compile(r'^import .*"\./(.+)";', re.M)
_CODE = re.compile(r"`([^`\n]+)`")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """Written out in place: a browser draws that faster than a reference to a sprite."""
    shapes = dict(_SYMBOL.findall(Path(__file__).with_name("icons.svg").read_text("utf-8")))
    return format_html('<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">{}</svg>', mark_safe(shapes[name]))


@register.simple_tag
@cache
def preloaded(script: str) -> SafeString:
    """Names every module that the script needs, which a browser would otherwise discover a level at a time."""
    needed = [script]
    for name in needed:
        source = Path(settings.STATICFILES_DIRS[0], f"js/{name}").read_text("utf-8")
        needed += [each for each in _IMPORT.findall(source) if each not in needed]
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([static(f"js/{name}")] for name in needed[1:]))


@register.simple_tag
def field(name: str, value: str, kind: str, *, row: str = "", label: str = "", placeholder: str = "") -> SafeString:
    """A textarea over its mirror. A large form has hundreds, for which an included template is too slow."""
    name, text = html.escape(f"{row}.{name}" if row else name), html.escape(value)
    extras = f' aria-label="{html.escape(label)}"' if label else ""
    extras += f' placeholder="{html.escape(placeholder)}"' if placeholder else ""
    extras += ' spellcheck="false" autocapitalize="off"' * ("code" in kind)
    # A browser drops the line break that follows <textarea>, which keeps one that the text begins with.
    return mark_safe(
        f'<div class="field {kind}"><div class="mirror" aria-hidden="true">{text}\n</div>'
        f'<textarea id="f-{name}" name="{name}" rows="1"{extras}>\n{text}</textarea></div>'
    )


@register.filter
def with_code(message: Message | Exception | str) -> SafeString:
    """A message in the reader's language, escaped, with what stands in backticks as code."""
    return mark_safe(_CODE.sub(r"<code>\1</code>", escape(str(message))))


@register.filter
def naming_tools(message: str, pending: Pending) -> SafeString:
    """As `with_code`, with a link from each tool's name."""
    keys = {tool.name: key for key, tool in pending.snapshot.tools.items()}

    def linked(found: re.Match[str]) -> str:
        code, key = f"<code>{found[1]}</code>", keys.get(html.unescape(found[1]))
        return f'<a href="{reverse("tool", args=[pending.catalog.pk, key])}">{code}</a>' if key else code

    return mark_safe(_CODE.sub(linked, escape(message)))


@register.filter
def hanging_indent(text: str) -> SafeString:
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
        return gettext("{days} ago").format(days=counted(seconds // 86400, "day"))
    if seconds >= 3600:
        return gettext("{hours} ago").format(hours=counted(seconds // 3600, "hour"))
    return gettext("{minutes} min ago").format(minutes=seconds // 60) if seconds >= 60 else gettext("just now")


register.filter("counted", counted)
register.filter("gettext", gettext)
register.filter("label", label_of)
register.filter("shown_name", shown_name)
register.filter("number", number)
register.filter("visible", made_visible)
register.filter("tokens", tool_tokens)
register.filter("may", may)
