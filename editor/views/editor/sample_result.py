"""Writing the return line from a sample result. The sample is read and dropped: only the sentence goes further."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from editor.core.errors import InputError
from editor.core.hints.return_line import return_line
from editor.core.i18n import gettext
from editor.core.parsing.sample_results import shape_of_sample
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.editor import SampleResultForm
from editor.views.common.lookups import find_catalog


@require_POST
def preview_line(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Shows the sentence that a sample gives, or why it gives none."""
    find_catalog(request, catalog_id)
    values = cleaned(SampleResultForm(request.POST))
    tool = Tool({"name": values["name"], "description": values["description"]})
    try:
        context: dict[str, object] = {"line": _line_from(values["sample"], tool)}
    except InputError as error:
        context = {"problem": error}
    return render(request, "editor/_sample_outcome.html", context)


def _line_from(sample: str, tool: Tool) -> str:
    shape = shape_of_sample(sample)
    if line := return_line(tool, shape):
        return line
    if shape.kind == "string":
        raise InputError(
            gettext("This is plain text with no field names. Say in your own words what the text tells the model.")
        )
    raise InputError(gettext("This sample shows no field names. Paste a result that is not empty and has some."))
