"""The guide and the rules' help pages."""

from importlib.resources import files

import markdown
import nh3
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from editor.core.rule import all_rules


def rendered_markdown(source: str) -> SafeString:
    """Python-Markdown lets raw HTML and `javascript:` links through, so its output is always sanitised."""
    return mark_safe(nh3.clean(markdown.markdown(source, extensions=["fenced_code", "tables"])))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    body = rendered_markdown(files("editor").joinpath("guide.md").read_text("utf-8"))
    return render(request, "help/page.html", {"body": body, "rules": all_rules().values()})


@require_safe
def rule_page(request: HttpRequest, rule_id: str) -> HttpResponse:
    if (rule := all_rules().get(rule_id)) is None:
        raise Http404
    context = {"body": rendered_markdown(rule.help), "rule": rule, "rules": all_rules().values()}
    return render(request, "help/page.html", context)
