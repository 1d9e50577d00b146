#include "model/unusable.h"

#include <fmt/format.h>
#include <array>

#include "base/text.h"
#include "base/variant.h"

namespace batchjob {

std::string to_text(const Unusable& unusable) {
  constexpr std::array kSubjects = {"job definition", "job queue", "compute environment", "scheduling policy",
                                    "consumable resource"};
  const std::string it = fmt::format("{} {}", kSubjects.at(static_cast<size_t>(unusable.subject)), unusable.name);
  return match(
      unusable.why,  //
      [&](Unusable::Missing) { return it + " does not exist yet"; },
      [&](Unusable::Disabled) { return it + " is DISABLED"; },  //
      [&](Unusable::Inactive) { return it + " is INACTIVE"; },
      [&](Unusable::NoActiveRevision) { return it + " has no ACTIVE revision"; },
      [&](const Unusable::Claimed& claimed) {
        const std::string objects = fmt::to_string(fmt::join(claimed.by, ", "));
        return fmt::format("{} is claimed by several objects ({}), so none is used", it, head(objects, 512));
      },
      [&](const Unusable::PodsRefused& refusal) {
        return fmt::format("the API server refuses the pods of {}: {}", it, refusal.message);
      },
      [&](const Unusable::TooSmall& size) {
        return fmt::format("a child needs {} vCPUs and can never fit in {}, whose maxvCpus is {}",
                           in_vcpus(size.needed), it, in_vcpus(size.limit));
      },
      [&](Unusable::TooFew few) {
        return fmt::format("a child needs {} of {}, which has only {} to give; raise its totalQuantity", few.needed, it,
                           few.most);
      },
      [&](Unusable::NotForPacks) {
        return it + " is NON_REPLENISHABLE, so it is not for packs; remove packing and raise rerun";
      },
      [&](const Unusable::OtherNodes& nodes) {
        return fmt::format("the job selects {}={} and {} selects {}", nodes.label, nodes.jobs_value, it,
                           nodes.its_value);
      });
}

}  // namespace batchjob
