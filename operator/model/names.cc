#include "model/names.h"

#include <fmt/format.h>

#include "base/text.h"

namespace batchjob {
namespace {

std::string stem(const JobId& job) {
  std::string name = job.name.substr(0, 40);
  std::ranges::replace(name, '.', '-');
  return fmt::format("{}-{}", name, digest(job.uid, 8));
}

}  // namespace

std::string indexed_job_name(const JobId& job, int64_t run) {
  return run == 0 ? stem(job) : fmt::format("{}-r{}", stem(job), run);
}

std::string pod_name(const JobId& job, PodId pod) { return fmt::format("{}-{}-{}", stem(job), pod.index, pod.ordinal); }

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
