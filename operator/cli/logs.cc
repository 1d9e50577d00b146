#include <future>
#include <set>

#include "cli/commands.h"
#include "cli/job_reader.h"
#include "cli/log_sources.h"
#include "cli/terminal.h"
#include "client/pack_log.h"

namespace batchjob::cli {
namespace {

/// Each holds a connection through the API server to a kubelet.
constexpr size_t kMaxStreams = 32;
constexpr Duration kLookForPodsEvery = 1s;

/// A job has nothing to show.
struct NoLog : InputError {
  using InputError::InputError;
};

class Logs {
 public:
  /// Whether other jobs' lines are shown too, so that each line must name its job.
  enum class Company : uint8_t { Alone, AmongOthers };

  Logs(Invocation& invocation, const LogsOptions& options, JobReference reference, Company company)
      : invocation_(invocation), options_(options), reference_(std::move(reference)), company_(company) {}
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
      if (shown_.empty()) {  // later, the session's thread reads these
        names_children_ = stored.job.spec.is_array && (!reference_.indexes || reference_.indexes->size() > 1);
        items_ = stored.items();
      }
      const IndexSet children = chosen_children(stored);
      const LogSources pods = finder_.look({invocation_.ns(), reference_.name, uid_}, stored, children);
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

  [[nodiscard]] bool has_failed(const client::Children& stored, Index index) const {
    if (!reference_.node) return stored.end_of(index) == Phase::Failed;
    const auto none = [](const auto&) { return nullptr; };  // only the phase is wanted
    return stored.node_at(*reference_.node, {}, none).phase == Phase::Failed;
  }

  [[nodiscard]] IndexSet chosen_children(const client::Children& stored) const {
    IndexSet chosen;
    for (Index index = 0; index < stored.job.spec.children(); ++index) {
      const bool is_named = !reference_.indexes || reference_.indexes->contains(index);
      if (is_named && (!options_.failed || has_failed(stored, index))) chosen.insert(index);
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

  /// Shows what is left to show, in the children's order.
  int finish(const client::Children& stored, const IndexSet& children, const LogSources& pods) {
    if (children.empty() && shown_.empty()) {
      throw NoLog(options_.failed ? "no child has failed" : reference_.name + " has no children");
    }
    Absences absences;
    for (Index index = 0; index < stored.job.spec.children(); ++index) {
      if (!children.contains(index)) continue;
      const std::optional<AttemptRecord> record = wanted_record(stored, index, reference_.node, options_);
      const auto [first, last] = pods.equal_range(index);
      // The pod of an earlier attempt must not pass for that of the last.
      const bool has_pod = first != last && (!record || std::prev(last)->second.attempt >= record->id);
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
    if (!wrote_ && !failed_ && options_.tail != 0 && cut_short_.empty()) remark_on_empty_log(stored, pods);
    return failed_ ? 1 : 0;
  }

  static void remark_on_empty_log(const client::Children& stored, const LogSources& pods) {
    const bool may_be_waiting =
        std::ranges::any_of(pods, [&](const auto& pod) { return pod.second.in_pack && !stored.end_of(pod.first); });
    remark(may_be_waiting ? "The log is empty. The pack may not have come to this attempt; --attempt shows another."
                          : "The log is empty.");
  }

  void show_stored_line(const AttemptRecord& attempt, Absences& absences) {
    const std::string& line = attempt.result.exit.log;
    if (line.empty() || !options_.container.empty()) {
      absences.gone.insert(attempt.id.index);
      return;
    }
    absences.only_last_line.insert(attempt.id.index);
    if (!options_.follow) await_streams(0);
    if (options_.tail == 0) return;
    const std::string shown = prefix_of(attempt.id.index) + printable(line) + '\n';
    invocation_.session().on_loop([&](kube::Client&) { write_line(shown); });
  }

  /// Throws if nothing at all was shown.
  void explain(const Absences& absences, const client::Children& stored) const {
    const client::JobSummary& summary = stored.job;
    const bool nothing_shown = shown_.empty() && absences.only_last_line.empty();
    if (nothing_shown && !summary.started && absences.gone.empty()) {
      throw NoLog(fmt::format("{} has not started: {}{}{}", reference_.name, summary.phase_name(),
                              summary.reason.empty() ? "" : ": ", summary.reason));
    }
    std::string what = options_.container.empty() ? "a container" : "container " + options_.container;
    if (options_.attempt) what = fmt::format("attempt {}", *options_.attempt);
    Words sentences;
    const auto add = [&](const IndexSet& children, const std::string& why) {
      if (children.empty()) return;
      std::string who = summary.spec.is_array ? name_children(stored, children) : reference_.name;
      if (summary.spec.is_array && company_ == Company::AmongOthers) who = reference_.name + ", " + who;
      if (children.size() > 1) who += fmt::format(" ({} in all)", children.size());
      sentences.push_back(fmt::format("{}: {}", who, why));
    };
    add(absences.only_last_line, "the pod is gone, so only the stored last line is shown");
    add(absences.gone, options_.container.empty() ? "left out, since the pod is gone and no line of it was stored"
                                                  : "left out, since the pod is gone or has not run " + what);
    add(absences.not_run, fmt::format("left out, since no pod has run {}{}", what,
                                      stored.gap_in_history().empty() ? "" : ", or it is gone"));
    add(cut_short_, "lines may be missing, since a node keeps only the end of a pack's log");
    if (nothing_shown) throw NoLog(fmt::format("there is no log: {}", fmt::join(sentences, "; ")));
    std::ranges::for_each(sentences, remark);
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
    constexpr size_t kBytesOfName = 80;
    Words parts;
    if (company_ == Company::AmongOthers) {
      parts.push_back(ChildRef{reference_.name, std::nullopt, reference_.node}.to_string());
    }
    if (names_children_) {
      const std::string name = items_ ? head(items_->name_of(index), kBytesOfName) : "";
      parts.push_back(name.empty() ? std::to_string(index) : name);
    }
    return parts.empty() ? "" : paint({fmt::format("[{}]", fmt::join(parts, ":")), Colour::Cyan}) + ' ';
  }

  void show(const std::string& prefix, std::string_view line, bool whole) {
    const std::string shown = on_terminal() ? printable(line) : std::string(line);
    write_line(prefix + shown + (whole || !prefix.empty() ? "\n" : ""));
  }

  /// What is done with the lines of one pod's log.
  struct Reader {
    kube::Transport::OnLine on_line;
    std::function<void(std::string_view unfinished_line)> on_end;
  };

  Reader reader_of_pod(Index child) {
    return {[this, prefix = prefix_of(child)](std::string_view line) { show(prefix, line, true); },
            [this, prefix = prefix_of(child)](std::string_view rest) {
              if (!rest.empty()) show(prefix, rest, on_terminal());
            }};
  }

  /// A node knows nothing of children, so it is asked for all of a pack's log, and each child's tail is taken here. A
  /// log that is being followed has no end to take that from.
  [[nodiscard]] bool node_takes_tail_of_pack() const { return options_.tail >= 0 && options_.follow; }

  Reader reader_of_pack(const IndexSet& children) {
    const bool takes_tail = options_.tail >= 0 && !options_.follow;
    const auto log =
        std::make_shared<client::PackLog>(children, takes_tail ? std::optional<size_t>(options_.tail) : std::nullopt,
                                          [this](std::optional<Index> child, std::string_view line) {
                                            show(child ? prefix_of(*child) : "", line, true);
                                          });
    return {[log](std::string_view line) { log->add(line); },
            [this, log](std::string_view rest) {
              log->add(rest);
              log->finish();
              if (!node_takes_tail_of_pack()) cut_short_.insert(log->cut_short());
            }};
  }

  /// Unless it has been shown already.
  void open(const LogSource& source) {
    const bool is_another_attempt = !children_shown_.insert(source.attempt.index).second;
    if (!shown_.insert(source.pod).second) return;
    // One at a time keeps children in order, which following several gives up.
    await_streams(options_.follow && names_children_ ? kMaxStreams - 1 : 0);
    if (is_another_attempt) remark("Another attempt, in pod " + source.pod);

    const bool node_takes_tail = source.in_pack ? node_takes_tail_of_pack() : options_.tail >= 0;
    kube::Request request = kube::get(fmt::format(
        "{}/log?container={}&follow={}{}", kube::kPods.path(invocation_.ns(), source.pod), escape(source.container),
        options_.follow, node_takes_tail ? fmt::format("&tailLines={}", *options_.tail) : ""));
    request.accept = "*/*";
    request.deadline = 24h * 365;

    const Reader reader = source.in_pack ? reader_of_pack(*source.in_pack) : reader_of_pod(source.attempt.index);
    Stream& stream = streams_.emplace_back();
    const auto on_end = [this, reader, &stream, pod = source.pod](const kube::Response& response) {
      if (response.ok()) {
        reader.on_end(response.body);
      } else {
        remark(fmt::format("error: the log of pod {}: {}", pod, kube::message_of(response)));
        failed_ = true;
      }
      stream.done.set_value();
    };
    invocation_.session().on_loop([&](kube::Client& client) {
      stream.handle = client.transport().send(std::move(request), on_end, reader.on_line);
    });
  }

  Invocation& invocation_;
  const LogsOptions& options_;
  JobReference reference_;
  Company company_;
  std::string uid_;
  std::set<std::string> shown_;
  LogFinder finder_{invocation_, options_, reference_.node};
  IndexSet cut_short_;           // the session's thread adds to it, until the last stream has ended
  bool names_children_ = false;  // each line starts with its child's name or index
  std::shared_ptr<const Items> items_;
  std::list<Stream> streams_;
  std::set<Index> children_shown_;
  std::atomic<bool> wrote_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr output_failure_;  // set before the next is
  std::atomic<bool> output_failed_ = false;
};

}  // namespace

int logs(Invocation& invocation, const LogsOptions& options) {
  const std::vector<JobReference> references = invocation.choose(options.jobs, JobReference::Nodes::Taken);
  if (!invocation.selects() && references.size() == 1) {
    return Logs(invocation, options, references.front(), Logs::Company::Alone).run();
  }
  std::optional<int> exit_code;
  Words absences;
  for (const JobReference& reference : references) {
    try {
      exit_code =
          std::max(exit_code.value_or(0), Logs(invocation, options, reference, Logs::Company::AmongOthers).run());
    } catch (const NoLog& absence) {
      absences.push_back(fmt::format("{}: {}", reference.name, absence.what()));
    }
  }
  if (!exit_code) throw InputError(fmt::format("none of these jobs has a log\n{}", fmt::join(absences, "\n")));
  if (!options.failed) std::ranges::for_each(absences, remark);
  return *exit_code;
}

}  // namespace batchjob::cli
