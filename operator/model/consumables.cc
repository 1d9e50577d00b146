#include "model/consumables.h"

#include <fmt/format.h>

#include <sstream>

#include "base/text.h"
#include "model/limits.h"
#include "model/names.h"
#include "model/overrides.h"

namespace batchjob {
namespace {

int64_t as_quantity(std::optional<int64_t> number) { return std::clamp<int64_t>(number.value_or(0), 0, kMaxQuantity); }

Quantities read_list(const Json& properties) {
  Quantities quantities;
  for (const Json& entry : at(properties, "consumableResourceList")) {
    int64_t& quantity = quantities[name_in(text(entry, "consumableResource"))];
    quantity = as_quantity(quantity + as_quantity(integer(entry, "quantity")));
  }
  return quantities;
}

}  // namespace

Quantities read_requirements(const Json& spec) {
  Quantities quantities = read_list(at(spec, "consumableResourcePropertiesOverride"));
  quantities.merge(read_list(at(spec, "consumableResourceProperties")));
  std::erase_if(quantities, [](const auto& entry) { return entry.second == 0; });
  return quantities;
}

void note_quantities(Json& container, const Quantities& quantities) {
  if (quantities.empty()) return;
  std::vector<std::string> words;
  for (const auto& [name, quantity] : quantities) words.push_back(fmt::format("{}={}", name, quantity));
  put_by("name", container["env"],
         {{"name", variable::kConsumables}, {"value", fmt::to_string(fmt::join(words, " "))}});
}

Quantities quantities_in(const Json& pod_spec) {
  Quantities quantities;
  for (const Json& container : at(pod_spec, "containers")) {
    const std::string& noted = text(element_with(at(container, "env"), "name", variable::kConsumables), "value");
    if (noted.empty()) continue;
    std::istringstream words(noted);
    for (std::string word; words >> word;) {
      const size_t equals = word.find('=');
      const int64_t quantity = as_quantity(parse_number<int64_t>(word.substr(equals + 1)));
      if (quantity > 0) quantities[word.substr(0, equals)] = quantity;
    }
  }
  return quantities;
}

ConsumableSpec read_consumable_spec(const Json& spec) {
  using enum ConsumableSpec::Type;
  return {text(spec, "resourceType") == "NON_REPLENISHABLE" ? NonReplenishable : Replenishable,
          as_quantity(integer(spec, "totalQuantity"))};
}

Json write_ledger(const Ledger& ledger) {
  Json unstarted = Json::array();
  for (const auto& [pod, charge] : ledger.unstarted) {
    unstarted.push_back({{"pod", pod}, {"jobUid", charge.job_uid}, {"quantity", charge.quantity}});
  }
  return {{"spent", ledger.spent}, {"unstarted", std::move(unstarted)}};
}

std::optional<Ledger> read_ledger(const Json& status) {
  const std::optional<int64_t> spent = integer(status, "ledger", "spent");
  if (!spent) return std::nullopt;
  Ledger ledger{as_quantity(spent)};
  for (const Json& entry : at(status, "ledger", "unstarted")) {
    ledger.unstarted[text(entry, "pod")] = {text(entry, "jobUid"), as_quantity(integer(entry, "quantity"))};
  }
  return ledger;
}

}  // namespace batchjob
