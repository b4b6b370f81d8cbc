"""What a catalog's settings page posts."""

from django import forms

from editor.forms.base import ExactField, NumberField


class DetailsForm(forms.Form):
    """`base` holds the details that the page opened with, as JSON."""

    base = ExactField()
    name = ExactField()
    server_name = ExactField()
    instructions = ExactField()


class PolicyForm(forms.Form):
    """What a release needs, and who may read it."""

    approvals = NumberField()
    blocking = ExactField()
    public = forms.BooleanField(required=False)


class RoleForm(forms.Form):
    """An empty role takes the user off the catalog."""

    user = NumberField()
    role = ExactField()
