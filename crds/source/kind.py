from dataclasses import dataclass

from schema import Schema, texts

IGNORED_FIELDS = texts("Fields that are set, have no effect here, and may be missed.", 64)


@dataclass
class Kind:
    name: str
    short_name: str
    aws_request: str | None  # None if users do not write it
    schema: Schema
    columns: list[Schema]
    name_field: str | None = None  # of the spec, if references use that

    @property
    def plural(self) -> str:
        singular = self.name.lower()
        return singular[:-1] + "ies" if singular.endswith("y") else singular + "s"


def column(name: str, path: str, kind: str = "string", wide: bool = False) -> Schema:
    return {"name": name, "jsonPath": path, "type": kind, **({"priority": 1} if wide else {})}


AGE = column("Age", ".metadata.creationTimestamp", "date")
