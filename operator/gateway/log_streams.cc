// DescribeLogStreams.
#include "gateway/operations.h"

namespace batchjob::gateway {
namespace {

/// Sorts the other way round.
std::string inverted(std::string key) {
  for (char& byte : key) byte = static_cast<char>(~static_cast<unsigned char>(byte));
  return key + '\xFF';
}

int64_t in_milliseconds(Time time) { return time.time_since_epoch().count(); }

}  // namespace

Json describe_log_streams(const Call& call) {
  check_log_group(call.request);
  const std::string& prefix = text(call.request, "logStreamNamePrefix");
  const std::string& order = text(call.request, "orderBy");
  const bool by_time = order == "LastEventTime";
  if (!by_time && !order.empty() && order != "LogStreamName") {
    throw InputError("orderBy is LogStreamName or LastEventTime");
  }
  if (by_time && !prefix.empty()) throw InputError("Cannot order by LastEventTime with a logStreamNamePrefix.");

  std::map<std::string, std::pair<std::string, LogPodPointer>> ordered;
  for (const LogPodPointer& pod : call.store.log_pods()) {
    const JobPointer job = call.store.jobs().find(call.store.to.ns, pod->job);
    for (const LogStream& stream : job ? pod->streams() : std::vector<LogStream>()) {
      std::string name = stream.name(job->summary);
      if (!name.starts_with(prefix)) continue;
      // To know a stream's last event would take a request for each, so the pod's end stands in.
      std::string key =
          by_time ? fmt::format("{:020} {}", in_milliseconds(pod->ended.value_or(Time::max())), name) : name;
      ordered.try_emplace(flag(call.request, "descending") ? inverted(std::move(key)) : std::move(key), std::move(name),
                          pod);
    }
  }

  Json paging = pick(call.request, {"nextToken"});
  if (call.request.contains("limit")) paging["maxResults"] = at(call.request, "limit");
  Page page(paging, 50);
  for (const auto& [key, stream] : ordered) {
    const auto describe = [&, &name = stream.first, &pod = *stream.second] {
      const int64_t last = in_milliseconds(std::min(pod.ended.value_or(call.now), call.now));
      return Json{{"logStreamName", name},
                  {"arn", fmt::format("arn:aws:logs:{}:{}:log-group:{}:log-stream:{}", call.region, client::kAccount,
                                      kLogGroup, name)},
                  {"creationTime", in_milliseconds(pod.created)},
                  {"firstEventTimestamp", in_milliseconds(pod.created)},
                  {"lastEventTimestamp", last},
                  {"lastIngestionTime", last}};
    };
    if (!page.add(key, describe)) break;
  }
  return std::move(page).reply("logStreams");
}

}  // namespace batchjob::gateway
