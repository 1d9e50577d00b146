#include "control/job_events.h"

#include <fmt/format.h>

namespace batchjob::control {
namespace {

constexpr Duration kWaitingEventEvery = 1min;

kube::Event end_event(const ShownStatus& shown) {
  if (shown.phase == Phase::Failed) return {true, "Failed", shown.reason};
  return {false, "Succeeded", shown.reason.empty() ? "Every child succeeded" : shown.reason};
}

}  // namespace

kube::Event ignored_fields_event(const std::vector<std::string>& fields) {
  return {true, "IgnoredFields", fmt::format("These fields have no effect here: {}", fmt::join(fields, ", "))};
}

std::vector<kube::Event> events_for(const ShownStatus& landed, Record& record, Duration uptime) {
  const ShownStatus& before = record.stored.shown;
  std::vector<kube::Event> events;
  if (!landed.ignored_fields.empty() && landed.ignored_fields != before.ignored_fields) {
    events.push_back(ignored_fields_event(landed.ignored_fields));
  }
  if (!landed.outdated.empty() && before.outdated.empty()) events.push_back({true, "Outdated", landed.outdated});
  const bool new_run = landed.run > before.run;
  if (new_run) events.push_back({false, "NewRun", fmt::format("Run {} has begun", landed.run)});
  if (landed.announced() && (!before.announced() || new_run)) events.push_back(end_event(landed));

  const bool is_held_back = landed.waiting_for && (landed.phase <= Phase::Pending || landed.in_trouble);
  if (is_held_back && landed.reason != before.reason && uptime - record.last_waiting_event >= kWaitingEventEvery) {
    record.last_waiting_event = uptime;
    events.push_back({false, "Waiting", landed.reason});
  }
  return events;
}

}  // namespace batchjob::control
