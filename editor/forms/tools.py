"""The Tools tab: moving a tool, applying an import, and the token budget."""

from typing import get_args

from django import forms

from editor.core.parsing.shapes import Carrier
from editor.forms.base import ExactField, NumberField, RepeatedField, cleaned
from editor.services.importing.import_kinds import Kind, Provenance

_MAX_BUDGET = 999_999_999


class MoveToolForm(forms.Form):
    """`after` is the id of the entry to follow, or 0 to go first. `then` is "open" to go to the tool afterwards."""

    after = NumberField()
    then = ExactField()


class ApplyImportForm(forms.Form):
    """`incoming` is the imported tools as JSON, and `digest` identifies the plan that the user was shown.

    `kind` is what the user takes them for, and `carrier` the format that they came in. For an OpenAPI document,
    `unpicked` names the operations to leave alone, separated by spaces.
    """

    incoming = ExactField()
    kind = forms.ChoiceField(choices=Kind.choices, required=False)
    carrier = forms.ChoiceField(choices=[(name, name) for name in get_args(Carrier)], required=False)
    digest = ExactField()
    take = RepeatedField()
    unpicked = ExactField()

    def provenance(self) -> Provenance:
        posted = cleaned(self)
        unpicked = frozenset(posted["unpicked"].split()) if posted["carrier"] == "openapi" else None
        return Provenance(Kind(posted["kind"] or Kind.SERVER), posted["carrier"] or "mcp", unpicked=unpicked)

    def chosen_keys(self) -> set[str]:
        """The ticked boxes, and the conflicts whose radio button, named by its key, is set to "theirs"."""
        conflicts = {key for key, side in self.data.items() if side == "theirs"}
        return conflicts.union(cleaned(self)["take"])


class TickOffErrorsForm(forms.Form):
    """`digest` identifies the error messages that the user was shown."""

    digest = ExactField()


class TokenBudgetForm(forms.Form):
    budget = NumberField(required=False, max_value=_MAX_BUDGET)
