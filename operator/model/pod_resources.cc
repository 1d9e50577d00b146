#include "model/pod_resources.h"

#include <cmath>

#include "base/text.h"

namespace batchjob {
namespace {

constexpr double kMebibyte = 0x1p20;

/// In units of `unit`, rounded. The API server has put the quantity in its canonical form.
int64_t read_quantity(const Json& value, double unit) {
  constexpr double kBeyondAnyNode = 1e12;
  static const std::map<std::string, double> kScale = {{"n", 1e-9},    {"u", 1e-6},    {"m", 1e-3},    {"", 1},
                                                       {"k", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12},
                                                       {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"Ti", 0x1p40}};
  if (value.is_null()) return 0;
  const std::string quantity = spelled(value);
  const size_t suffix = std::min(quantity.find_first_not_of("0123456789.e-"), quantity.size());
  const double number = parse_number<double>(quantity.substr(0, suffix)).value_or(0);
  const auto scale = kScale.find(quantity.substr(suffix));
  if (scale == kScale.end()) return std::llround(kBeyondAnyNode);
  return std::llround(std::clamp(number * scale->second / unit, 0.0, kBeyondAnyNode));
}

Resources read_amounts(const Json& amounts) {
  Resources resources{read_quantity(at(amounts, "cpu"), 1e-3), read_quantity(at(amounts, "memory"), kMebibyte)};
  for (const auto& [name, amount] : amounts.items()) {
    if (name.ends_with("/gpu")) resources.gpus += read_quantity(amount, 1);
  }
  return resources;
}

/// Of a container or a pod. A limit stands in for a request that is not given.
Resources requests_of(const Json& holder) {
  const Json& requests = at(holder, "resources", "requests");
  const Resources asked = read_amounts(requests);
  const Resources limits = read_amounts(at(holder, "resources", "limits"));
  return {requests.contains("cpu") ? asked.millicpus : limits.millicpus,
          requests.contains("memory") ? asked.mebibytes : limits.mebibytes, std::max(asked.gpus, limits.gpus)};
}

Resources sum_of(Resources a, Resources b) {
  return {a.millicpus + b.millicpus, a.mebibytes + b.mebibytes, a.gpus + b.gpus};
}

Resources most_of(Resources a, Resources b) {
  return {std::max(a.millicpus, b.millicpus), std::max(a.mebibytes, b.mebibytes), std::max(a.gpus, b.gpus)};
}

}  // namespace

void multiply_memory(Json& holder, double factor) {
  for (const char* kind : {"requests", "limits"}) {
    const int64_t mebibytes = read_quantity(at(holder, "resources", kind, "memory"), kMebibyte / factor);
    if (mebibytes > 0) holder["resources"][kind]["memory"] = std::to_string(mebibytes) + "Mi";
  }
}

Resources requested_resources(const Json& pod_spec) {
  // Sidecars run throughout, and other init containers one at a time.
  Resources together;
  Resources peak = requests_of(pod_spec);
  for (const Json& container : at(pod_spec, "initContainers")) {
    const Resources with_it = sum_of(together, requests_of(container));
    peak = most_of(peak, with_it);
    if (text(container, "restartPolicy") == "Always") together = with_it;
  }
  for (const Json& container : at(pod_spec, "containers")) together = sum_of(together, requests_of(container));
  peak = most_of(peak, together);
  if (peak.millicpus == 0) peak.millicpus = 1000;
  return sum_of(peak, read_amounts(at(pod_spec, "overhead")));
}

}  // namespace batchjob
