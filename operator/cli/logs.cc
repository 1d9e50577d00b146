#include <future>
#include <set>

#include "cli/commands.h"
#include "cli/job_reader.h"
#include "cli/terminal.h"
#include "model/pod_identity.h"
#include "model/read_containers.h"

namespace batchjob::cli {
namespace {

/// Each holds a connection through the API server to a kubelet.
constexpr size_t kMaxStreams = 32;
constexpr Duration kLookForPodsEvery = 1s;

struct LogSource {
  std::string pod;
  PodId id;
  std::string container;
};

/// The container that failed, else the job's own first one.
std::string telling_container(const Json& pod) {
  for (const Json& status : at(pod, "status", "initContainerStatuses")) {
    const bool sidecar = is_sidecar(pod, text(status, "name"));
    if (!sidecar && integer(status, "state", "terminated", "exitCode").value_or(0) != 0) return text(status, "name");
  }
  if (is_set(element_with(at(pod, "spec", "containers"), "name", kMainContainer))) return std::string(kMainContainer);
  const std::string& own = text(pod, "metadata", "annotations", annotation::kContainers);
  const Json& containers = at(pod, "spec", "containers");
  const Json& first_own = element_with(containers, "name", own.substr(0, own.find(',')));
  return text(first_own.is_null() ? containers.at(0) : first_own, "name");
}

bool has_started(const Json& pod, const std::string& container) {
  return std::ranges::any_of(std::array{"containerStatuses", "initContainerStatuses"}, [&](const char* list) {
    const Json& state = at(element_with(at(pod, "status", list), "name", container), "state");
    return state.contains("running") || state.contains("terminated");
  });
}

class Logs {
 public:
  Logs(Invocation& invocation, const LogsOptions& options)
      : invocation_(invocation), options_(options), reference_(options.job) {}
  Logs(const Logs&) = delete;
  Logs& operator=(const Logs&) = delete;
  ~Logs() {
    if (!streams_.empty()) invocation_.session().stop();
  }

  int run() {
    while (true) {
      // Before the pods, so that the last look at them comes after the end.
      const JobReader reader(invocation_, invocation_.job(reference_));
      const client::Children& stored = reader.children;
      if (uid_.empty()) uid_ = stored.job.id.uid;
      prefixed_ = stored.job.spec.is_array && (!reference_.indexes || reference_.indexes->size() > 1);
      const IndexSet children = chosen_children(stored);
      const std::multimap<Index, LogSource> pods = latest_pods(children);
      if (!options_.follow || uid_ != stored.job.id.uid || have_ended(stored, children)) {
        return finish(stored, children, pods);
      }
      for (const auto& [index, source] : pods) open(source);
      std::this_thread::sleep_for(kLookForPodsEvery);
      check_output();
    }
  }

 private:
  struct Stream {
    kube::Handle handle;
    std::promise<void> done;
    std::future<void> ended = done.get_future();
  };

  /// The children whose logs are not shown.
  struct Absences {
    IndexSet only_last_line;
    IndexSet gone;
    IndexSet not_run;
  };

  [[nodiscard]] IndexSet chosen_children(const client::Children& stored) const {
    IndexSet chosen;
    for (Index index = 0; index < stored.job.spec.size; ++index) {
      const bool is_named = !reference_.indexes || reference_.indexes->contains(index);
      if (is_named && (!options_.failed || stored.end_of(index) == Phase::Failed)) chosen.insert(index);
    }
    return chosen;
  }

  [[nodiscard]] bool have_ended(const client::Children& stored, const IndexSet& children) const {
    const client::JobSummary& summary = stored.job;
    if (summary.has_ended || !summary.current || !reference_.indexes || children.empty()) return summary.has_ended;
    for (Index index = children.front(); index <= children.back(); ++index) {
      if (children.contains(index) && !stored.end_of(index)) return false;
    }
    return true;
  }

  /// The last ended attempt that ran a container, of those that were asked for.
  [[nodiscard]] std::optional<AttemptRecord> wanted_record(const client::Children& stored, Index index) const {
    std::optional<AttemptRecord> wanted;
    for (AttemptRecord& attempt : stored.records_of(index)) {
      const bool has_run = attempt.started || attempt.result.exit.code;  // an init container leaves only the code
      const bool is_asked_for = !options_.attempt || std::cmp_equal(attempt.number, *options_.attempt);
      if (has_run && is_asked_for) wanted = std::move(attempt);
    }
    return wanted;
  }

  /// Shows what is left to show, in the children's order.
  int finish(const client::Children& stored, const IndexSet& children, const std::multimap<Index, LogSource>& pods) {
    if (children.empty() && shown_.empty()) throw InputError("no child has failed");
    Absences absences;
    for (Index index = 0; index < stored.job.spec.size; ++index) {
      if (!children.contains(index)) continue;
      const std::optional<AttemptRecord> record = wanted_record(stored, index);
      const auto [first, last] = pods.equal_range(index);
      // The pod of an earlier attempt must not pass for that of the last.
      const bool has_pod = first != last && (!record || std::prev(last)->second.id >= record->pod);
      if (has_pod) {
        std::for_each(first, last, [this](const auto& pod) { open(pod.second); });
      } else if (record && !shown_.contains(stored.pod_of(*record))) {
        show_stored_line(*record, absences);
      } else if (!children_shown_.contains(index)) {
        absences.not_run.insert(index);
      }
    }
    await_streams(0);
    check_output();
    explain(absences, stored);
    if (!wrote_ && !failed_ && options_.tail != 0) remark("The log is empty.");
    return failed_ ? 1 : 0;
  }

  void show_stored_line(const AttemptRecord& attempt, Absences& absences) {
    const std::string& line = attempt.result.exit.log;
    if (line.empty() || !options_.container.empty()) {
      absences.gone.insert(attempt.pod.index);
      return;
    }
    absences.only_last_line.insert(attempt.pod.index);
    if (!options_.follow) await_streams(0);
    if (options_.tail == 0) return;
    const std::string shown = prefix_of(attempt.pod.index) + printable(line) + '\n';
    invocation_.session().on_loop([&](kube::Client&) { write_line(shown); });
  }

  /// Throws if nothing at all was shown.
  void explain(const Absences& absences, const client::Children& stored) const {
    const client::JobSummary& summary = stored.job;
    const bool nothing_shown = shown_.empty() && absences.only_last_line.empty();
    if (nothing_shown && !summary.started && absences.gone.empty()) {
      throw InputError(fmt::format("{} has not started: {}{}{}", reference_.name, summary.phase_name(),
                                   summary.reason.empty() ? "" : ": ", summary.reason));
    }
    std::string what = options_.container.empty() ? "a container" : "container " + options_.container;
    if (options_.attempt) what = fmt::format("attempt {}", *options_.attempt);
    Words sentences;
    const auto add = [&](const IndexSet& children, const std::string& why) {
      if (children.empty()) return;
      std::string who = summary.spec.is_array ? name_children(children.to_string()) : reference_.name;
      if (children.size() > 1) who += fmt::format(" ({} in all)", children.size());
      sentences.push_back(fmt::format("{}: {}", who, why));
    };
    add(absences.only_last_line, "the pod is gone, so only the stored last line is shown");
    add(absences.gone, options_.container.empty() ? "left out, since the pod is gone and no line of it was stored"
                                                  : "left out, since the pod is gone or has not run " + what);
    add(absences.not_run, fmt::format("left out, since no pod has run {}{}", what,
                                      stored.gap_in_history().empty() ? "" : ", or it is gone"));
    if (nothing_shown) throw InputError(fmt::format("there is no log: {}", fmt::join(sentences, "; ")));
    std::ranges::for_each(sentences, remark);
  }

  /// For each child, the last pod that has a log.
  std::multimap<Index, LogSource> latest_pods(const IndexSet& children) {
    std::string selector = fmt::format("{}={}", label::kJobName, reference_.name);
    if (children.size() == 1) selector += fmt::format(",{}={}", label::kIndex, children.front());
    if (options_.attempt) selector += fmt::format(",{}={}", label::kAttempt, *options_.attempt);
    std::map<PodId, LogSource> all;
    invocation_.session().list(kube::kPods, invocation_.ns(), selector, [&](const Json& pod) {
      const auto identity = identify_pod(pod);
      if (!identity || !identity->is_of({"", reference_.name, uid_}) || !children.contains(identity->id.index)) return;
      const std::string container = options_.container.empty() ? telling_container(pod) : options_.container;
      if (has_started(pod, container)) all[identity->id] = {text(pod, "metadata", "name"), identity->id, container};
    });
    std::multimap<Index, LogSource> latest;
    for (const auto& [order, source] : all) {
      // While following, an attempt that came and went between two looks is not passed over.
      if (const auto earlier = latest.find(source.id.index); !looked_before_ && earlier != latest.end()) {
        passed_over_.insert(latest.extract(earlier).mapped().pod);
      }
      if (!passed_over_.contains(source.pod)) latest.emplace(source.id.index, source);
    }
    looked_before_ = true;
    return latest;
  }

  /// The session's thread prints, and cannot throw to us.
  void check_output() const {
    if (output_failed_) std::rethrow_exception(output_failure_);
  }

  void write_line(const std::string& line) {
    if (output_failed_) return;
    wrote_ = true;
    try {
      print(line);
    } catch (const std::exception&) {
      output_failure_ = std::current_exception();
      output_failed_ = true;
    }
  }

  void await_streams(size_t most) {
    for (; streams_.size() > most; check_output()) {
      const auto ended = std::ranges::find_if(
          streams_, [](const Stream& stream) { return stream.ended.wait_for(0s) == std::future_status::ready; });
      if (ended == streams_.end()) {
        streams_.front().ended.wait_for(50ms);
        continue;
      }
      invocation_.session().on_loop([&](kube::Client&) { streams_.erase(ended); });
    }
  }

  [[nodiscard]] std::string prefix_of(Index index) const {
    return prefixed_ ? paint({fmt::format("[{}]", index), Colour::Cyan}) + ' ' : "";
  }

  /// Unless it has been shown already.
  void open(const LogSource& source) {
    if (!shown_.insert(source.pod).second) return;
    // One at a time keeps children in order, which following several gives up.
    await_streams(options_.follow && prefixed_ ? kMaxStreams - 1 : 0);
    kube::Request request = kube::get(fmt::format(
        "{}/log?container={}&follow={}{}", kube::kPods.path(invocation_.ns(), source.pod), escape(source.container),
        options_.follow, options_.tail >= 0 ? fmt::format("&tailLines={}", *options_.tail) : ""));
    request.accept = "*/*";
    request.deadline = 24h * 365;
    if (children_shown_.contains(source.id.index)) remark("Another attempt, in pod " + source.pod);
    children_shown_.insert(source.id.index);
    const std::string prefix = prefix_of(source.id.index);
    const auto write = [this, prefix](std::string_view line, bool whole) {
      const std::string shown = on_terminal() ? printable(line) : std::string(line);
      write_line(prefix + shown + (whole || !prefix.empty() ? "\n" : ""));
    };
    Stream& stream = streams_.emplace_back();
    const auto on_end = [this, write, &stream, pod = source.pod](const kube::Response& response) {
      if (response.ok() && !response.body.empty()) write(response.body, on_terminal());
      if (!response.ok()) remark(fmt::format("error: the log of pod {}: {}", pod, kube::message_of(response)));
      failed_ = failed_ || !response.ok();
      stream.done.set_value();
    };
    invocation_.session().on_loop([&](kube::Client& client) {
      stream.handle =
          client.transport().send(std::move(request), on_end, [write](std::string_view line) { write(line, true); });
    });
  }

  Invocation& invocation_;
  const LogsOptions& options_;
  JobReference reference_;
  std::string uid_;
  std::set<std::string> shown_;
  std::set<std::string> passed_over_;
  bool looked_before_ = false;
  bool prefixed_ = false;  // each line starts with its child's index
  std::list<Stream> streams_;
  std::set<Index> children_shown_;
  std::atomic<bool> wrote_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr output_failure_;  // set before the next is
  std::atomic<bool> output_failed_ = false;
};

}  // namespace

int logs(Invocation& invocation, const LogsOptions& options) { return Logs(invocation, options).run(); }

}  // namespace batchjob::cli
