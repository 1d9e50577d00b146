#include "simulator/runner.h"

#include "support/pod_facts.h"

namespace batchjob::sim {
namespace {

std::chrono::sys_seconds in_whole_seconds(Time time) { return std::chrono::floor<std::chrono::seconds>(time); }

}  // namespace

int job_of(const Json& pod) { return std::stoi(test::variable_of(pod, "AWS_BATCH_JOB_ID").substr(1)); }

std::vector<Child> children_of(const Json& pod) {
  const std::optional<Pack> pack = test::pack_in(pod);
  if (!pack) {
    return {{job_of(pod), std::stoi(test::variable_of(pod, "JOB_COMPLETION_INDEX")),
             std::stoi(test::variable_of(pod, "AWS_BATCH_JOB_ATTEMPT"))}};
  }
  std::vector<Child> children;
  for (const Pack::Child& child : pack->children) {
    children.push_back({job_of(pod), static_cast<int>(child.index), static_cast<int>(child.attempt)});
  }
  return children;
}

Runner::Runner(const Json& pod, Time now, FlawOf flaw_of, Observer observer)
    : pack_(test::pack_in(pod).value()),
      children_(children_of(pod)),
      began_(now),
      flaw_of_(std::move(flaw_of)),
      observer_(std::move(observer)),
      report_(in_whole_seconds(now)) {}

bool Runner::advance(const Json& pod, Time now) {
  const std::string& note = text(pod, "metadata", "annotations", "batchjob.dev/end-pack");
  if (is_running()) {
    const ChildRun run = runs_.back();
    const Workload::Flaw flaw = flaw_of_(run.child);
    if (note_stops(note, run.child.index)) {
      end_child(pod, {PackReport::End::Terminated}, now);
    } else if (flaw != Workload::Flaw::Hangs) {
      end_child(
          pod,
          {.end = PackReport::End::Exited, .code = static_cast<int>(flaw), .line = std::to_string(run.child.index)},
          now);
    } else if (now >= run.start + pack_.timeout.value()) {
      end_child(pod, {PackReport::End::TimedOut}, now);
    } else {
      return true;
    }
  }
  if (!may_start_another(note, now)) return false;
  runs_.push_back({children_[runs_.size()], in_whole_seconds(now)});
  observer_(pod, runs_);
  return true;
}

bool Runner::may_start_another(const std::string& note, Time now) const {
  if (runs_.size() == children_.size() || !note.empty()) return false;
  if (runs_.empty()) return true;
  const bool stops = pack_.after_failure == Pack::AfterFailure::Stop && !runs_.back().result.is_success();
  return !stops && now < began_ + pack_.max_seconds;
}

void Runner::end_child(const Json& pod, PackReport::Result result, Time now) {
  result.took = std::chrono::floor<std::chrono::seconds>(now - runs_.back().start);
  runs_.back().result = result;
  report_.add(std::move(result), pack_.report_bytes);
  observer_(pod, runs_);
}

void Runner::interrupt(const Json& pod, Time now) {
  if (is_running()) end_child(pod, {PackReport::End::Interrupted}, now);
}

std::string Runner::report() const { return is_running() ? report_.text_while_running() : report_.text(); }

}  // namespace batchjob::sim
