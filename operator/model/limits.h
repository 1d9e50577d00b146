// Generated from crds/source by `make generate`.
#pragma once

namespace batchjob {

/// Of `arrayProperties.size`.
inline constexpr int kMaxArraySize = 100000;
/// Of `retryStrategy.attempts`.
inline constexpr int kMaxAttempts = 10;
/// Of `arrayProperties.items`.
inline constexpr int kMaxColumns = 128;
/// Of a job's copy of its items, as a page holds it.
inline constexpr int kMaxItemsPageBytes = 1433600;
/// Of `retryStrategy.backoffSeconds`, however often it has doubled.
inline constexpr int kMaxBackoffSeconds = 86400;
/// Entries in `cancel.earlier` and in `terminate.earlier`.
inline constexpr int kMaxEarlierOrders = 256;
/// Entries in a queue's `status.shares`.
inline constexpr int kMaxShares = 500;
/// Raise it when an earlier release would misread what this one stores.
inline constexpr int kCheckpointFormat = 2;

}  // namespace batchjob
