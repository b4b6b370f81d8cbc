"""Rewords a validator's errors for a call error: what is wrong, what exists, what to try."""

from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix

from jsonschema import ValidationError

from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, as_list, object_or_empty, type_name
from editor.core.text.quoting import shortened
from editor.core.text.secrets import is_secret_name, looks_secret
from editor.core.text.spelling import nearest

_MAX_NAMES_LISTED = 25

_ARGUMENTS = Message("the arguments")
_NOTHING = Message("")
_MEANT = Message(' Did you mean "{name}"?')
_MISSING = Message("{place} is required{kind}.")
_UNKNOWN = Message("{place} is not a parameter. Parameters: {names}.{meant}")
_TAKES_NONE = Message("{place} is not a parameter. Leave it out.")
_NOT_ALLOWED = Message("{place}{value} is not allowed. Allowed: {names}.{meant}")
_WRONG_TYPE = Message("{place} must be {wanted}, not {given}.{advice}")
_UNQUOTE = Message(" Send it without quotes.")
_WRAP = Message(" Put it in square brackets.")
_OMIT = Message(" If it is optional, leave it out.")
_AMBIGUOUS = Message("{place} fits several of the allowed forms. Send the fields of only one.")
_ONE_OF_FIELDS = Message("{place}: add one of {names}.")
_BREAKS = Message("{place} breaks the schema's rule {rule}.")
_LIMITS = {
    "minimum": Message("{place}{value} is too small. Send at least {limit}."),
    "maximum": Message("{place}{value} is too large. Send at most {limit}."),
    "exclusiveMinimum": Message("{place}{value} must be greater than {limit}."),
    "exclusiveMaximum": Message("{place}{value} must be less than {limit}."),
    "multipleOf": Message("{place}{value} must be a multiple of {limit}."),
    "minLength": Message("{place} is too short. Least length: {limit}."),
    "maxLength": Message("{place} is too long. Greatest length: {limit}."),
    "minItems": Message("{place} has too few items. Send at least {limit}."),
    "maxItems": Message("{place} has too many items. Send at most {limit}."),
    "uniqueItems": Message("{place} repeats an item. Send each once."),
    "pattern": Message("{place}{value} does not match the pattern {limit}."),
}


def explain_errors(errors: Iterable[ValidationError], subject: str = "") -> list[Message]:
    """One message for each fault. `subject` names the value that was checked, where it is not the whole arguments."""
    errors = list(errors)
    mistyped = {tuple(error.absolute_path) for error in errors if error.validator == "type"}
    faults: dict[str, Message] = {}
    for error in errors:
        # A value of the wrong type breaks other rules too, and only its type is worth reporting.
        if error.validator == "type" or tuple(error.absolute_path) not in mistyped:
            faults |= {fault.text(): fault for fault in _explain(error, subject)}
    return list(faults.values())


def unknown_parameter(place: str, key: str, known: Sequence[str]) -> Message:
    if not known:
        return _TAKES_NONE.format(place=place)
    return _UNKNOWN.format(place=place, names=name_list(known), meant=suggestion(key, known))


def suggestion(word: str, names: Sequence[str]) -> Message:
    # Only so many names can be compared, so in a long list those that begin alike go first.
    name = nearest(word, sorted(names, key=lambda name: -len(commonprefix([name, word]))))  # noqa: RUF071
    return _MEANT.format(name=name) if name else _NOTHING


def name_list(names: Sequence[str]) -> str:
    more = f" (+{len(names) - _MAX_NAMES_LISTED})" if len(names) > _MAX_NAMES_LISTED else ""
    return ", ".join(shortened(name, 80) for name in names[:_MAX_NAMES_LISTED]) + more


def safe_name(name: str) -> str:
    """A name that the caller sent may be a value in the wrong place."""
    return "…" if looks_secret(name) else shortened(name)


def _explain(error: ValidationError, subject: str) -> Iterator[Message]:
    keyword, path = error.validator, list(error.absolute_path)
    rule: Json = error.validator_value
    schema = object_or_empty(error.schema)
    place = _place(subject, path) or _ARGUMENTS
    if keyword == "required":
        yield from _missing(error.instance, schema, subject, path)
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        yield unknown_parameter(_place(subject, path) or '""', str(path[-1]), list(schema.get("properties", ())))
    elif keyword in ("enum", "const"):
        yield _not_allowed(error, place, rule if keyword == "enum" else [rule])
    elif keyword == "type":
        yield _wrong_type(error.instance, place, as_list(rule))
    elif keyword in ("anyOf", "oneOf") and error.context:
        yield from _likeliest_branch(error, subject, place)
    elif keyword in ("anyOf", "oneOf"):
        yield _AMBIGUOUS.format(place=place)
    elif keyword in _LIMITS:
        limit = shortened(str(rule), 120)
        yield _LIMITS[str(keyword)].format(place=place, value=_shown_value(error), limit=limit)
    else:
        yield _BREAKS.format(place=place, rule=shortened(inline({keyword: rule} if keyword else False), 160))


def _place(subject: str, path: Sequence[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{safe_name(step)}" for step in path)
    return (subject + "".join(steps)).removeprefix(".")


def _shown_value(error: ValidationError) -> str:
    """The value, unless it is a structure or could be a secret."""
    value = error.instance
    named_secret = any(is_secret_name(step) for step in error.absolute_path if isinstance(step, str))
    if isinstance(value, dict | list) or named_secret or (isinstance(value, str) and looks_secret(value)):
        return ""
    return " " + (inline(shortened(value, 40)) if isinstance(value, str) and len(value) > 40 else inline(value)[:60])


def _missing(instance: Json, schema: JsonObject, subject: str, path: list[str | int]) -> Iterator[Message]:
    for name in schema["required"]:
        if name not in instance:
            wanted = object_or_empty(schema.get("properties", {}).get(name))
            kind = name_list(_value_texts(wanted["enum"])) if "enum" in wanted else wanted.get("type")
            yield _MISSING.format(
                place=_place(subject, [*path, name]), kind=f" ({kind})" if isinstance(kind, str) else ""
            )


def _value_texts(values: list[Json]) -> list[str]:
    return [value if isinstance(value, str) and value else inline(value) for value in values]


def _not_allowed(error: ValidationError, place: object, values: list[Json]) -> Message:
    value = _shown_value(error)
    texts = [allowed for allowed in values if isinstance(allowed, str)]
    guess = suggestion(error.instance, texts) if value and isinstance(error.instance, str) else ""
    return _NOT_ALLOWED.format(place=place, value=value, names=name_list(_value_texts(values)), meant=guess)


def _wrong_type(value: Json, place: object, wanted: list[str]) -> Message:
    advice = _NOTHING
    if value is None:
        advice = _OMIT
    elif isinstance(value, str) and _reads_as(value.strip(), wanted):
        advice = _UNQUOTE
    elif "array" in wanted:
        advice = _WRAP
    return _WRONG_TYPE.format(place=place, wanted=" | ".join(wanted), given=type_name(value), advice=advice)


def _reads_as(text: str, wanted: list[str]) -> bool:
    digits = text.removeprefix("-")
    looks = {
        "integer": digits.isdecimal(),
        "number": digits.replace(".", "", 1).isdecimal(),
        "boolean": text in ("true", "false"),
        "array": text.startswith("["),
        "object": text.startswith("{"),
    }
    return any(map(looks.get, wanted))


def _likeliest_branch(error: ValidationError, subject: str, place: object) -> list[Message]:
    """Explains a value that fits no alternative, by the alternative that the caller most likely meant."""
    branches: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(next(iter(inner.relative_schema_path), None), []).append(inner)

    def at_top(errors: list[ValidationError], *keywords: str) -> list[Json]:
        return [inner for inner in errors if inner.validator in keywords and not inner.relative_path]

    fitting = [errors for errors in branches.values() if not at_top(errors, "type")]
    if not fitting:
        types = [inner.validator_value for errors in branches.values() for inner in at_top(errors, "type")]
        return [_wrong_type(error.instance, place, list(dict.fromkeys(_flat(types))))]
    if all(at_top(errors, "enum", "const") for errors in fitting):
        values = _flat([inner.validator_value for errors in fitting for inner in at_top(errors, "enum", "const")])
        return [_not_allowed(error, place, values)]
    if len(fitting) > 1 and all(len(errors) == 1 and at_top(errors, "required") for errors in fitting):
        missing = [at_top(errors, "required")[0] for errors in fitting]
        wanted = [" + ".join(n for n in inner.validator_value if n not in inner.instance) for inner in missing]
        return [_ONE_OF_FIELDS.format(place=place, names=name_list(wanted))]
    return explain_errors(min(fitting, key=_distance), subject)


def _flat(values: list[Json]) -> list[Json]:
    return [member for value in values for member in as_list(value)]


def _distance(errors: list[ValidationError]) -> int:
    """A wrong discriminator rules a branch out; a wrong key counts against it more than a wrong value."""
    weights = {"const": 100, "enum": 3, "required": 2, "additionalProperties": 2}
    return sum(weights.get(str(e.validator), 1) if len(e.relative_path) < 2 else 1 for e in errors)
