#pragma once

#include <map>

#include "base/json.h"
#include "kube/transport.h"
#include "simulator/virtual_loop.h"

namespace batchjob::sim {

/// As much of an API server as the operator meets, in one namespace: versions, preconditions, patches, finalizers,
/// graceful deletion, and a history to watch. It validates nothing but a Job's status.
/// Only an event may be in another namespace.
class ApiServer {
 public:
  struct Change {
    std::string plural;
    Json before;  ///< Null if it was created.
    Json after;   ///< Null if it was removed.
  };

  explicit ApiServer(Universe& universe) : universe_(universe) {}

  kube::Response handle(const kube::Request& request);

  /// Null if there is none.
  [[nodiscard]] const Json& find(const std::string& plural, const std::string& name) const;
  const std::map<std::string, Json>& all(const std::string& plural) { return objects_[plural]; }
  /// An object that has a UID keeps it, as one restored from a backup does.
  void create(const std::string& plural, Json object);
  /// Does nothing if there is no such object.
  void patch(const std::string& plural, const std::string& name, const Json& patch);
  void remove(const std::string& plural, const std::string& name, bool gracefully = true);
  /// Replaces the whole status.
  void put_status(const std::string& plural, const std::string& name, const Json& status);

  /// A change's version is its position here, plus one.
  [[nodiscard]] const std::vector<Change>& history() const { return history_; }
  /// The line that a watch on `target` gets for a change, or "".
  [[nodiscard]] std::string event_for(const std::string& target, size_t position) const;

  std::vector<std::function<void(const Change&)>> observers;
  /// Sees the body of each write that comes as a request. It may change that, or return a refusal.
  std::function<std::optional<kube::Response>(const std::string& method, const std::string& plural, Json& body)> admit;

 private:
  void store(const std::string& plural, const std::string& name, Json after);
  kube::Response list(const std::string& plural, const std::string& target);
  /// A whole watch, which ends at the present.
  [[nodiscard]] kube::Response replay(const std::string& target) const;
  kube::Response post(const kube::Request& request, const std::string& plural, Json object);
  kube::Response update(const kube::Request& request, const std::string& plural, const std::string& name,
                        const Json& body);

  Universe& universe_;
  std::map<std::string, std::map<std::string, Json>> objects_;
  std::vector<Change> history_{1};
};

/// The value of a query parameter, or "".
std::string parameter_of(const std::string& target, const std::string& name);

}  // namespace batchjob::sim
