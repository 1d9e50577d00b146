#include "control/items_reader.h"

#include "base/text.h"
#include "control/refusals.h"
#include "model/limits.h"
#include "model/names.h"
#include "model/page.h"
#include "model/read_items.h"

namespace batchjob::control {
namespace {

/// Or else why there are none yet.
using FoundItems = std::variant<std::shared_ptr<const Items>, std::string>;

std::string path_of_items(const std::string& ns, const items_from::ConfigMap& file) {
  return kConfigMaps.path(ns, file.name);
}
std::string path_of_items(const std::string& ns, const plan::ReadItems::Page& page) {
  return kPages.path(ns, page.name);
}

/// Throws InputError.
FoundItems items_in(const Json& config_map, const items_from::ConfigMap& file) {
  if (config_map.is_null()) return fmt::format("ConfigMap {} does not exist yet", file.name);
  std::optional<std::string> content = file_in(config_map, file.key);
  if (!content) return fmt::format("ConfigMap {} has no key {} yet", file.name, file.key);
  auto items = std::make_shared<const Items>(read_items(std::move(*content), file.key));
  if (items->compressed().size() > kMaxItemsPageBytes) throw InputError(file.key + ": it is too large to copy");
  return items;
}

FoundItems items_in(const Json& object, const plan::ReadItems::Page& page) {
  std::shared_ptr<const Items> items = Items::from_compressed(HistoryPage(object).items);
  if (items && items->digest() == page.digest) return items;
  return fmt::format("BatchJobPage {} is missing or damaged. Restore it, or submit the job anew", page.name);
}

}  // namespace

void ItemsReader::read(const Record& record, const plan::ReadItems& action) {
  const std::string path = std::visit([&](const auto& from) { return path_of_items(record.id.ns, from); }, action.from);
  requests_.send(record, kube::Lane::Prompt, kube::get(path),
                 [this, action](Record& sender, const kube::Response& response) { take(sender, action, response); });
}

void ItemsReader::take(Record& record, const plan::ReadItems& action, const kube::Response& response) try {
  const Json object = response.ok() ? parse_json(response.body) : Json();
  const FoundItems found = response.ok() || response.status == 404
                               ? std::visit([&](const auto& from) { return items_in(object, from); }, action.from)
                               : kube::message_of(response);
  match(
      found,
      [&](const std::shared_ptr<const Items>& items) {
        context_.observe(plan::ItemsRead{action, items});
        requests_.succeeded(record, action.request());
      },
      [&](const std::string& obstacle) {
        context_.observe(plan::ItemsNotRead{action, plan::ItemsNotRead::Why::Unavailable, obstacle});
        // Only a user can mend what is missing, so many such jobs must take turns as refused ones do.
        const bool awaits_user = response.ok() || response.status == 404;
        requests_.failed(record, action.request(), awaits_user ? plan::Failed::ByRefusal : how_it_failed(response));
      });
} catch (const InputError& error) {
  context_.observe(plan::ItemsNotRead{action, plan::ItemsNotRead::Why::Invalid, error.what()});
  requests_.succeeded(record, action.request());
}

}  // namespace batchjob::control
