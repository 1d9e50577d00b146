#include "simulator/backup.h"

namespace batchjob::sim {

void lose_and_restore(Universe& universe, ApiServer& server, Duration within) {
  for (const std::string plural : {"batchjobs", "batchjobpages"}) {
    for (const auto& [name, object] : server.all(plural)) {
      Json copy = pick(object, {"spec"});
      copy["metadata"] = pick(at(object, "metadata"), {"name", "labels"});
      copy["metadata"]["labels"]["velero.io/restore-name"] = "restore";
      const Duration created = universe.up_to(within / 2);
      universe.after(created, [&server, plural, name = name, copy] {
        if (server.find(plural, name).is_null()) server.create(plural, copy);
      });
      if (!object.contains("status")) continue;
      universe.after(
          created + 1ms + universe.up_to(within / 2),
          [&server, plural, name = name, status = at(object, "status")] { server.put_status(plural, name, status); });
    }
  }
  for (const char* plural : {"batchjobs", "batchjobpages", "jobs", "pods"}) {
    for (const auto& [name, object] : std::map(server.all(plural))) {
      server.remove(plural, name, false);
      server.patch(plural, name, {{"metadata", {{"finalizers", nullptr}}}});
    }
  }
}

}  // namespace batchjob::sim
