"""The Hints tab: rule levels, dismissals, bulk fixes and target clients."""

from django import forms

from editor.forms.base import ExactField, RepeatedField
from editor.services.batches import OTHER, TIDYING


class RuleLevelForm(forms.Form):
    """An empty `level` returns the rule to its default."""

    level = ExactField()


class ReinstateForm(forms.Form):
    fingerprint = ExactField()


class FixKindForm(forms.Form):
    """Without a `kind`, all of a rule's bulk fixes are meant."""

    kind = forms.ChoiceField(choices=[(TIDYING, TIDYING), (OTHER, OTHER)], required=False)


class BulkFixForm(forms.Form):
    """`step` holds the token of each step that was left ticked."""

    step = RepeatedField()


class ClientsForm(forms.Form):
    client = RepeatedField()
