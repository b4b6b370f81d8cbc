"""An input schema as a flat list of parameters, seen through the wrappers that generators write."""

import re
from typing import Literal

from editor.core import limits
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, local_target

INPUT = "/inputSchema"
Layer = tuple[str, JsonObject]
Kind = Literal["root", "property", "item", "option"]

_WRAPPERS = frozenset({"$ref", *COMBINATORS})
_VALUE_KEYWORDS = _WRAPPERS | {"type", "properties", "items", "enum", "const"}
_DEFINITION_PREFIXES = tuple(f"/{keyword}/" for keyword in DEFINITIONS)
_MAX_LAYERS = 12


class Parameter:
    """A property, an array's item or one of several alternatives.

    `layers` are the schemas that together describe it, outermost first: the node itself, then whatever
    a `$ref`, an `anyOf` with null or a one-member `allOf` leads to.
    """

    name = ""
    required = False
    holder = ""
    """For a property, the pointer of the object schema that lists it."""
    null_branch: str | None = None
    """The pointer of the alternative that allows null, if it has one."""
    definition = ""
    """The name of the definition that it refers to."""
    borrowed_from: int | None = None
    """Layers from this index on belong to another parameter, which lists their children."""

    def __init__(self, kind: Kind, at: str, node: Json, parent: "Parameter | None", path: str) -> None:
        self.kind = kind
        self.pointer = at
        self.node = node
        self.parent = parent
        self.path = path
        """Its name as a message shows it, such as `order.items[].price`."""
        self.depth: int = parent.depth + 1 if parent else -1
        """0 for a top-level parameter."""
        self.keywords: JsonObject = node if isinstance(node, dict) else {}
        """The keywords of all its layers. An outer layer overrides an inner one."""
        self.layers: list[Layer] = [(at, self.keywords)]
        self.children: list[Parameter] = []
        self.description = ""
        self.types: tuple[str, ...] = ()
        """The declared types, null aside."""

    @property
    def type(self) -> str:
        """Its only type, or "" if it has none or several."""
        return self.types[0] if len(self.types) == 1 else ""

    @property
    def nullable(self) -> bool:
        declared = self.keywords.get("type")
        return self.null_branch is not None or (isinstance(declared, list) and "null" in declared)

    @property
    def has_one_value(self) -> bool:
        """Whether it is a `const`, or an enum that holds only its default."""
        return "const" in self.keywords or self.keywords.get("enum") == [self.keywords.get("default")]

    @property
    def item(self) -> "Parameter | None":
        return next((child for child in self.children if child.kind == "item"), None)

    def layer_of(self, keyword: str) -> Layer | None:
        for layer in self.layers:
            if keyword in layer[1]:
                return layer
        return None

    def pointer_of(self, keyword: str) -> str:
        """Where the keyword is, or where it would be written."""
        if layer := self.layer_of(keyword):
            at, _ = layer
        elif keyword in ("description", "default"):
            at, _ = self.layers[0]
        else:
            at, _ = self.layers[-1]
        return f"{at}/{keyword}"

    def owns(self, keyword: str) -> bool:
        """Whether writing the keyword leaves every other listed parameter alone."""
        if not isinstance(self.node, dict):
            return False
        holder = pointer.parent_and_key(self.pointer_of(keyword))[0]
        return any(at == holder for at, _ in self.layers[: self.borrowed_from])


def parameters_of(schema: JsonObject) -> list[Parameter]:
    """Every parameter below the root, each before its children."""
    return _SchemaReader(schema).read()[1:]


def root_of(schema: JsonObject) -> Parameter:
    """The schema itself as a parameter, whose children are the top-level parameters."""
    return _SchemaReader(schema).read()[0]


class _SchemaReader:
    def __init__(self, schema: JsonObject) -> None:
        self.schema = schema
        self.found: list[Parameter] = []
        # Each definition is opened once, so cycles and fan-out cost no more than the schema's size.
        self.opened: set[str] = set()

    def read(self) -> list[Parameter]:
        self.add(Parameter("root", INPUT, self.schema, None, ""))
        return self.found

    def add(self, parameter: Parameter) -> None:
        self.found.append(parameter)
        if parameter.parent:
            parameter.parent.children.append(parameter)
        if not _WRAPPERS.isdisjoint(parameter.keywords):
            self.unwrap(parameter)
        declared, description = parameter.keywords.get("type"), parameter.keywords.get("description")
        if isinstance(declared, str):
            parameter.types = (declared,)
        elif isinstance(declared, list):
            parameter.types = tuple(name for name in declared if isinstance(name, str) and name != "null")
        if isinstance(description, str):
            parameter.description = description
        if parameter.depth < limits.MAX_DEPTH:
            for at, node in parameter.layers[: parameter.borrowed_from]:
                self.add_children(parameter, at, node)

    def add_children(self, parent: Parameter, at: str, node: JsonObject) -> None:
        if isinstance(properties := node.get("properties"), dict):
            listed = node.get("required")
            required = {name for name in listed if isinstance(name, str)} if isinstance(listed, list) else set()
            for name, schema in properties.items():
                path = f"{parent.path}.{name}" if parent.path else name
                child = Parameter("property", pointer.child(f"{at}/properties", name), schema, parent, path)
                child.name = name
                child.holder = at
                child.required = name in required
                self.add(child)
        if isinstance(items := node.get("items"), dict):
            self.add(Parameter("item", f"{at}/items", items, parent, f"{parent.path}[]"))
        for keyword in COMBINATORS:
            if isinstance(branches := node.get(keyword), list):
                inner = {place for place, _ in parent.layers} | {parent.null_branch}
                for index, branch in enumerate(branches):
                    if (place := f"{at}/{keyword}/{index}") not in inner and _describes_a_value(branch):
                        self.add(Parameter("option", place, branch, parent, parent.path))

    def unwrap(self, parameter: Parameter) -> None:
        """Adds the layers that references and single-branch combinators lead to."""
        while len(parameter.layers) < _MAX_LAYERS:
            layer = self.follow_reference(parameter) or _only_branch(parameter)
            if layer is None:
                break
            parameter.layers.append(layer)
        parameter.keywords = {key: value for _, node in reversed(parameter.layers) for key, value in node.items()}

    def follow_reference(self, parameter: Parameter) -> Layer | None:
        """The layer that the innermost layer's `$ref` names, unless it is missing or makes a cycle."""
        target = local_target(parameter.layers[-1][1].get("$ref"))
        if target is None or any(at == INPUT + target for at, _ in parameter.layers):
            return None
        if not isinstance(node := pointer.resolve(self.schema, target), dict):
            return None
        is_definition = target.startswith(_DEFINITION_PREFIXES) and target.count("/") == 2
        if parameter.borrowed_from is None and (target in self.opened or not is_definition):
            parameter.borrowed_from = len(parameter.layers)
        if parameter.borrowed_from is None:
            self.opened.add(target)
        parameter.definition = parameter.definition or pointer.parent_and_key(target)[1] or "#"
        return INPUT + target, node


def _only_branch(parameter: Parameter) -> Layer | None:
    """The one alternative that is left when null and "absent" are set aside. Also records the null branch."""
    at, node = parameter.layers[-1]
    for keyword in COMBINATORS:
        if not isinstance(branches := node.get(keyword), list):
            continue
        real_branches = []
        for index, branch in enumerate(branches):
            if isinstance(branch, dict) and branch.get("type") == "null":
                parameter.null_branch = f"{at}/{keyword}/{index}"
            elif branch != {"not": {}}:  # Zod's way to write "or absent"
                real_branches.append((f"{at}/{keyword}/{index}", branch))
        if len(real_branches) == 1 and isinstance(real_branches[0][1], dict) and "properties" not in node:
            return real_branches[0]
    return None


def _describes_a_value(branch: Json) -> bool:
    """A branch that only adds a condition, such as `required`, describes no value of its own."""
    return isinstance(branch, dict) and not _VALUE_KEYWORDS.isdisjoint(branch)


def readable_place(place: str) -> str:
    """`/inputSchema/properties/a/properties/b/type` as `a.b.type`."""
    if not place.startswith("/inputSchema/"):
        return ".".join(pointer.split(place))
    return ".".join(pointer.split(re.sub(r"/properties(/[^/]*)", r"\1", place.removeprefix("/inputSchema"))))
