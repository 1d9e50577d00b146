#include "model/names.h"

#include <fmt/format.h>

#include "base/text.h"

namespace batchjob {
namespace {

std::string run_name(std::string_view stem, int64_t run) {
  return run == 0 ? std::string(stem) : fmt::format("{}-r{}", stem, run);
}

std::string pod_name_from(std::string_view stem, PodId pod) {
  return fmt::format("{}-{}-{}", stem, pod.index, pod.ordinal);
}

/// Takes `-NUMBER` off the end of a name.
std::optional<uint32_t> take_number(std::string_view& name) {
  const size_t dash = name.rfind('-');
  if (dash == std::string_view::npos) return std::nullopt;
  const auto number = parse_number<uint32_t>(name.substr(dash + 1));
  name = name.substr(0, dash);
  return number;
}

}  // namespace

std::string name_stem(const JobId& job) {
  std::string name = job.name.substr(0, 40);
  std::ranges::replace(name, '.', '-');
  return fmt::format("{}-{}", name, digest(job.uid, 8));
}

std::string indexed_job_name(const JobId& job, int64_t run) { return run_name(name_stem(job), run); }

std::string pod_name(const JobId& job, PodId pod) { return pod_name_from(name_stem(job), pod); }

std::optional<PodName> parse_pod_name(std::string_view name) {
  std::string_view stem = name;
  const auto ordinal = take_number(stem);
  const auto index = take_number(stem);
  if (!ordinal || !index || name != pod_name_from(stem, {*index, *ordinal})) return std::nullopt;
  return PodName{std::string(stem), {*index, *ordinal}};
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
