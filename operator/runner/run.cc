#include "runner/run.h"

#include <fcntl.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "pack/child_values.h"
#include "pack/report.h"
#include "runner/processes.h"

namespace batchjob::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using End = PackReport::End;

/// How often the note and the timeout are looked at while a child runs.
constexpr auto kLookEvery = 100ms;
/// As containerd gives it.
constexpr int kCodeIfNotExecuted = 128;

std::chrono::sys_seconds time_of_day() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// Tells when the kernel has killed a process of this container for its memory.
class MemoryKills {
 public:
  MemoryKills() : events_(File::for_reading("/sys/fs/cgroup/memory.events")) {
    if (!events_.is_open()) events_ = File::for_reading("/sys/fs/cgroup/memory/memory.oom_control");  // cgroup v1
    count_ = count();
  }
  /// Since the last call.
  bool any_more() {
    const std::string before = std::exchange(count_, count());
    return count_ != before;
  }

 private:
  [[nodiscard]] std::string count() const {
    const std::string events = events_.contents();
    for (std::string_view rest = events; !rest.empty();) {
      std::string_view line = take_until(rest, '\n');
      if (take_until(line, ' ') == "oom_kill") return std::string(line);
    }
    return "";
  }

  File events_;
  std::string count_;
};

class Runner {
 public:
  Runner(Pack pack, ChildValues values, const Paths& paths, Command container)
      : pack_(std::move(pack)),
        values_(std::move(values)),
        container_(std::move(container)),
        note_path_(paths.note),
        report_file_(checked(open(paths.report.c_str(), O_RDWR | O_CLOEXEC), "cannot open " + paths.report)) {}

  void run() {
    mark_start_of_log();
    for (const Pack::Child& child : pack_.children) {
      const bool is_first = &child == pack_.children.data();
      if (processes_.told_to_stop() || !note().empty()) break;
      if (!is_first && (Clock::now() >= began_ + pack_.max_seconds || !report_.has_room(pack_.report_bytes))) break;
      const PackReport::Result result = run_child(child);
      report_.add(result, pack_.report_bytes);
      if (!result.is_success() && pack_.after_failure == Pack::AfterFailure::Stop) break;
      // Under cgroup v2 the kernel kills the rest of the container next, and the next child must not be blamed.
      if (result.end == End::OutOfMemory) break;
    }
    report_file_.replace_contents(report_.text());
  }

 private:
  /// Why the runner has told a child to stop.
  struct Stopping {
    End end;
    Clock::time_point kill_at;
  };

  [[nodiscard]] std::string note() const { return File::for_reading(note_path_).contents(); }

  PackReport::Result run_child(const Pack::Child& child) {
    written_ = report_.text_while_running();
    report_file_.replace_contents(written_);
    childs_message_ = {};
    PackReport::Result result = execute(child);
    const bool ran_out_of_memory = memory_kills_.any_more();
    if (ran_out_of_memory && result.end == End::Exited && result.code != 0) result.end = End::OutOfMemory;
    if (!result.is_success()) take_childs_message();
    if (!childs_message_.text().empty()) result.line = childs_message_.text();
    result.took = std::max(time_of_day() - last_end_, 0s);
    last_end_ += result.took;
    return result;
  }

  /// A child may write a termination message of its own over the report. As in a pod, it then stands for its output.
  /// The report is put back, or a kill of the container would lose every earlier child's result.
  void take_childs_message() {
    const std::string contents = report_file_.contents();
    if (contents == written_) return;
    childs_message_.add(std::string_view(contents).substr(contents.starts_with(written_) ? written_.size() : 0));
    report_file_.replace_contents(written_);
  }

  PackReport::Result execute(const Pack::Child& child) {
    Output output(child.index);
    const std::vector<std::string>& row = values_.rows.at(&child - pack_.children.data());
    if (const int error = processes_.start(command_of(child, values_.names, row, container_))) {
      output.add("cannot run \"" + container_.words.front() + "\": " + std::generic_category().message(error) + '\n');
      return {.end = End::NotExecuted, .code = kCodeIfNotExecuted, .line = output.last_line()};
    }
    const Clock::time_point started = Clock::now();
    Clock::time_point next_look = started + kLookEvery;
    std::optional<Stopping> stopping;
    while (true) {
      if (const std::optional<int> code = processes_.wait(output, kLookEvery)) {
        // A process that is told to stop may exit with 0, though its work is not done.
        const End end_if_left_alone = processes_.told_to_stop() ? End::Interrupted : End::Exited;
        return {.end = stopping ? stopping->end : end_if_left_alone,
                .code = *code,
                .line = pack_.last_line == Pack::LastLine::Reported ? output.last_line() : ""};
      }
      const Clock::time_point now = Clock::now();
      if (now < next_look) continue;
      next_look = now + kLookEvery;
      take_childs_message();
      if (stopping && now >= stopping->kill_at) processes_.signal_child(SIGKILL);
      if (const auto end = stopping ? std::nullopt : reason_to_stop(child, now - started)) {
        stopping = {*end, now + pack_.grace_period};
        processes_.signal_child(SIGTERM);
      }
    }
  }

  [[nodiscard]] std::optional<End> reason_to_stop(const Pack::Child& child, Clock::duration running_for) const {
    if (note_stops(note(), child.index)) return End::Terminated;
    if (pack_.timeout && running_for >= *pack_.timeout) return End::TimedOut;
    return std::nullopt;
  }

  Processes processes_;
  Pack pack_;
  ChildValues values_;
  Command container_;
  std::string note_path_;
  File report_file_;
  std::string written_;  // what the report file should hold
  LastLine childs_message_;
  MemoryKills memory_kills_;
  Clock::time_point began_ = Clock::now();
  std::chrono::sys_seconds last_end_ = time_of_day();
  PackReport report_{last_end_};
};

}  // namespace

void run_pack(const Paths& paths, Command container) {
  std::optional<Pack> pack = parse_pack(container.take(kPackVariable));
  std::optional<ChildValues> values =
      parse_child_values(container.take(kValuesVariable), pack ? pack->children.size() : 0);
  const auto lacks = [&](std::string_view variable) { return container.value_of(variable).empty(); };
  if (!pack || !values || lacks(kIndexVariable) || lacks(kAttemptVariable) ||
      std::ranges::any_of(values->names, lacks)) {
    throw std::runtime_error("the variables that the operator sets are missing or damaged");
  }
  Runner(std::move(*pack), std::move(*values), paths, std::move(container)).run();
}

}  // namespace batchjob::runner
