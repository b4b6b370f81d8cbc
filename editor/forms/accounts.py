"""What the account and admin pages post. Signing in and passwords use Django's own forms."""

from django import forms

from editor.forms.base import ExactField, NumberField, TypedField


class NewTokenForm(forms.Form):
    name = TypedField()


class RevokeTokenForm(forms.Form):
    token = NumberField()


class InvitationForm(forms.Form):
    """With a catalog, the invited person also gets a role on it."""

    catalog = NumberField(required=False)
    role = ExactField()

    def clean_catalog(self) -> int | None:
        catalog_id: int | None = self.cleaned_data["catalog"]
        if catalog_id is None and "catalog" in self.data:
            raise forms.ValidationError("catalog must be a number.")
        return catalog_id


class AccountChangeForm(forms.Form):
    """Each is posted as 1 or 0. One that is left out is None, and stays as it is."""

    active = forms.NullBooleanField(widget=forms.HiddenInput)
    admin = forms.NullBooleanField(widget=forms.HiddenInput)


class RevokeLinkForm(forms.Form):
    link = NumberField()


class AdoptionForm(forms.Form):
    """A catalog without an owner, which the admin will own."""

    catalog = NumberField()


class AllowedHostForm(forms.Form):
    """`host` is a host to allow. A Remove button posts its own host as `remove`, which takes precedence."""

    host = ExactField()
    remove = ExactField()
