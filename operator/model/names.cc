#include "model/names.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/limits.h"

namespace batchjob {
namespace {

std::string run_name(std::string_view stem, int64_t run) {
  return run == 0 ? std::string(stem) : fmt::format("{}-r{}", stem, run);
}

std::string pod_name_from(std::string_view stem, PodId pod) {
  return fmt::format("{}-{}", host_name(stem, pod), pod.is_pack() ? pod.pack_number() : pod.attempt().ordinal);
}

/// Takes `-WORD` off the end of a name.
std::string_view take_last_word(std::string_view& name) {
  const size_t dash = name.rfind('-');
  if (dash == std::string_view::npos) return "";
  return std::exchange(name, name.substr(0, dash)).substr(dash + 1);
}

}  // namespace

std::string name_stem(const JobId& job) {
  std::string name = job.name.substr(0, 40);
  std::ranges::replace(name, '.', '-');
  return fmt::format("{}-{}", name, digest(job.uid, 8));
}

std::string indexed_job_name(const JobId& job, int64_t run) { return run_name(name_stem(job), run); }

std::string pod_name(const JobId& job, PodId pod) { return pod_name_from(name_stem(job), pod); }

std::string host_name(std::string_view indexed_job, PodId pod) {
  if (pod.is_pack()) return fmt::format("{}-{}", indexed_job, kPackInName);
  if (pod.is_other_node()) return fmt::format("{}-n{}", indexed_job, pod.node_index());
  return fmt::format("{}-{}", indexed_job, pod.attempt().index);
}

std::optional<PodName> parse_pod_name(std::string_view name) {
  std::string_view stem = name;
  const auto number = parse_number<uint32_t>(take_last_word(stem));
  const std::string_view place = take_last_word(stem);
  if (!number || *number >= INT32_MAX) return std::nullopt;
  PodId id = PodId::of_pack(*number);
  if (const auto index = parse_number<Index>(place)) id = PodId({*index, *number});
  const auto node = place.starts_with('n') ? parse_number<Index>(place.substr(1)) : std::nullopt;
  if (node && *node < kMaxNodes) id = PodId::of_node(*node, *number);
  if (name != pod_name_from(stem, id)) return std::nullopt;
  return PodName{std::string(stem), id};
}

std::optional<int64_t> parse_indexed_job_name(std::string_view name, std::string_view stem) {
  const int64_t run = parse_number<int64_t>(name.substr(std::min(name.size(), stem.size() + 2))).value_or(0);
  return name == run_name(stem, run) ? std::optional(run) : std::nullopt;
}

std::string legal_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (is_alphanumeric(c)) {
      name += static_cast<char>(std::tolower(c));
    } else if (!name.empty()) {
      name += '-';
    }
  }
  if (name == text && !name.empty() && name.size() <= 63 && name.back() != '-') return name;
  return fmt::format("{:.54}{}{}", name, name.empty() ? "" : "-", digest(text, 8));
}

std::string name_in(std::string_view reference) {
  return std::string(reference.starts_with("arn:") ? reference.substr(reference.find('/') + 1) : reference);
}

}  // namespace batchjob
