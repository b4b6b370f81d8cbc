"""The guide and the rules' help pages."""

import re
from importlib.resources import files

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from editor.core.i18n import active_language
from editor.core.lint.registry import all_rules
from editor.templatetags.toolbrief import rendered_markdown

# The guide is also read in the repository, so its links lead to the rules' files. Here they lead to help pages.
_RULE_FILE = re.compile(r"\.\./core/rules/(\w+)\.py")


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    path = files("editor").joinpath(f"guide/{active_language()}.md")
    if not path.is_file():
        path = files("editor").joinpath("guide/en.md")
    source = _RULE_FILE.sub(_rule_page_url, path.read_text("utf-8"))
    return render(request, "help/page.html", {"body": rendered_markdown(source), "rules": all_rules().values()})


@require_safe
def rule_page(request: HttpRequest, rule_id: str) -> HttpResponse:
    if (rule := all_rules().get(rule_id)) is None:
        raise Http404
    context = {"body": rendered_markdown(rule.local_help()), "rule": rule, "rules": all_rules().values()}
    return render(request, "help/page.html", context)


def _rule_page_url(link: re.Match[str]) -> str:
    rule_id = link[1].replace("_", "-")
    return reverse("rule", args=[rule_id])
