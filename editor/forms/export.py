"""What the export page posts."""

from django import forms

from editor.forms.base import ExactField


class FixRefusalsForm(forms.Form):
    """`only` names one refusal, as `entry:pointer`. Without it, every safe fix is applied."""

    only = ExactField()


class PatchForm(forms.Form):
    """`digest` identifies the patch that the user was shown. The command and the folder never come from a page."""

    digest = ExactField()
