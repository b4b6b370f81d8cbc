"""The ways to begin a catalog: pasting tools, starting blank or from the sample, and pulling from a server."""

from pathlib import PurePath
from typing import Any

from django import forms

from editor.core import limits
from editor.core.errors import InputError, located
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import to_utf8
from editor.core.parsing import Reading, read_bytes, read_text
from editor.core.parsing.encodings import decode
from editor.forms.base import ExactField, NumberField, RepeatedField, TypedField, cleaned

# One byte past the limit is enough for `decode` to reject a larger file.
_MAX_BYTES_READ = limits.MAX_FILE_BYTES + 1


class PasteForm(forms.Form):
    """The paste box, which takes text or a file. Bind it to both `request.POST` and `request.FILES`."""

    text = TypedField()
    file = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput)

    def read_tools(self) -> Reading:
        """The tools in the chosen file, or else in the pasted text. Raises InputError if they cannot be read."""
        upload = cleaned(self)["file"]
        if not upload:
            return read_text(self._pasted_text())
        with located(upload.name):
            return read_bytes(upload.read(_MAX_BYTES_READ), PurePath(upload.name).stem)

    def text_and_notices(self) -> tuple[str, list[str]]:
        """The chosen file's text with any notices about its encoding, or else the pasted text."""
        upload = cleaned(self)["file"]
        if not upload:
            return self._pasted_text(), []
        decoded = decode(upload.read(_MAX_BYTES_READ))
        return decoded.text, decoded.notices

    def _pasted_text(self) -> str:
        """Pasted text has the same limit in bytes as a file."""
        text: str = self.cleaned_data["text"]
        if len(to_utf8(text)) > limits.MAX_FILE_BYTES:
            raise InputError(limits.file_too_large())
        return text


class ImportForm(PasteForm):
    """An OpenAPI document is posted a second time, as text, with the names of the operations that were picked."""

    has_picked = forms.BooleanField(required=False)
    pick = RepeatedField()
    server = TypedField()

    def read_tools(self) -> Reading:
        if cleaned(self)["has_picked"]:
            # `server` keeps the name that the file gave to a document without a title.
            return read_text(self._pasted_text(), self.cleaned_data["server"])
        return super().read_tools()

    def needs_picking(self, reading: Reading) -> bool:
        return bool(reading.api and reading.api.operations) and not cleaned(self)["has_picked"]

    def unpicked(self, reading: Reading) -> frozenset[str]:
        if not cleaned(self)["has_picked"]:
            return frozenset()
        unpicked = frozenset(reading.toolset.names).difference(self.cleaned_data["pick"])
        if len(unpicked) == len(reading.toolset.names):
            raise InputError(gettext("Pick at least one operation."))
        return unpicked


class ImportCatalogForm(ImportForm):
    name = TypedField()


class CreateCatalogForm(forms.Form):
    """`from` is "sample" or "blank". It is a Python keyword, so it cannot be declared as an attribute."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["from"] = ExactField()


class PullForm(forms.Form):
    """Without a `catalog` to import into, the pull makes a new one."""

    catalog = NumberField(required=False)
    url = ExactField()
    header = RepeatedField()


class PullProgressForm(forms.Form):
    pull = ExactField()
