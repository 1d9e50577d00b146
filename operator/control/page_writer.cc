#include "control/page_writer.h"

#include <spdlog/spdlog.h>

#include "control/refusals.h"
#include "model/names.h"
#include "model/page.h"

namespace batchjob::control {

void PageWriter::store(Record& record, const plan::StorePage& action) {
  static constexpr plan::Request kRequest = plan::StorePage::request();
  const Json page = action.items ? make_page(record.id, action.stem, action.number, *action.items)
                                 : make_page(record.id, action.stem, action.number, action.attempts);
  kube::Request create = kube::post(kPages.path(record.id.ns), page);
  if (!requests_.may_write(record, kRequest, create.body.size(), Requests::ChargedTo::Operator)) return;
  const auto take = [this, number = action.number, attempts = action.attempts.size(), items = action.items](
                        Record& sender, const kube::Response& response) {
    const bool exists = response.status == 409 && text(parse_json(response.body), "reason") == "AlreadyExists";
    if (response.ok() || exists) {
      using How = plan::PageStored::How;
      context_.observe(plan::PageStored{sender.id, number, attempts, exists ? How::NameTaken : How::Created, items});
      requests_.succeeded(sender, kRequest);
    } else {
      context_.observe(plan::PageNotStored{sender.id, kube::message_of(response)});
      note_failure(sender, kRequest, response);
    }
  };
  requests_.send(record, kube::Lane::Prompt, kube::metadata_only(std::move(create)), take);
}

void PageWriter::adopt(Record& record, const plan::AdoptPage& action) {
  static constexpr plan::Request kRequest = plan::AdoptPage::request();
  constexpr size_t kTypicalPageBytes = size_t{8} << 10U;
  if (!requests_.may_write(record, kRequest, kTypicalPageBytes, Requests::ChargedTo::Operator)) return;
  const auto take = [this, number = action.number](Record& sender, const kube::Response& response) {
    const bool is_missing = (response.status == 404 || response.status == 422) && !kube::from_admission(response);
    if (response.ok()) {
      context_.observe(plan::PageAdopted{sender.id, number});
      requests_.succeeded(sender, kRequest);
    } else if (is_missing) {
      context_.observe(plan::PageMissing{sender.id, number});
      requests_.failed(sender, kRequest, plan::Failed::ThisTime);
    } else {
      note_failure(sender, kRequest, response);
    }
  };
  const std::string path = kPages.path(record.id.ns, page_name(action.stem, action.number));
  requests_.send(record, kube::Lane::Spare,
                 kube::metadata_only(kube::json_patch(path, adoption_patch(record.id, action.stem))), take);
}

void PageWriter::note_failure(Record& record, plan::Request request, const kube::Response& response) {
  spdlog::warn("Writing a page of {}/{}: {}", record.id.ns, record.id.name, kube::message_of(response));
  requests_.failed(record, request, how_it_failed(response));
}

}  // namespace batchjob::control
