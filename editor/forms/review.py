"""What the review page, its threads and a tool's history post."""

from django import forms

from editor.forms.base import ExactField, NumberField, RepeatedField, TypedField


class ReviewRequestForm(forms.Form):
    """The usernames of the people to ask."""

    reviewer = RepeatedField()


class DecisionForm(forms.Form):
    """One decision on one or more items. `since` is the release that the page compared them with."""

    since = NumberField()
    decision = ExactField()
    item = RepeatedField()
    # All that the page shows, and all in its card of imports, so that the answer can bring those up to date.
    shown = ExactField()
    imported = ExactField()

    def clean_item(self) -> dict[int, str]:
        return _versions(self.cleaned_data["item"])

    def clean_shown(self) -> dict[int, str]:
        return _versions(self.cleaned_data["shown"].split())

    def clean_imported(self) -> dict[int, str]:
        return _versions(self.cleaned_data["imported"].split())


def _versions(items: list[str]) -> dict[int, str]:
    """Each item is posted as `key=version`, where the version is the one that the page showed."""
    versions = {}
    try:
        for item in items:
            key, version = item.split("=")
            versions[int(key)] = version
    except ValueError:
        raise forms.ValidationError("An item is malformed.") from None
    return versions


class ReleaseForm(forms.Form):
    """`digest` identifies the draft that the page showed."""

    digest = ExactField()
    note = ExactField()


class NewThreadForm(forms.Form):
    """`at` points to the field under discussion, and `quoted` is its text as the writer saw it."""

    at = ExactField()
    quoted = TypedField()
    body = TypedField()
    suggest = forms.BooleanField(required=False)
    suggested = TypedField()


class ThreadActionForm(forms.Form):
    """`action` is reply, resolve, reopen or apply. A comment may come with any of them."""

    action = ExactField()
    body = TypedField()


class MarkReadForm(forms.Form):
    """`up_to` is the id of the newest comment that the inbox showed."""

    up_to = NumberField()


class RestoreRevisionForm(forms.Form):
    number = NumberField()
