"""The guide and the rules' help pages."""

from importlib.resources import files

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.core.rule import all_rules
from editor.core.translation import language
from editor.templatetags.toolbrief import rendered_markdown


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    body = rendered_markdown(files("editor").joinpath(f"guide/{language()}.md").read_text("utf-8"))
    return render(request, "help/page.html", {"body": body, "rules": all_rules().values()})


@require_safe
def rule_page(request: HttpRequest, rule_id: str) -> HttpResponse:
    if (rule := all_rules().get(rule_id)) is None:
        raise Http404
    context = {"body": rendered_markdown(rule.local_help()), "rule": rule, "rules": all_rules().values()}
    return render(request, "help/page.html", context)
