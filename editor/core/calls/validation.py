"""jsonschema, made safe for users' schemas: nothing is fetched, and every check ends."""

import math
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from editor.core.calls.patterns import UndecidedError, matches
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.validity import dialect_of

Errors = Iterator[ValidationError]
Keyword = Callable[[Any, Json, Json, JsonObject], Errors]

_MAX_STEPS = 300_000
_MAX_ERRORS = 50
_steps_left: ContextVar[list[int]] = ContextVar("steps_left")


def errors_in(
    instance: Json, schema: JsonObject | bool, part: Json = None, steps: int = _MAX_STEPS
) -> list[ValidationError]:
    """Check against a valid schema, or against one part of it. Raises UndecidedError."""
    dialect = dialect_of(schema) if isinstance(schema, dict) else dialect_of({})
    validator = _validator_class(dialect)(schema, registry=Registry())
    _steps_left.set([steps])
    try:
        return list(islice(validator.descend(instance, schema if part is None else part), _MAX_ERRORS))
    except Unresolvable as error:
        raise UndecidedError(f"the reference {error.ref[:80]} points to nothing in the schema") from None
    except RecursionError:
        raise UndecidedError("the schema's references go round in a circle") from None
    except BaseException as error:
        # The same overflow, when it strikes inside the resolver's Rust containers.
        if type(error).__name__ != "PanicException":
            raise
        raise UndecidedError("the schema's references go round in a circle") from None


@cache
def _validator_class(dialect: str) -> Any:
    stock = validators.validator_for({"$schema": dialect})
    keywords = {name: _counted(_OWN_KEYWORDS.get(name) or keyword) for name, keyword in stock.VALIDATORS.items()}
    extended: Any = validators.extend(stock, keywords)  # type: ignore[no-untyped-call]

    def evolve(self: Any, **changes: Any) -> Any:
        # The stock method returns to the stock class wherever a subschema has `$schema`.
        return extended(**{"schema": self.schema, "registry": self._registry, "_resolver": self._resolver} | changes)

    extended.evolve = evolve
    return extended


def _counted(keyword: Keyword) -> Keyword:
    def counted(validator: Any, value: Json, instance: Json, schema: JsonObject) -> Errors:
        _spend(1)
        return keyword(validator, value, instance, schema)

    return counted


def _spend(steps: int) -> None:
    left = _steps_left.get()
    left[0] -= steps
    if left[0] < 0:
        raise UndecidedError("checking these arguments against the schema takes too long")


def _matches(pattern: str, text: str) -> bool:
    _spend(1)
    return matches(pattern, text)


def _pattern(validator: Any, pattern: str, instance: Json, schema: JsonObject) -> Errors:
    if isinstance(instance, str) and not _matches(pattern, instance):
        yield ValidationError("pattern")


def _pattern_properties(validator: Any, patterns: JsonObject, instance: Json, schema: JsonObject) -> Errors:
    if not isinstance(instance, dict):
        return
    for pattern, subschema in patterns.items():
        for key, value in instance.items():
            if _matches(pattern, key):
                yield from validator.descend(value, subschema, path=key, schema_path=pattern)


def _declared(schema: JsonObject, key: str) -> bool:
    return key in schema.get("properties", ()) or any(_matches(p, key) for p in schema.get("patternProperties", ()))


def _others(validator: Any, allowed: Json, instance: JsonObject, keys: list[str]) -> Errors:
    """One error for each key, so that each can be given its nearest name."""
    for key in keys:
        if allowed is False:
            yield ValidationError("unknown property", path=[key])
        else:
            yield from validator.descend(instance[key], allowed, path=key)


def _additional_properties(validator: Any, allowed: Json, instance: Json, schema: JsonObject) -> Errors:
    if isinstance(instance, dict):
        yield from _others(validator, allowed, instance, [key for key in instance if not _declared(schema, key)])


def _unevaluated_properties(validator: Any, allowed: Json, instance: Json, schema: JsonObject) -> Errors:
    """Replaces the stock keyword, which runs `patternProperties` on Python's `re`."""
    if isinstance(instance, dict):
        rest = {keyword: value for keyword, value in schema.items() if keyword != "unevaluatedProperties"}
        seen = _evaluated(validator, instance, rest)
        yield from _others(validator, allowed, instance, [key for key in instance if key not in seen])


def _evaluated(validator: Any, instance: JsonObject, schema: Json) -> set[str]:
    """The keys of the instance that the schema, or any part of it that applies, has a rule for."""
    if not isinstance(schema, dict):
        return set()
    _spend(1)
    if "additionalProperties" in schema or "unevaluatedProperties" in schema:
        return set(instance)
    keys = {key for key in instance if _declared(schema, key)}
    for keyword in ("$ref", "$dynamicRef"):
        if keyword in schema:
            target = validator._resolver.lookup(schema[keyword])
            inner = validator.evolve(schema=target.contents, _resolver=target.resolver)
            keys |= _evaluated(inner, instance, target.contents)

    def passes(subschema: Json) -> bool:
        return next(validator.descend(instance, subschema), None) is None

    applied = [sub for keyword in ("anyOf", "oneOf") for sub in schema.get(keyword, ()) if passes(sub)]
    applied += [sub for key, sub in schema.get("dependentSchemas", {}).items() if key in instance]
    if "if" in schema:
        applied += [schema["if"], schema.get("then")] if passes(schema["if"]) else [schema.get("else")]
    return keys.union(*(_evaluated(validator, instance, sub) for sub in (*applied, *schema.get("allOf", ()))))


def _multiple_of(validator: Any, step: Json, instance: Json, schema: JsonObject) -> Errors:
    """Divides in decimal, as the numbers were written: in binary, 19.99 is no multiple of 0.01."""
    is_finite = not isinstance(instance, float) or math.isfinite(instance)
    if validator.is_type(instance, "number") and (not is_finite or Fraction(str(instance)) % Fraction(str(step))):
        yield ValidationError("multipleOf")


def _unique_items(validator: Any, wanted: bool, instance: Json, schema: JsonObject) -> Errors:
    """Hashes the items, where the stock keyword compares every pair of objects."""
    if wanted and isinstance(instance, list) and len(set(map(_hashable, instance))) < len(instance):
        yield ValidationError("uniqueItems")


def _hashable(value: Json) -> object:
    if isinstance(value, dict):
        return frozenset((key, _hashable(member)) for key, member in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, list) else (value, isinstance(value, bool), None)


_OWN_KEYWORDS: dict[str, Keyword] = {
    "pattern": _pattern,
    "patternProperties": _pattern_properties,
    "additionalProperties": _additional_properties,
    "unevaluatedProperties": _unevaluated_properties,
    "multipleOf": _multiple_of,
    "uniqueItems": _unique_items,
}
