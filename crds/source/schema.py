"""A small vocabulary for OpenAPI schemas, in which each field also carries its fate."""

from typing import Any

Schema = dict[str, Any]

# Keys of our own, which generate.py takes out.
FATE, RANGE, ONE_OF, SAME_AS = "fate", "range", "one of", "same as"
HONOURED, MAPPED, STORED, REPORTED, REFUSED, ADDED = (
    "honoured", "mapped", "ignored", "ignored, reported", "refused", "added")
PRESERVE: Schema = {"x-kubernetes-preserve-unknown-fields": True}
INT_OR_STRING: Schema = {"x-kubernetes-int-or-string": True}
COUNT_PATTERN = "^[0-9]{1,10}$"
# operator/model/amounts.cc reads these.
AMOUNT_PATTERN = r"^[0-9]{1,10}(\.[0-9]{1,9})?( ?[kKmMgGtT][iI]?[bB]?)?$"


def described(description: str, schema: Schema) -> Schema:
    return {"description": description, **schema} if description else schema


def text(description: str = "", **limits: Any) -> Schema:
    return described(description, {"type": "string", **limits})


def flag(description: str = "") -> Schema:
    return described(description, {"type": "boolean"})


def integer(description: str = "", **limits: Any) -> Schema:
    return described(description, {"type": "integer", **limits})


def number(description: str) -> Schema:
    return described(description, {"type": "number"})


def time(description: str) -> Schema:
    return text(description, format="date-time")


def choice(description: str, *values: str, **limits: Any) -> Schema:
    return text(description, enum=list(values), **limits)


def count(description: str, low: int = 0, high: int = 2**31 - 1, **limits: Any) -> Schema:
    """A whole number, bare or quoted."""
    schema = described(description, {**INT_OR_STRING, "pattern": COUNT_PATTERN, RANGE: (low, high), **limits})
    return rule(schema, f"int(self) >= {low} && int(self) <= {high}", f"must be from {low} to {high}")


def decimal(description: str, **limits: Any) -> Schema:
    """A number that may have a fraction, bare or quoted. Only a field with no type takes both."""
    return described(description, {**PRESERVE, "pattern": r"^[0-9]{1,9}(\.[0-9]{1,9})?$", "minimum": 0, **limits})


def aws_name(kind: str) -> Schema:
    return text(f"The {kind}'s name in AWS's spelling (letters, digits, - and _). Default: metadata.name.",
                maxLength=128, pattern="^([A-Za-z0-9][A-Za-z0-9_-]*)?$")


def array(description: str, items: Schema, most: int, **limits: Any) -> Schema:
    return described(description, {"type": "array", "maxItems": most, "items": items, **limits})


def keyed_by(key: str, schema: Schema) -> Schema:
    """A list in which no two items share `key`."""
    return {**schema, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [key]}


def texts(description: str = "", most: int = 4096) -> Schema:
    return array(description, text(), most)


def mapping(description: str = "", values: Schema | None = None, most: int = 1024) -> Schema:
    return described(description, {"type": "object", "maxProperties": most, "additionalProperties": values or text()})


def record(description: str = "", required: str = "", /, **fields: Schema) -> Schema:
    schema: Schema = {"type": "object", "properties": fields}
    return described(description, {**schema, "required": required.split()} if required else schema)


def anything(description: str = "") -> Schema:
    return described(description, {"type": "object", **PRESERVE})


def rule(schema: Schema, expression: str, message: str, field: str = "") -> Schema:
    """Adds a CEL rule, whose message is reported at `field`."""
    added = {"rule": expression, "message": message, **({"fieldPath": "." + field} if field else {})}
    return {**schema, "x-kubernetes-validations": [*schema.get("x-kubernetes-validations", []), added]}


def rule_with_number(schema: Schema, expression: str, message: str, value: str, field: str) -> Schema:
    """The same, where `%d` in the message stands for the CEL expression `value`."""
    result = rule(schema, expression, message.replace("%d", "a higher value"), field)
    result["x-kubernetes-validations"][-1]["messageExpression"] = f"'{message}'.format([{value}])"
    return result


def how_many_of(names: tuple[str, ...]) -> str:
    return " + ".join(f"(has(self.{name}) ? 1 : 0)" for name in names)


def one_of(schema: Schema, *names: str) -> Schema:
    """A record that must have exactly one of these fields."""
    return {**rule(schema, f"{how_many_of(names)} == 1", f"give exactly one of {', '.join(names)}"), ONE_OF: list(names)}


def at_most_one_of(schema: Schema, *names: str) -> Schema:
    return rule(schema, f"{how_many_of(names)} <= 1", f"give only one of {', '.join(names)}")


def given(path: str) -> str:
    """CEL: the text at `path` is set and not empty."""
    return f"(has({path}) && {path} != '')"


def unchanged(field: str, new: str = "self", old: str = "oldSelf") -> str:
    return f"(has({new}.{field}) ? has({old}.{field}) && {new}.{field} == {old}.{field} : !has({old}.{field}))"


def with_fate(fate: str, schema: Schema, remark: str = "") -> Schema:
    return {**schema, FATE: fate, "description": f"{schema.get('description', '')} {remark}".strip()}


def added(schema: Schema) -> Schema:
    """Not a field of the AWS request."""
    return with_fate(ADDED, schema)


def same_as(path: str, schema: Schema) -> Schema:
    """A field that is described in another place. Without its descriptions, the CRD stays small enough to apply."""
    def bare(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {key: bare(inner) for key, inner in value.items() if key != "description"}
    return {"description": f"As {path}.", **bare(schema), SAME_AS: path}


def mapped(schema: Schema, to: str) -> Schema:
    return with_fate(MAPPED, schema, f"Mapped by an entry with `{to}` in the queue's awsResources.")


def stored(schema: Schema) -> Schema:
    return with_fate(STORED, schema, "AWS plumbing: stored, with no effect.")


def reported(schema: Schema) -> Schema:
    return with_fate(REPORTED, schema, "It has no effect, and is listed in status.ignoredFields.")


