"""The Suggestions page: asking a model, and deciding on what it suggests."""

from django import forms

from editor.forms.base import ExactField, NumberField, RepeatedField


class AskForm(forms.Form):
    model = ExactField()
    digest = ExactField()


class EditDecisionForm(forms.Form):
    edit = NumberField()
    answer = forms.ChoiceField(choices=[(answer, answer) for answer in ("accept", "reject", "undo")])
    batch = ExactField()


class RequestsDecisionForm(forms.Form):
    """A button posts `accept` or `reject` with a request's id, or with "all" for every id in `shown`."""

    accept = ExactField()
    reject = ExactField()
    shown = RepeatedField()
