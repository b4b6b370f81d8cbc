"""The Tools tab: moving a tool, applying an import, and the token budget."""

from django import forms

from editor.forms.base import ExactField, NumberField, RepeatedField, cleaned

_LARGEST_BUDGET = 999_999_999


class MoveToolForm(forms.Form):
    """`after` is the id of the entry to follow, or 0 to go first. `then` is "open" to go to the tool afterwards."""

    after = NumberField()
    then = ExactField()


class ApplyImportForm(forms.Form):
    """`incoming` is the imported tools as JSON, and `digest` identifies the plan that the user was shown."""

    incoming = ExactField()
    digest = ExactField()
    take = RepeatedField()

    def chosen_keys(self) -> set[str]:
        """The ticked boxes, and the conflicts whose radio button, named by its key, is set to "theirs"."""
        conflicts = {key for key, side in self.data.items() if side == "theirs"}
        return conflicts.union(cleaned(self)["take"])


class TokenBudgetForm(forms.Form):
    budget = NumberField(required=False, max_value=_LARGEST_BUDGET)
