#include "model/shares.h"

#include <cmath>

namespace batchjob {

Json write_shares(const std::vector<ShareUse>& shares) {
  Json list = Json::array();
  for (const ShareUse& use : shares) {
    list.push_back({{"shareIdentifier", use.share},
                    {"vcpus", in_vcpus(use.millicpus)},
                    {"recentVcpuSeconds", use.vcpu_seconds},
                    {"asOf", format_time(use.as_of)}});
  }
  return list;
}

std::vector<ShareUse> read_shares(const Json& list) {
  constexpr double kBeyondAnyUse = 1e15;
  const auto amount = [&](const Json& value) {
    return value.is_number() ? std::clamp(value.get<double>(), 0.0, kBeyondAnyUse) : 0.0;
  };
  std::vector<ShareUse> shares;
  for (const Json& use : list) {
    shares.push_back({text(use, "shareIdentifier"), std::llround(amount(at(use, "vcpus")) * 1000),
                      amount(at(use, "recentVcpuSeconds")), timestamp(use, "asOf").value_or(Time())});
  }
  return shares;
}

}  // namespace batchjob
