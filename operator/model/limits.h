// Generated from crds/source by `make generate`.
#pragma once

namespace batchjob {

/// Of `arrayProperties.size`.
inline constexpr int kMaxArraySize = 100000;
/// Of `retryStrategy.attempts`.
inline constexpr int kMaxAttempts = 10;
/// Entries in `cancel.earlier` and in `terminate.earlier`.
inline constexpr int kMaxEarlierOrders = 256;
/// Entries in a queue's `status.shares`.
inline constexpr int kMaxShares = 500;
/// Raise it when an earlier release would misread what this one stores.
inline constexpr int kCheckpointFormat = 2;

}  // namespace batchjob
