"""What the forms share: fields that keep what was typed, and one way to reject a malformed request."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest

from editor.core.form.values import as_shown

# The most that every database's integer column holds.
_MAX_NUMBER = 2**31 - 1


class ExactField(forms.CharField):
    """Optional text, exactly as it was posted. The service that stores it decides what is too long or not allowed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "strip": False, **options})
        self.validators = []


class TypedField(ExactField):
    """Text that a person typed. Its line breaks are the same whether the browser or htmx posted it."""

    def to_python(self, value: Any) -> str:
        return as_shown(super().to_python(value) or "")


class NumberField(forms.IntegerField):
    """An id, a count or a revision number."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 0, "max_value": _MAX_NUMBER, **options})


class RepeatedField(forms.Field):
    """Every value that was posted under one name, such as that of a set of checkboxes. There may be none."""

    widget = forms.MultipleHiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})

    def to_python(self, value: Any) -> list[str]:
        return list(value or [])


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that our own pages always post validly. Anything else is answered with 400."""
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form.cleaned_data
