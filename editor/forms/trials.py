"""The Trials tab: sample requests, and starting a run with a model."""

from django import forms

from editor.forms.base import ExactField, NumberField, TypedField


class AddRequestForm(forms.Form):
    text = TypedField()


class RemoveRequestForm(forms.Form):
    request = NumberField()


class StartRunForm(forms.Form):
    """`of` is "release" to run on the last release. Otherwise the run is on the draft."""

    model = ExactField()
    repeats = NumberField()
    of = ExactField()


class TryEditsForm(forms.Form):
    """`tool` is the entry whose suggested edits are tried. Without it, all are."""

    model = ExactField()
    repeats = NumberField()
    tool = NumberField(required=False)
