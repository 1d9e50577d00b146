#pragma once

#include <span>

#include "base/json.h"
#include "model/checkpoint.h"

// BatchJobPages, which hold what a job's status has no room for: records of attempts, or its copy of its items.
namespace batchjob {

/// What the names of a job's pages start with, and what their label says. A restore from a backup does not change it.
std::string page_stem(const JobId& job, const Checkpoint& checkpoint);
std::string page_name(std::string_view stem, int64_t number);

Json make_page(const JobId& job, const std::string& stem, int64_t number, std::span<const AttemptRecord> attempts);

Json make_page(const JobId& job, const std::string& stem, int64_t number, const Items& items);

/// A JSON patch that makes the job the page's owner. It fails on an object that only has the page's name.
Json adoption_patch(const JobId& job, const std::string& stem);

/// A page as it was read. Its records stay compressed until one of its children is asked for.
struct HistoryPage {
  explicit HistoryPage(const Json& page);

  std::string stem;
  int64_t number;
  int64_t lowest_index;
  int64_t highest_index;
  std::string attempts;
  std::string items;
};

}  // namespace batchjob
