#!/usr/bin/python3
"""Writes the CRDs and all that is derived from them. With --check, fails if any is out of date."""

import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

import capacity
import consumable
import definition
import job
import limits
import page
from kind import Kind
from schema import (ADDED, AMOUNT_PATTERN, FATE, HONOURED, INT_OR_STRING, ONE_OF, PRESERVE, RANGE, REFUSED, REPORTED,
                    SAME_AS, STORED, Schema)

GROUP = "batchjob.dev"
KINDS = [job.KIND, definition.KIND, capacity.QUEUE, capacity.POLICY, capacity.ENVIRONMENT, consumable.KIND, page.KIND]
REPO = Path(__file__).resolve().parents[2]
NOTICE = "Generated from crds/source by `make generate`."

FIELDS_PAGE = f"""<!-- {NOTICE} -->
# AWS fields

Each kind's `spec` is an AWS Batch request, and each field of it has one of these fates. A row stands for all that is
beneath it, unless a deeper row says otherwise. `""` and `[]` mean unset. As on AWS, `vcpus` and `memory` give way to
`resourceRequirements`, and are then reported.

| fate | meaning |
| --- | --- |
| honoured | It acts as on AWS. `kubectl explain` has the details. |
| mapped | The queue's [`awsResources`](queues.md#aws-resources) says what it stands for. Until then the job waits, and shows the line to add. |
| ignored | It is stored and has no effect. |
| ignored, reported | The same, but you may miss it, so it is listed in `status.ignoredFields` and in a Warning event. |
| refused | `kubectl apply` fails, and says why. |
"""

REFERENCE_PAGE = f"""<!-- {NOTICE} -->
# Reference

Every field that acts, in `{GROUP}/v1alpha1`. [AWS fields](aws-fields.md) lists those that are ignored or refused.
"""
TYPE_NAMES = {"text": "text", "count": "integer", "amount": "number", "memory": "integer", "flag": "boolean"}


def plain(value: Any) -> Any:
    """A deep copy without our own keys, so that YAML needs no aliases."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if key not in (FATE, RANGE, ONE_OF, SAME_AS)}
    return [plain(item) for item in value] if isinstance(value, list) else value


def crd(kind: Kind) -> Schema:
    singular = kind.name.lower()
    version: Schema = {"name": "v1alpha1", "served": True, "storage": True, "additionalPrinterColumns": kind.columns,
               **({"subresources": {"status": {}}} if "status" in kind.schema["properties"] else {}),
               "schema": {"openAPIV3Schema": kind.schema}}
    if kind is job.KIND:
        version["selectableFields"] = [{"jsonPath": ".spec.runId"}]
    elif kind.name_field:
        # So that one can be looked up by the name that references use, with no list of all.
        version["selectableFields"] = [{"jsonPath": f".spec.{kind.name_field}"}]
    return {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{kind.plural}.{GROUP}"},
            "spec": {"group": GROUP, "scope": "Namespaced",
                     "names": {"kind": kind.name, "singular": singular, "plural": kind.plural,
                               "shortNames": [kind.short_name], **({"categories": ["batchjob-all"]} if kind.aws_request else {})},
                     "versions": [version]}}


def fates(schema: Schema, prefix: str = "", inherited: str = "") -> Iterator[tuple[str, str]]:
    """The top-level fields, and the deeper ones whose fate differs from their parent's."""
    for name, field in schema.get("items", schema).get("properties", {}).items():
        fate = field.get(FATE, inherited or HONOURED)
        if fate == ADDED:
            continue
        if SAME_AS in field:
            yield prefix + name, f"as `{field[SAME_AS]}`"
            continue
        if fate != inherited:
            yield prefix + name, fate
        yield from fates(field, f"{prefix}{name}.", fate)


def shape(schema: Schema) -> Any:
    """What operator/client/fields.cc knows of a field: the type that AWS gives it, and its limits."""
    if schema.get(FATE) == REFUSED:
        return "refused " + schema["x-kubernetes-validations"][0]["message"]
    if "items" in schema:
        return [shape(schema["items"])]
    if "additionalProperties" in schema:
        return {"*": shape(schema["additionalProperties"])}
    if schema.get("type") == "object":
        others = {"*": "any"} if PRESERVE.items() <= schema.items() else {}
        required = {"!": schema["required"]} if "required" in schema else {}
        choices = {"|": schema[ONE_OF]} if ONE_OF in schema else {}
        return {name: shape(field) for name, field in schema.get("properties", {}).items()} | others | required | choices
    if RANGE in schema:
        return "count {} {}".format(*schema[RANGE])
    if schema.get("type") == "integer":
        return "count"
    if schema.get("pattern") == AMOUNT_PATTERN:
        return "memory" if INT_OR_STRING.items() <= schema.items() else "amount"
    if "enum" in schema:
        return "|" + "|".join(value for value in schema["enum"] if value) + "|"
    if schema.get("type") == "string" or INT_OR_STRING.items() <= schema.items():
        return "text"
    return "flag" if schema.get("type") == "boolean" else "amount"


def reference_rows(schema: Schema, prefix: str = "", given: Schema | None = None) -> Iterator[str]:
    """A row for each field that acts. One that is the same as in `given` only refers to that."""
    holder = schema.get("items", schema)
    for name, field in holder.get("properties", {}).items():
        if field.get(FATE) in (STORED, REPORTED, REFUSED):
            continue
        form = shape(field)
        choices = " or ".join(f"`{value}`" for value in field.get("enum", []) if value)
        kind = choices or ("list" if isinstance(form, list) else "map" if isinstance(form, dict) else TYPE_NAMES[form.split()[0]])
        required = ", required" if name in holder.get("required", []) else ""
        repeated = given is not None and "properties" in field and plain(field) == plain(given.get(name))
        meaning = "As in a BatchJob." if repeated else field.get("description", "").replace("*", r"\*")
        yield f"| `{prefix}{name}` | {kind}{required} | {meaning} |\n"
        if not repeated and SAME_AS not in field:
            yield from reference_rows(field, f"{prefix}{name}{'[]' if 'items' in field else ''}.")


def reference() -> str:
    manual = REFERENCE_PAGE
    for kind in KINDS:
        manual += f"\n## {kind.name}\n\n{kind.schema['description']}\n"
        given = None if kind is job.KIND else job.ROOT["properties"]["spec"]["properties"]
        for part, schema in kind.schema["properties"].items():
            manual += f"\n### {kind.name} {part}\n\n{schema['description']}\n\n| field | type | meaning |\n| --- | --- | --- |\n"
            manual += "".join(reference_rows(schema, given=given))
    return manual


def wrapped(value: Any) -> str:
    """JSON in lines of a readable length, none of which ends within a text."""
    guarded = re.sub(r'"[^"]*"', lambda text: text[0].replace(" ", "\0"), json.dumps(value))
    return textwrap.fill(guarded, 116, break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def limits_header() -> str:
    constants = "".join(f"/// {comment}\ninline constexpr auto {name} = {value};\n" for name, value, comment in limits.CONSTANTS)
    return f"// {NOTICE}\n#pragma once\n\nnamespace batchjob {{\n\n{constants}\n}}  // namespace batchjob\n"


def outputs() -> Iterator[tuple[str, str]]:
    fields = FIELDS_PAGE
    for kind in KINDS:
        text = f"# {NOTICE}\n" + yaml.safe_dump(plain(crd(kind)), sort_keys=False, width=120, allow_unicode=True)
        for folder in ["crds", "charts/batchjob-operator/files"]:
            yield f"{folder}/{kind.plural}.yaml", text
        if not kind.aws_request:
            continue
        fields += f"\n## {kind.aws_request}: {kind.name}\n\n| field | fate |\n| --- | --- |\n"
        fields += "".join(f"| `{path}` | {fate} |\n" for path, fate in fates(kind.schema["properties"]["spec"]))
    yield "docs/aws-fields.md", fields
    yield "docs/reference.md", reference()
    yield "operator/model/limits.h", limits_header()
    shapes = {kind.name: shape(kind.schema["properties"]["spec"]) for kind in KINDS if kind.aws_request}
    yield "operator/client/spec_shapes.inc", f'// {NOTICE}\nR"({wrapped(shapes)})"\n'


def main() -> None:
    for name, text in outputs():
        path = REPO / name
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is out of date: run `make generate`")


if __name__ == "__main__":
    main()
