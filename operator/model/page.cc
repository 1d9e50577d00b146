#include "model/page.h"

#include <fmt/format.h>

#include "model/attempt_codec.h"
#include "model/indexed_job.h"
#include "model/names.h"

namespace batchjob {
namespace {

Json owners_for(const JobId& job) { return controlled_by(kApiVersion, "BatchJob", job.name, job.uid); }

Json empty_page(const JobId& job, const std::string& stem, int64_t number) {
  return {{"apiVersion", kPages.api_version},
          {"kind", kPages.kind},
          {"metadata",
           {{"name", page_name(stem, number)},
            {"labels", {{label::kJobName, job.name}, {label::kHistoryOf, stem}}},
            {"ownerReferences", owners_for(job)}}},
          {"spec", {{"number", number}}}};
}

}  // namespace

std::string page_stem(const JobId& job, const Checkpoint& checkpoint) {
  return name_stem({job.ns, job.name, checkpoint.uids.empty() ? job.uid : checkpoint.uids.front()});
}

std::string page_name(std::string_view stem, int64_t number) { return fmt::format("{}-history-{}", stem, number); }

Json make_page(const JobId& job, const std::string& stem, int64_t number, std::span<const AttemptRecord> attempts) {
  const auto [lowest, highest] = std::ranges::minmax_element(attempts, {}, &AttemptRecord::id);
  Json page = empty_page(job, stem, number);
  page["spec"].update({{"lowestIndex", lowest->id.index},
                       {"highestIndex", highest->id.index},
                       {"attempts", compress_attempts(attempts)}});
  return page;
}

Json make_page(const JobId& job, const std::string& stem, int64_t number, const Items& items) {
  Json page = empty_page(job, stem, number);
  page["spec"]["items"] = items.compressed();
  return page;
}

Json adoption_patch(const JobId& job, const std::string& stem) {
  const Json::json_pointer label = "/metadata/labels"_json_pointer / std::string(label::kHistoryOf);
  return {{{"op", "test"}, {"path", label.to_string()}, {"value", stem}},
          {{"op", "add"}, {"path", "/metadata/ownerReferences"}, {"value", owners_for(job)}}};
}

HistoryPage::HistoryPage(const Json& page)
    : stem(text(page, "metadata", "labels", label::kHistoryOf)),
      number(integer(page, "spec", "number").value_or(-1)),
      lowest_index(integer(page, "spec", "lowestIndex").value_or(0)),
      highest_index(integer(page, "spec", "highestIndex").value_or(INT64_MAX)),
      attempts(text(page, "spec", "attempts")),
      items(text(page, "spec", "items")) {}

}  // namespace batchjob
