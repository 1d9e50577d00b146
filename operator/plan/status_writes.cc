#include "plan/status_writes.h"

namespace batchjob::plan {
namespace {

constexpr Duration kWriteEvery = 1s;
/// Long enough for a change that is about to be overtaken to share a write with its successor.
constexpr Duration kGatherFor = 100ms;
/// For a write that only tells users, and stores nothing.
constexpr Duration kLongestReportDelay = 10s;

}  // namespace

std::optional<Duration> StatusWrites::schedule(const Progress& progress, Duration uptime, const Traffic& traffic) {
  if (progress.urgency() == Urgency::None) return std::nullopt;
  if (progress.urgency() == Urgency::Now) return uptime;
  if (!wanted_from_) wanted_from_ = std::max(uptime + kGatherFor, written_at_ + kWriteEvery);
  if (!progress.all_stored()) return wanted_from_;
  return std::max(*wanted_from_, due_when_quiet(*wanted_from_, kLongestReportDelay, traffic.quiet_from));
}

void StatusWrites::sent(const Checkpoint& checkpoint, Duration uptime) {
  wanted_from_.reset();
  sent_at_ = uptime;
  sent_ = {checkpoint.run, checkpoint.end.has_value()};
}

void StatusWrites::landed(StatusStored::How how) {
  refused_ = false;
  stored_ = sent_;
  if (how == StatusStored::How::AlreadyThere) return;
  written_at_ = sent_at_;
  ++stored_count_;
}

}  // namespace batchjob::plan
