"""An OpenAPI document, and what its references lead to. Nothing is ever fetched."""

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.openapi import notices
from editor.core.schema.walk import local_target

# A longer chain of references is taken for a circle.
MAX_HOPS = 30


class ApiDocument:
    def __init__(self, value: JsonObject) -> None:
        self.value = value
        self.notices = notices.Notices()

    def target(self, reference: str) -> Json:
        """What a `$ref` points to. If that cannot be had, the result is None and a notice says so."""
        if not reference.startswith("#"):
            self.notices.add(notices.REMOTE, reference)
            return None
        at = local_target(reference)
        found = pointer.resolve(self.value, at) if at else None
        if not isinstance(found, dict | bool):
            self.notices.add(notices.DANGLING, reference)
            return None
        return found

    def resolved(self, node: Json) -> JsonObject:
        """A path, parameter, body or response, wherever it is written. What stands beside a `$ref` wins."""
        found = object_or_empty(node)
        for _ in range(MAX_HOPS):
            reference = found.get("$ref")
            if not isinstance(reference, str):
                return found
            beside = {key: value for key, value in found.items() if key != "$ref"}
            found = object_or_empty(self.target(reference)) | beside
        self.notices.add(notices.DANGLING, str(reference))
        return {}


def media_schema(holder: JsonObject) -> Json:
    """The schema of a parameter, a body or a response, or None. Of several media types, JSON comes first."""
    if "schema" in holder:
        return holder["schema"]
    content = object_or_empty(holder.get("content"))
    for media_type in sorted(content, key=lambda name: ("json" not in name.lower(), "form" not in name.lower())):
        if "schema" in object_or_empty(content[media_type]):
            return content[media_type]["schema"]
    return None
