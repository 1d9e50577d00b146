// GetLogEvents and FilterLogEvents.
#include <spdlog/spdlog.h>

#include "gateway/log_reader.h"
#include "gateway/operations.h"

namespace batchjob::gateway {
namespace {

using Start = LogQuery::Start;

/// The log of one container, which in a pack has the streams of many children.
struct ContainerLog {
  LogPodPointer pod;
  std::string container;
};

[[noreturn]] void no_such_stream() {
  throw AwsError(400, "ResourceNotFoundException",
                 "The specified log stream does not exist. A log lasts as long as its pod.");
}

std::optional<ContainerLog> log_for(const Call& call, const std::optional<LogStream>& stream) {
  const LogPodPointer pod = stream ? call.store.log_pod(stream->pod) : nullptr;
  const std::optional<std::string> container = pod ? pod->container_for(stream->container) : std::nullopt;
  if (!container) return std::nullopt;
  return ContainerLog{pod, *container};
}

/// Throws ApiError.
LogReader read_log(const Call& call, const ContainerLog& log, LogQuery query, Duration within) {
  // A kubelet drops each line that is older than this, in whole seconds. Positions need the lines just before.
  const Time since = Time(Duration(query.from.milliseconds())) - 1s;
  kube::Request request = kube::get(
      fmt::format("{}/log?timestamps=true&container={}{}", kube::kPods.path(call.store.to.ns, log.pod->name),
                  escape(log.container), since > log.pod->created ? "&sinceTime=" + escape(format_time(since)) : ""));
  request.accept = "*/*";
  request.deadline = within;
  query.of_pack = log.pod->has_children_in(log.container);
  LogReader reader(std::move(query));
  const kube::Response response =
      call.store.to.session.read_lines(std::move(request), [&](std::string_view line) { return reader.add(line); });
  if (!response.ok()) throw client::ApiError(response);
  // While the pod runs, the rest of its last line may be yet to come.
  if (log.pod->ended) reader.add(response.body);
  return reader;
}

/// `startFromHead` has another default in each call.
LogQuery read_query(const Json& request, Start usual_start) {
  LogQuery query{.from = LogPosition::at_milliseconds(integer(request, "startTime").value_or(0)), .start = usual_start};
  if (request.contains("startFromHead")) query.start = flag(request, "startFromHead") ? Start::Oldest : Start::Newest;
  const int64_t limit = integer(request, "limit").value_or(query.room.events);
  if (limit < 1 || std::cmp_greater(limit, query.room.events)) {
    throw InputError(fmt::format("limit must be from 1 to {}", query.room.events));
  }
  query.room.events = limit;
  return query;
}

/// It carries its direction, since some clients send it with no `startFromHead`.
std::string write_token(Start start, LogPosition position) {
  return fmt::format("{}/{}/{}", start == Start::Oldest ? 'f' : 'b', position.nanoseconds, position.repeat);
}

void resume_from(LogQuery& query, std::string_view token) {
  const size_t last_slash = token.rfind('/');
  const bool has_form = (token.starts_with("f/") || token.starts_with("b/")) && last_slash > 1;
  const auto nanoseconds = has_form ? parse_number<int64_t>(token.substr(2, last_slash - 2)) : std::nullopt;
  const auto repeat = parse_number<uint32_t>(token.substr(last_slash + 1));
  if (!nanoseconds || !repeat) throw InputError("The specified nextToken is invalid.");
  query.start = token.front() == 'f' ? Start::Oldest : Start::Newest;
  if (query.start == Start::Oldest) {
    query.from = std::max(query.from, {*nanoseconds, *repeat});
  } else {
    query.to = std::min(query.to, {*nanoseconds, *repeat});
  }
}

Json event_as_json(LogEvent event) {
  Json view;
  view["timestamp"] = view["ingestionTime"] = event.position.milliseconds();
  view["message"] = std::move(event.message);
  return view;
}

/// Goes through the logs that a request of FilterLogEvents means, one after another. So a page costs a bounded number
/// of requests, however many pods there are.
class LogSearch {
 public:
  explicit LogSearch(const Call& call)
      : call_(call),
        query_(read_query(call.request, Start::Oldest)),
        prefix_(text(call.request, "logStreamNamePrefix")),
        matches_(read_filter_pattern(text(call.request, "filterPattern"))),
        token_(read_token(call.request)) {
    for (const std::string& name : call.names("logStreamNames")) names_.insert(name);
    if (!names_.empty() && !prefix_.empty()) throw InputError("Give logStreamNames or logStreamNamePrefix, not both.");
    if (names_.empty()) check_log_group(call.request);
    if (const auto end = integer(call.request, "endTime")) {
      query_.to = LogPosition::at_milliseconds(std::min(*end, INT64_MAX - 1) + 1);
    }
    find_logs();
  }

  Json page() && {
    const bool forward = query_.start == Start::Oldest;
    std::vector<std::pair<std::string, ContainerLog>> logs(logs_.begin(), logs_.end());
    if (!forward) std::ranges::reverse(logs);
    const std::string& resumed = text(token_, "log");
    std::erase_if(logs, [&](const auto& log) {
      return !resumed.empty() && (forward ? log.first < resumed : log.first > resumed);
    });

    Json reply = {{"events", Json::array()}, {"searchedLogStreams", Json::array()}};
    for (size_t read = 0; const auto& [key, log] : logs) {
      const bool may_read = read == 0 || (read < kMostLogsAPage && call_.time_to_ask() > 2 * kTimeForEachOfMany);
      const std::optional<std::string> rest = may_read ? search(key, log) : "";
      if (rest) {
        reply["nextToken"] = to_base64(serialize({{"log", key}, {"rest", *rest}, {"until", query_.to.milliseconds()}}));
        break;
      }
      ++read;
    }
    for (auto& [place, event] : events_) reply["events"].push_back(std::move(event));
    if (!forward) std::ranges::reverse(reply["events"].get_ref<Json::array_t&>());
    return reply;
  }

 private:
  static constexpr size_t kMostLogsAPage = 32;
  /// A lost node does not answer, and must not hide the logs of the others.
  static constexpr Duration kTimeForEachOfMany = 5s;
  /// A client that follows several logs asks again from the newest time that it has seen. A line that another pod wrote
  /// just before that would be lost, so the newest lines wait until every log has them.
  static constexpr Duration kTimeToSettle = 2s;

  static Json read_token(const Json& request) {
    if (!is_set(at(request, "nextToken"))) return {};
    Json token = parse_json(from_base64(text(request, "nextToken")).value_or(""));
    if (text(token, "log").empty()) throw InputError("The specified nextToken is invalid.");
    return token;
  }

  void add_log(const ContainerLog& log) {
    const bool is_too_old = log.pod->ended && *log.pod->ended < Time(Duration(query_.from.milliseconds()));
    if (!is_too_old) {
      logs_.emplace(fmt::format("{} {} {}", format_time(log.pod->created), log.pod->name, log.container), log);
    }
  }

  void add_logs_of(const LogPodPointer& pod) {
    const JobPointer job = call_.store.jobs().find(call_.store.to.ns, pod->job);
    if (!job) return;
    for (const std::string& container : pod->containers) {
      // In a pack, the prefix may go on into a child's index.
      const std::string name = LogStream{pod->word_for(container), pod->name}.name(job->summary);
      if (name.starts_with(prefix_) || (pod->pack && prefix_.starts_with(name))) add_log({pod, container});
    }
  }

  void find_logs() {
    for (const std::string& name : names_) {
      if (const auto log = log_for(call_, LogStream::parse(name))) add_log(*log);
    }
    if (names_.empty()) std::ranges::for_each(call_.store.log_pods(), std::bind_front(&LogSearch::add_logs_of, this));
    const bool any_runs = std::ranges::any_of(logs_, [](const auto& log) { return !log.second.pod->ended; });
    if (const auto until = integer(token_, "until")) {
      query_.to = std::min(query_.to, LogPosition::at_milliseconds(*until));
    } else if (any_runs && names_.size() != 1) {
      query_.to =
          std::min(query_.to, LogPosition::at_milliseconds((call_.now - kTimeToSettle).time_since_epoch().count()));
    }
  }

  /// Adds the log's events. Returns where to go on in it, if they do not all fit.
  std::optional<std::string> search(const std::string& key, const ContainerLog& log) try {
    const JobPointer job = call_.store.jobs().find(call_.store.to.ns, log.pod->job);
    if (!job) return std::nullopt;
    const auto stream_of = [&](const LogEvent& event) {
      return LogStream{log.pod->word_for(log.container), log.pod->name, event.child}.name(job->summary);
    };
    LogQuery query = query_;
    const std::string rest = key == text(token_, "log") ? text(token_, "rest") : "";
    if (!rest.empty()) resume_from(query, rest);
    query.wanted = [&](const LogEvent& event) {
      return matches_(event.message) && (!event.child || (names_.empty() ? stream_of(event).starts_with(prefix_)
                                                                         : names_.contains(stream_of(event))));
    };
    LogReader reader =
        read_log(call_, log, std::move(query), logs_.size() > 1 ? kTimeForEachOfMany : call_.time_to_ask());
    query_.room = reader.room_left();
    if (reader.events.empty()) return reader.has_more() ? std::optional(rest) : std::nullopt;

    const LogPosition edge =
        query_.start == Start::Oldest ? reader.events.back().position.next() : reader.events.front().position;
    const std::string log_id = std::to_string(std::stoull(digest(key, 12), nullptr, 16));
    for (LogEvent& event : reader.events) {
      const std::string id = fmt::format("{:019}{:06}{}", event.position.nanoseconds, event.position.repeat, log_id);
      const std::string stream = stream_of(event);
      Json& view = events_[id] = event_as_json(std::move(event));
      view["logStreamName"] = stream;
      view["eventId"] = id;
    }
    return reader.has_more() ? std::optional(write_token(query_.start, edge)) : std::nullopt;
  } catch (const client::ApiError& error) {
    const bool is_of_this_pod = error.status != 401 && error.status != 403 && error.status != 429;
    if (error.status != 404 && !(is_of_this_pod && names_.empty() && api_server_answers())) throw;
    spdlog::warn("Left out the log of pod {}: {}", log.pod->name, error.what());
    return std::nullopt;
  }

  [[nodiscard]] bool api_server_answers() const {
    kube::Request request = kube::get("/version");
    request.deadline = kTimeForEachOfMany;
    return call_.store.to.session.send(std::move(request)).ok();
  }

  const Call& call_;
  LogQuery query_;
  std::string prefix_;
  std::set<std::string> names_;
  std::function<bool(std::string_view)> matches_;
  Json token_;
  std::map<std::string, ContainerLog> logs_;  // the oldest pod first
  std::map<std::string, Json> events_;        // by id, which sorts by time
};

}  // namespace

// Any group will do, since a client asks for the one that the job's logConfiguration names.
Json get_log_events(const Call& call) try {
  const std::optional<LogStream> stream = LogStream::parse(call.required("logStreamName"));
  const std::optional<ContainerLog> log = log_for(call, stream);
  if (!log) no_such_stream();
  // If a pack's init container has failed, each child's stream is the whole log of that container.
  const bool by_child = log->pod->has_children_in(log->container);
  if (stream->child ? !log->pod->pack : by_child) no_such_stream();
  LogQuery query = read_query(call.request, Start::Newest);
  if (const auto end = integer(call.request, "endTime")) query.to = LogPosition::at_milliseconds(*end);
  const std::string& token = text(call.request, "nextToken");
  if (!token.empty()) resume_from(query, token);
  query.wanted = [&](const LogEvent& event) { return !by_child || event.child == stream->child; };

  LogReader reader = read_log(call, *log, query, call.time_to_ask());
  std::deque<LogEvent>& events = reader.events;
  // With no events, the token that was given comes back, which is how clients know the end.
  const bool forward = query.start == Start::Oldest;
  Json reply = {
      {"nextForwardToken", write_token(Start::Oldest, events.empty() ? query.from : events.back().position.next())},
      {"nextBackwardToken", write_token(Start::Newest, events.empty() ? query.from : events.front().position)}};
  if (events.empty() && !token.empty()) reply[forward ? "nextForwardToken" : "nextBackwardToken"] = token;
  Json& list = reply["events"] = Json::array();
  for (LogEvent& event : events) list.push_back(event_as_json(std::move(event)));
  return reply;
} catch (const client::ApiError& error) {
  if (error.status == 404) no_such_stream();
  throw;
}

Json filter_log_events(const Call& call) { return LogSearch(call).page(); }

}  // namespace batchjob::gateway
