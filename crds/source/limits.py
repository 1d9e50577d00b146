"""Limits that both the schemas and the programs enforce. `make generate` writes them to operator/model/limits.h."""

MAX_ARRAY_SIZE = 100_000
MAX_ATTEMPTS = 10
MAX_PACK_SIZE = 1000  # as in operator/pack/pack.h
MAX_EARLIER_ORDERS = 256
MAX_SHARES = 500
CHECKPOINT_FORMAT = 2

# The name of each in C++, its value and its comment.
CONSTANTS = [
    ("kMaxArraySize", MAX_ARRAY_SIZE, "Of `arrayProperties.size`."),
    ("kMaxAttempts", MAX_ATTEMPTS, "Of `retryStrategy.attempts`."),
    ("kMaxEarlierOrders", MAX_EARLIER_ORDERS, "Entries in `cancel.earlier` and in `terminate.earlier`."),
    ("kMaxShares", MAX_SHARES, "Entries in a queue's `status.shares`."),
    ("kCheckpointFormat", CHECKPOINT_FORMAT, "Raise it when an earlier release would misread what this one stores."),
]
