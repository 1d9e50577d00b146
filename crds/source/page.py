"""BatchJobPage."""

from kind import AGE, Kind, column
from limits import MAX_ITEMS_PAGE_BYTES
from schema import integer, record, rule, text

SPEC = rule(record(
    "Written by the operator alone. `kubectl batchjob children` reads it.", "number",
    number=integer("Its place among its job's pages, from 0.", minimum=0),
    lowestIndex=integer("The lowest child that it has a record of."),
    highestIndex=integer("The highest."),
    attempts=text("The records, deflated, in base64.", maxLength=512 * 1024),
    items=text("In place of records: the job's copy of its items, in the same form.", maxLength=MAX_ITEMS_PAGE_BYTES)),
    "self == oldSelf", "a page is immutable")

KIND = Kind("BatchJobPage", "bjp", None, record(
    "What a job's status has no room for: records of its attempts, or its items. It is deleted with its job.",
    "spec", spec=SPEC),
    [column("Job", r".metadata.labels.batchjob\.dev/job-name"), column("Number", ".spec.number", "integer"),
     column("From", ".spec.lowestIndex", "integer"), column("To", ".spec.highestIndex", "integer"), AGE])
