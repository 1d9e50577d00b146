// Generated from crds/source by `make generate`.
#pragma once

namespace batchjob {

/// Of `arrayProperties.size`.
inline constexpr auto kMaxArraySize = 100000;
/// Of `retryStrategy.attempts`.
inline constexpr auto kMaxAttempts = 10;
/// Of `arrayProperties.items`.
inline constexpr auto kMaxColumns = 128;
/// Of a job's copy of its items, as a page holds it.
inline constexpr auto kMaxItemsPageBytes = 1433600;
/// Of `retryStrategy.backoffSeconds`, however often it has doubled.
inline constexpr auto kMaxBackoffSeconds = 86400;
/// Entries in `cancel.earlier` and in `terminate.earlier`.
inline constexpr auto kMaxEarlierOrders = 256;
/// Entries in a queue's `status.shares`.
inline constexpr auto kMaxShares = 500;
/// Of a multi-node job.
inline constexpr auto kMaxNodes = 1000;
/// Of a consumable resource.
inline constexpr auto kMaxQuantity = 1000000000000000;
/// That may take from one NON_REPLENISHABLE resource at a time.
inline constexpr auto kMaxUnstartedPods = 2000;
/// Raise it when an earlier release would misread what this one stores.
inline constexpr auto kCheckpointFormat = 2;

}  // namespace batchjob
