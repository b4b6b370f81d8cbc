"""The editor's fixed fields. They are posted together with the tool's own fields, which core/form reads."""

from django import forms

from editor.forms.base import ExactField, NumberField, TypedField

_MAX_PAGE_TOKEN_LENGTH = 40


class BaseToolForm(forms.Form):
    """The tool that the page's fields were made from, as JSON, and whether its schema shows as a form or as JSON."""

    base = ExactField()
    view = ExactField()

    def clean_view(self) -> str:
        return "form" if self.data.get("view", "form") == "form" else "json"


class PreviewForm(forms.Form):
    """Which preview to show. An unknown value gets the default, so that a stale link still opens."""

    view_id = ExactField()
    tab = ExactField()

    def add_prefix(self, field_name: str) -> str:
        """The browser sends `view_id` under the name `as`, which is a keyword in Python."""
        return "as" if field_name == "view_id" else field_name


class CheckForm(PreviewForm):
    """Adds the tool's revision number at the time when its page was opened."""

    opened = ExactField()


class ActionForm(forms.Form):
    """A button's `data-action`, and the reason that goes with a dismissal."""

    action = ExactField()
    reason = ExactField()


class RenameForm(forms.Form):
    """A former name. `parameter` is the present name of the parameter that had it, or empty if the tool had it."""

    old = ExactField()
    parameter = ExactField()


class CallForm(forms.Form):
    """The arguments of a call to try, as JSON."""

    call = ExactField()


class SampleResultForm(forms.Form):
    """A sample result, with the name and the description of the tool that gave it."""

    sample = TypedField()
    name = ExactField()
    description = ExactField()


class AutosaveForm(forms.Form):
    """The revision that a save builds on, and the token of the page that sends it."""

    revision = NumberField()
    page = ExactField()

    def clean_page(self) -> str:
        token: str = self.cleaned_data["page"]
        return token[:_MAX_PAGE_TOKEN_LENGTH]

    def taken_from_theirs(self) -> frozenset[str]:
        """The fields for which the user chose the stored version. The conflict dialog posts `take:<field>` for each."""
        chosen = (name for name, side in self.data.items() if name.startswith("take:") and side == "theirs")
        return frozenset(name.removeprefix("take:") for name in chosen)
