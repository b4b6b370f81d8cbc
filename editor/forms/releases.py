"""What the pages of a release send."""

from typing import Any

from django import forms

from editor.forms.base import ExactField, NumberField


class CompareForm(forms.Form):
    """`from` is the number of the release to compare with."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        # The name is a keyword in Python, so the field cannot be declared.
        self.fields["from"] = NumberField(required=False)


class RestoreReleaseForm(forms.Form):
    """`digest` identifies the draft that the page showed."""

    digest = ExactField()
