#pragma once

#include <memory>

#include "client/session.h"
#include "model/page.h"

namespace batchjob::client {

/// One job's, by number.
using Pages = std::map<int64_t, std::shared_ptr<const HistoryPage>>;
/// Gives the pages with this stem, of which there should be `count`.
using FindPages = std::function<Pages(const std::string& stem, int64_t count)>;

/// The label selector for the pages with this stem.
std::string selector_for_pages(const std::string& stem);
/// Asks the API server each time.
FindPages pages_from(Session& session, const std::string& ns);
/// Asks it once, for those of every job. That is quicker for many jobs, since it goes over all to select any.
FindPages all_pages_from(Session& session, const std::string& ns);

/// The records of a job's attempts, from its status and its pages. A page is decompressed when it is first needed.
class AttemptHistory {
 public:
  AttemptHistory(const History& stored, const Pages& pages);

  /// Oldest first. With `other_node`, of that node of a multi-node job.
  std::vector<AttemptRecord> of(Index index, std::optional<Index> other_node);

  /// Of all nodes but the main one.
  std::vector<AttemptRecord> of_other_nodes();

  /// Those that are missing, and those that have been found damaged so far.
  [[nodiscard]] int64_t lost_pages() const { return lost_pages_; }

 private:
  struct Entry {
    int64_t page = 0;
    AttemptRecord attempt;
  };

  void decompress_pages_of(Index index);
  [[nodiscard]] std::vector<AttemptRecord> between(PodId first, PodId last) const;
  void add(std::vector<AttemptRecord> attempts, int64_t page);

  std::multimap<int64_t, std::shared_ptr<const HistoryPage>> compressed_;  // by their lowest index
  std::map<PodId, Entry> entries_;  // by the pod that each would have had to itself
  int64_t lost_pages_ = 0;
};

}  // namespace batchjob::client
