"""A validator's errors, reworded: what is wrong, what exists, what to try."""

from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix

from jsonschema import ValidationError

from editor.core.jsontext import Json, JsonObject, inline, type_name
from editor.core.text.secrets import is_secret_name, looks_secret
from editor.core.text.spelling import nearest
from editor.core.wording import Message, Wording, shortened

_MOST_LISTED = 25

_ARGUMENTS = Wording("the arguments", "аргументы")
_NOTHING = Wording("", "")
_MEANT = Wording(' Did you mean "{name}"?', " Возможно, нужно «{name}»?")
_MISSING = Wording("{place} is required{kind}.", "не хватает обязательного параметра {place}{kind}.")
_UNKNOWN = Wording(
    "{place} is not a parameter. Parameters: {names}.{meant}", "параметра {place} нет. Есть: {names}.{meant}"
)
_TAKES_NONE = Wording("{place} is not a parameter. Leave it out.", "параметра {place} нет. Уберите его.")
_NOT_ALLOWED = Wording(
    "{place}{value} is not allowed. Allowed: {names}.{meant}",
    "{place}: значение{value} недопустимо. Допустимы: {names}.{meant}",
)
_WRONG_TYPE = Wording(
    "{place} must be {wanted}, not {given}.{advice}", "{place}: нужен тип {wanted}, а передан {given}.{advice}"
)
_UNQUOTE = Wording(" Send it without quotes.", " Передайте значение без кавычек.")
_WRAP = Wording(" Put it in square brackets.", " Заключите значение в квадратные скобки.")
_OMIT = Wording(" If it is optional, leave it out.", " Если параметр необязателен, не передавайте его.")
_AMBIGUOUS = Wording(
    "{place} fits several of the allowed forms. Send the fields of only one.",
    "{place}: подходит сразу несколько допустимых форм. Передайте поля только одной.",
)
_ONE_OF_FIELDS = Wording("{place}: add one of {names}.", "{place}: добавьте одно из: {names}.")
_BREAKS = Wording("{place} breaks the schema's rule {rule}.", "{place}: нарушено правило схемы {rule}.")
_LIMITS = {
    "minimum": Wording(
        "{place}{value} is too small. Send at least {limit}.",
        "{place}: значение{value} слишком мало. Нужно не меньше {limit}.",
    ),
    "maximum": Wording(
        "{place}{value} is too large. Send at most {limit}.",
        "{place}: значение{value} слишком велико. Нужно не больше {limit}.",
    ),
    "exclusiveMinimum": Wording(
        "{place}{value} must be greater than {limit}.", "{place}: значение{value} должно быть больше {limit}."
    ),
    "exclusiveMaximum": Wording(
        "{place}{value} must be less than {limit}.", "{place}: значение{value} должно быть меньше {limit}."
    ),
    "multipleOf": Wording(
        "{place}{value} must be a multiple of {limit}.", "{place}: значение{value} должно быть кратно {limit}."
    ),
    "minLength": Wording(
        "{place} is too short. Least length: {limit}.", "{place}: строка слишком коротка. Минимальная длина: {limit}."
    ),
    "maxLength": Wording(
        "{place} is too long. Greatest length: {limit}.", "{place}: строка слишком длинна. Максимальная длина: {limit}."
    ),
    "minItems": Wording(
        "{place} has too few items. Send at least {limit}.", "{place}: мало элементов. Нужно не меньше {limit}."
    ),
    "maxItems": Wording(
        "{place} has too many items. Send at most {limit}.", "{place}: много элементов. Нужно не больше {limit}."
    ),
    "uniqueItems": Wording(
        "{place} repeats an item. Send each once.", "{place}: элементы повторяются. Передайте каждый один раз."
    ),
    "pattern": Wording(
        "{place}{value} does not match the pattern {limit}.", "{place}: значение{value} не подходит под шаблон {limit}."
    ),
}


def explained(errors: Iterable[ValidationError], subject: str = "") -> list[Message]:
    """One message a fault. `subject` names the value that was checked, where it is not the whole arguments."""
    errors = list(errors)
    mistyped = {tuple(error.absolute_path) for error in errors if error.validator == "type"}
    telling = [e for e in errors if e.validator == "type" or tuple(e.absolute_path) not in mistyped]
    return list({fault.text(): fault for error in telling for fault in _explain(error, subject)}.values())


def unknown_parameter(place: str, key: str, known: Sequence[str]) -> Message:
    if not known:
        return _TAKES_NONE(place=place)
    return _UNKNOWN(place=place, names=joined(known), meant=meant(key, known))


def meant(word: str, names: Sequence[str]) -> Message:
    # Only so many names can be compared, so in a long list those that begin alike go first.
    name = nearest(word, sorted(names, key=lambda name: -len(commonprefix([name, word]))))  # noqa: RUF071
    return _MEANT(name=name) if name else _NOTHING()


def joined(names: Sequence[str]) -> str:
    more = f" (+{len(names) - _MOST_LISTED})" if len(names) > _MOST_LISTED else ""
    return ", ".join(shortened(name, 80) for name in names[:_MOST_LISTED]) + more


def safe_name(name: str) -> str:
    """A name that the caller sent may be a value in the wrong place."""
    return "…" if looks_secret(name) else shortened(name)


def _explain(error: ValidationError, subject: str) -> Iterator[Message]:
    keyword, path = error.validator, list(error.absolute_path)
    rule: Json = error.validator_value
    schema = error.schema if isinstance(error.schema, dict) else {}
    place = _place(subject, path) or _ARGUMENTS()
    if keyword == "required":
        yield from _missing(error.instance, schema, subject, path)
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        yield unknown_parameter(_place(subject, path) or '""', str(path[-1]), list(schema.get("properties", ())))
    elif keyword in ("enum", "const"):
        yield _not_allowed(error, place, rule if keyword == "enum" else [rule])
    elif keyword == "type":
        yield _wrong_type(error.instance, place, rule if isinstance(rule, list) else [rule])
    elif keyword in ("anyOf", "oneOf"):
        yield from _likeliest_branch(error, subject, place) if error.context else [_AMBIGUOUS(place=place)]
    elif keyword in _LIMITS:
        limit = shortened(str(rule), 120)
        yield _LIMITS[str(keyword)](place=place, value=_echo(error), limit=limit)
    else:
        yield _BREAKS(place=place, rule=shortened(inline({keyword: rule} if keyword else False), 160))


def _place(subject: str, path: Sequence[str | int]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{safe_name(step)}" for step in path)
    return (subject + "".join(steps)).removeprefix(".")


def _echo(error: ValidationError) -> str:
    """The value, unless it is a structure or could be a secret."""
    value = error.instance
    named_secret = any(is_secret_name(step) for step in error.absolute_path if isinstance(step, str))
    if isinstance(value, dict | list) or named_secret or (isinstance(value, str) and looks_secret(value)):
        return ""
    return " " + (inline(shortened(value, 40)) if isinstance(value, str) and len(value) > 40 else inline(value)[:60])


def _missing(instance: Json, schema: JsonObject, subject: str, path: list[str | int]) -> Iterator[Message]:
    for name in schema["required"]:
        if name not in instance:
            wanted = schema.get("properties", {}).get(name)
            wanted = wanted if isinstance(wanted, dict) else {}
            kind = joined(_spelt(wanted["enum"])) if "enum" in wanted else wanted.get("type")
            yield _MISSING(place=_place(subject, [*path, name]), kind=f" ({kind})" if isinstance(kind, str) else "")


def _spelt(values: list[Json]) -> list[str]:
    return [value if isinstance(value, str) and value else inline(value) for value in values]


def _not_allowed(error: ValidationError, place: object, values: list[Json]) -> Message:
    value = _echo(error)
    texts = [allowed for allowed in values if isinstance(allowed, str)]
    guess = meant(error.instance, texts) if value and isinstance(error.instance, str) else ""
    return _NOT_ALLOWED(place=place, value=value, names=joined(_spelt(values)), meant=guess)


def _wrong_type(value: Json, place: object, wanted: list[str]) -> Message:
    advice = _NOTHING
    if value is None:
        advice = _OMIT
    elif isinstance(value, str) and _reads_as(value.strip(), wanted):
        advice = _UNQUOTE
    elif "array" in wanted:
        advice = _WRAP
    return _WRONG_TYPE(place=place, wanted=" | ".join(wanted), given=type_name(value), advice=advice())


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
    branches: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(next(iter(inner.relative_schema_path), None), []).append(inner)

    def here(errors: list[ValidationError], *keywords: str) -> list[Json]:
        return [inner for inner in errors if inner.validator in keywords and not inner.relative_path]

    fitting = [errors for errors in branches.values() if not here(errors, "type")]
    if not fitting:
        types = [inner.validator_value for errors in branches.values() for inner in here(errors, "type")]
        return [_wrong_type(error.instance, place, list(dict.fromkeys(_flat(types))))]
    if all(here(errors, "enum", "const") for errors in fitting):
        values = _flat([inner.validator_value for errors in fitting for inner in here(errors, "enum", "const")])
        return [_not_allowed(error, place, values)]
    if len(fitting) > 1 and all(len(errors) == 1 and here(errors, "required") for errors in fitting):
        missing = [here(errors, "required")[0] for errors in fitting]
        wanted = [" + ".join(n for n in inner.validator_value if n not in inner.instance) for inner in missing]
        return [_ONE_OF_FIELDS(place=place, names=joined(wanted))]
    return explained(min(fitting, key=_distance), subject)


def _flat(values: list[Json]) -> list[Json]:
    return [member for value in values for member in (value if isinstance(value, list) else [value])]


def _distance(errors: list[ValidationError]) -> int:
    """A wrong discriminator rules a branch out; a wrong key counts against it more than a wrong value."""
    weights = {"const": 100, "enum": 3, "required": 2, "additionalProperties": 2}
    return sum(weights.get(str(e.validator), 1) if len(e.relative_path) < 2 else 1 for e in errors)
