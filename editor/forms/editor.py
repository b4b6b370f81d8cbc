"""The editor's fixed fields. They are posted together with the tool's own fields, which core/form reads."""

from django import forms

from editor.core.errors import InputError
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import JsonObject, check_size
from editor.forms.base import ExactField, NumberField, TypedField

_MAX_PAGE_TOKEN_LENGTH = 40


class BaseToolForm(forms.Form):
    """The tool that the page's fields were made from, as JSON, and which view of it the page shows."""

    base = ExactField()
    view = ExactField()

    def clean_view(self) -> str:
        view: str = self.data.get("view", "form")
        return view if view in ("form", "tool") else "json"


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
    chosen_at = NumberField(required=False)

    def clean_page(self) -> str:
        token: str = self.cleaned_data["page"]
        return token[:_MAX_PAGE_TOKEN_LENGTH]

    def choices(self) -> dict[str, str]:
        """The side that the user chose in each conflict. The dialog posts `take:<key>` for each."""
        return {name.removeprefix("take:"): str(side) for name, side in self.data.items() if name.startswith("take:")}


class MissedForm(forms.Form):
    """The changes that half-written JSON has missed, as `Version.missed` holds them."""

    missed = ExactField()

    def clean_missed(self) -> dict[str, list[JsonObject]]:
        try:
            missed = parse_json(self.cleaned_data["missed"] or "{}")
            if not isinstance(missed, dict) or not all(map(_is_two_objects, missed.values())):
                raise forms.ValidationError("This is not a list of missed changes.")
            for old, new in missed.values():
                check_size(old)
                check_size(new)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None
        return missed


def _is_two_objects(value: object) -> bool:
    return isinstance(value, list) and [type(member) for member in value] == [dict, dict]
