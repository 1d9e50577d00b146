"""Limits that both the schemas and the programs enforce. `make generate` writes them to operator/model/limits.h."""

MAX_ARRAY_SIZE = 100_000
MAX_ATTEMPTS = 10
MAX_PACK_SIZE = 1000  # as in operator/pack/pack.h
MAX_COLUMNS = 128
MAX_ITEMS_PAGE_BYTES = 1400 * 1024
MAX_BACKOFF_SECONDS = 86_400
MAX_EARLIER_ORDERS = 256
MAX_SHARES = 500
MAX_NODES = 1000
MAX_QUANTITY = 10**15
MAX_UNSTARTED_PODS = 2000
CHECKPOINT_FORMAT = 2

# The name of each in C++, its value and its comment.
CONSTANTS = [
    ("kMaxArraySize", MAX_ARRAY_SIZE, "Of `arrayProperties.size`."),
    ("kMaxAttempts", MAX_ATTEMPTS, "Of `retryStrategy.attempts`."),
    ("kMaxColumns", MAX_COLUMNS, "Of `arrayProperties.items`."),
    ("kMaxItemsPageBytes", MAX_ITEMS_PAGE_BYTES, "Of a job's copy of its items, as a page holds it."),
    ("kMaxBackoffSeconds", MAX_BACKOFF_SECONDS, "Of `retryStrategy.backoffSeconds`, however often it has doubled."),
    ("kMaxEarlierOrders", MAX_EARLIER_ORDERS, "Entries in `cancel.earlier` and in `terminate.earlier`."),
    ("kMaxShares", MAX_SHARES, "Entries in a queue's `status.shares`."),
    ("kMaxNodes", MAX_NODES, "Of a multi-node job."),
    ("kMaxQuantity", MAX_QUANTITY, "Of a consumable resource."),
    ("kMaxUnstartedPods", MAX_UNSTARTED_PODS, "That may take from one NON_REPLENISHABLE resource at a time."),
    ("kCheckpointFormat", CHECKPOINT_FORMAT, "Raise it when an earlier release would misread what this one stores."),
]
