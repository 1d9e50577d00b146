"""A BatchJob's arrayProperties."""

from limits import MAX_ARRAY_SIZE, MAX_COLUMNS, MAX_PACK_SIZE
from schema import INT_OR_STRING, Schema, added, array, count, mapping, one_of, record, text, texts

OBJECT_NAME = "[a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?"

ITEMS = added(one_of(record(
    "In place of size: a child for each item. Each column is a parameter, Ref::path, and a variable, ITEM_PATH. The "
    "job keeps its own copy. Until it has one, this may change in an edit that raises rerun.",
    configMap=record("A table with a header, or plain lines.", "name key",
                     name=text("The ConfigMap. It need not exist yet.", maxLength=253, pattern="^[a-z0-9][-.a-z0-9]*$"),
                     key=text("Its key. One that ends in .csv or .tsv always has a header.", maxLength=253,
                              pattern="^[-._a-zA-Z0-9]+$")),
    matrix={**mapping("Every combination of these values. Quote numbers.",
                      array("", text(), MAX_ARRAY_SIZE, minItems=1), MAX_COLUMNS), "minProperties": 1},
    jobId=text("One of its prerequisites: an array's items, or as many children as a plain job's output size says.",
               maxLength=63, pattern=f"^{OBJECT_NAME}$")),
    "configMap", "matrix", "jobId"))

PACKING = added(record(
    "Runs many children in each pod, one after another. It may change in an edit that raises rerun.", "childrenPerPod",
    childrenPerPod=count("The most children in one pod.", 1, MAX_PACK_SIZE),
    maxSeconds=count("After this long a pod starts no more children, and the rest go to another. Default: 60.", 1, 86400),
    entrypoint=texts("The image's ENTRYPOINT, or [] if it has none. If the job gives no arguments, add the image's CMD. "
                     "Required unless the container has a Kubernetes command, which replaces both.", 64)))


def failures(description: str, least: int) -> Schema:
    """A number of children, or a share of them."""
    return added({"description": description, **INT_OR_STRING, "minimum": least, "maxLength": 8,
                  "pattern": rf"^([{least}-9][0-9]{{0,5}}|(100|[0-9]{{1,2}}(\.[0-9]{{1,3}})?)%)$"})


PROPERTIES = one_of(record(
    "Makes this an array job, whose children differ only in AWS_BATCH_JOB_ARRAY_INDEX and in their items.",
    size=count("How many children.", 1, MAX_ARRAY_SIZE),
    items=ITEMS,
    parallelism=added(count("The most live pods at once. It may change.", 1)),
    packing=PACKING,
    toleratedFailures=failures('The array succeeds with this many failed children, such as 3 or "5%". A share is '
                               "rounded down.", 0),
    stopAfterFailures=failures("Once this many children have failed, the rest are cancelled. A share is rounded up. It "
                               "may change in an edit that raises rerun.", 1)),
    "size", "items")
