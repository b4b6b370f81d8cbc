"""The Hints tab: rule levels, dismissals, bulk fixes and target clients."""

from django import forms

from editor.core.clients.table import all_clients
from editor.forms.base import ExactField, NumberField, RepeatedField
from editor.services.draft.batches import OTHER, TIDYING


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


class ParameterTextsForm(forms.Form):
    """Each `group` of parameters has one `text`. `use` holds the token of each tool that was left ticked."""

    group = RepeatedField()
    text = RepeatedField()
    use = RepeatedField()


class PairForm(forms.Form):
    """Two entries and the author's answer. `batch` names the lines that an undo takes out again."""

    one = NumberField()
    other = NumberField()
    answer = forms.ChoiceField(choices=[(name, name) for name in ("point", "distinct", "undo")])
    batch = forms.RegexField(r"^batch-[0-9a-f]+$", required=False)


class ClientsForm(forms.Form):
    client = RepeatedField()


class ClientFixForm(forms.Form):
    """`fix` is the token of one of the fixes that the Clients page offered for this entry."""

    client = forms.ChoiceField(choices=lambda: [(name, name) for name in all_clients()])
    entry = NumberField()
    fix = ExactField()
