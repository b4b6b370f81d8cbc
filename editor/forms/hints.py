"""The Hints tab: rule levels, dismissals, bulk fixes and target clients."""

from django import forms

from editor.forms.base import ExactField, RepeatedField


class RuleLevelForm(forms.Form):
    """An empty `level` returns the rule to its default."""

    level = ExactField()


class ReinstateForm(forms.Form):
    fingerprint = ExactField()


class BulkFixForm(forms.Form):
    """`step` holds the token of each step that was left ticked."""

    step = RepeatedField()


class ClientsForm(forms.Form):
    client = RepeatedField()
