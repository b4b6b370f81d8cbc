"""A fast check that a value passes a plain schema, so that jsonschema need not be imported."""

import jsonschema_rs

from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json

# References can fan out or loop, and the fast validator has no budget to stop it.
_REFERENCE_KEYWORDS = ('"$ref":', 'Ref":', '"$id":', '"unevaluated')


def surely_passes(instance: Json, schema: Json) -> bool:
    """False means only that the full validator must decide."""
    if not isinstance(schema, dict):
        return False
    text = compact(schema)
    if any(keyword in text for keyword in _REFERENCE_KEYWORDS):
        return False
    try:
        plain = {key: value for key, value in schema.items() if key != "$schema"}
        return jsonschema_rs.Draft202012Validator(plain).is_valid(instance)
    except ValueError:
        return False
