#pragma once

#include <deque>
#include <functional>

#include "model/index_set.h"

namespace batchjob::client {

/// The child that wrote a line of a pack's log, if one did.
std::optional<Index> child_of(std::string_view line);

/// Picks some children's lines out of a pack's log.
class PackLog {
 public:
  /// The runner's own lines have no child.
  using Show = std::function<void(std::optional<Index> child, std::string_view line)>;

  /// With `tail`, only each child's last lines are shown, when it has no more.
  PackLog(IndexSet children, std::optional<size_t> tail, Show show)
      : children_(std::move(children)), tail_(tail), show_(std::move(show)) {}

  void add(std::string_view line);
  void finish();

  /// The children of which some lines may be missing, since the log has lost its start.
  [[nodiscard]] IndexSet cut_short() const;

 private:
  IndexSet children_;
  std::optional<size_t> tail_;
  Show show_;
  bool has_its_start_ = false;
  std::optional<Index> first_child_;
  Index last_child_ = 0;
  std::deque<std::string> held_;  // of that one
};

}  // namespace batchjob::client
