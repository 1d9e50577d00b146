#include "control/status_writer.h"

#include <spdlog/spdlog.h>

#include "control/job_events.h"
#include "control/refusals.h"
#include "model/names.h"

namespace batchjob::control {
namespace {

using How = plan::StatusStored::How;

constexpr plan::Request kRequest = plan::StoreStatus::request();

const std::string& write_id_of(const Json& status) { return text(status, "checkpoint", "write"); }

/// Of a status that has no write id.
size_t digest_of(const Json& status) { return std::hash<std::string>()(serialize(status)); }

size_t digest_of_stored(Json status) {
  if (at(status, "checkpoint").is_object()) status["checkpoint"].erase("write");
  return digest_of(status);
}

std::string path_of(const Record& record) { return kBatchJobs.path(record.id.ns, record.id.name); }

}  // namespace

StatusWriter::StatusWriter(const Context& context, Requests& requests, kube::OnObject on_read)
    : context_(context),
      requests_(requests),
      on_read_(std::move(on_read)),
      writer_(fmt::format("{:016x}-", context.loop.random())) {}

// With the UID, since a restore may bring a status that this very process wrote for the job's earlier self.
std::string StatusWriter::prefix_of_writes(const Record& record) const {
  return fmt::format("{}{}-", writer_, record.id.uid);
}

bool StatusWriter::written_by_another(const Record& record, const Json& status) const {
  const std::string& id = write_id_of(status);
  return !id.empty() && id != record.stored.write_id && !id.starts_with(prefix_of_writes(record));
}

void StatusWriter::start_from(Record& record, const Json& status) {
  record.sent.reset();
  record.stored = {write_id_of(status), digest_of_stored(status)};
  // What users have been told already, so that no event repeats it.
  ShownStatus& shown = record.stored.shown;
  shown.reason = text(status, "statusReason");
  shown.outdated = text(element_with(at(status, "conditions"), "type", "Outdated"), "message");
  shown.ignored_fields = texts_in(at(status, "ignoredFields"));
}

void StatusWriter::observe(Record& record, const Json& status) {
  if (record.sent && record.sent->write_id == write_id_of(status)) landed(record, How::Written);
  const size_t digest = digest_of_stored(status);
  if (digest == record.stored.digest) return;
  record.stored.digest = digest;
  context_.observe(plan::StatusAltered{record.id});
}

void StatusWriter::store(Record& record, const plan::StoreStatus& action) {
  ShownStatus shown = show_status(action.checkpoint, action.report);
  Json status = status_as_json(action.spec, action.checkpoint, shown);
  const size_t digest = digest_of(status);
  const bool earlier_write_may_land = record.sent.has_value();
  if (digest == record.stored.digest && !earlier_write_may_land) {
    record.sent = {record.stored.write_id, digest, std::move(shown)};
    landed(record, How::AlreadyThere);
    return;
  }

  const std::string id = prefix_of_writes(record) + std::to_string(++writes_);
  status["checkpoint"]["write"] = id;
  Json object = {{"apiVersion", kBatchJobs.api_version}, {"kind", kBatchJobs.kind}};
  object["metadata"] = {{"name", record.id.name}, {"uid", record.id.uid}};
  object["metadata"]["resourceVersion"] = std::to_string(record.version);
  object["status"] = std::move(status);
  kube::Request request = kube::metadata_only(kube::put(path_of(record) + "/status", object));
  // The last statuses are the largest, and their dependents must not wait for that.
  const auto charged_to = action.checkpoint.end ? Requests::ChargedTo::Operator : Requests::ChargedTo::OperatorAndJob;
  const size_t bytes = request.body.size() + record.spec_bytes + record.annotation_bytes;
  // Even if this write must wait, it takes the place of an earlier one whose reply was lost. Otherwise the watch could
  // yet show that one, and the planner would take all that it has added since for stored.
  record.sent = {id, digest, std::move(shown)};
  if (!requests_.may_write(record, kRequest, bytes, charged_to)) {
    context_.observe(plan::StatusNotStored{record.id});
    return;
  }
  requests_.send(record, kube::Lane::Prompt, std::move(request),
                 [this, id, based_on = record.version](Record& sender, const kube::Response& response) {
                   const bool watch_was_first = !sender.sent || sender.sent->write_id != id;
                   if (!watch_was_first) answered(sender, based_on, response);
                 });
}

void StatusWriter::answered(Record& record, kube::ResourceVersion based_on, const kube::Response& response) {
  const kube::ResourceVersion version = response.ok() ? kube::version_of(parse_json(response.body)) : 0;
  if (version > 0) {
    record.version = std::max(record.version, version);
    landed(record, How::Written);
    return;
  }
  context_.observe(plan::StatusNotStored{record.id, how_it_failed(response)});
  if (response.status == 409 && record.version > based_on) {
    context_.observe(plan::RequestEnded{record.id, kRequest});  // the watch has brought the newer version already
    return;
  }
  const bool was_refused_before = record.failing.contains(kRequest) && record.failing.at(kRequest).refused;
  if (kube::is_refusal(response) && !was_refused_before) {
    const std::string message = "The job cannot go on, since its status is refused: " + kube::message_of(response);
    context_.record_event(kBatchJobs, record.ref(), {true, "Unwritable", message});
  }
  requests_.failed(record, kRequest, how_it_failed(response));
  if (response.status == 409) {
    read_again(record);
  } else if (response.status != 404) {
    spdlog::warn("Writing the status of {}/{}: {}", record.id.ns, record.id.name, kube::message_of(response));
  }
}

void StatusWriter::read_again(const Record& record) {
  requests_.send(record, kube::Lane::Prompt, kube::get(path_of(record)),
                 [this](const Record& sender, const kube::Response& response) {
                   const Json object = parse_json(response.body);
                   if (response.ok() && kube::ref_of(object).uid == sender.id.uid) on_read_(object);
                 });
}

void StatusWriter::landed(Record& record, How how) {
  for (const kube::Event& event : events_for(record.sent.value().shown, record, context_.loop.uptime())) {
    context_.record_event(kBatchJobs, record.ref(), event);
  }
  record.stored = std::move(*record.sent);
  record.sent.reset();
  context_.observe(plan::StatusStored{record.id, how});
  requests_.succeeded(record, kRequest);
}

void StatusWriter::show_set_aside(Record& record, const SetAsideReason& reason) {
  if (context_.planner.is_managed(record.id)) return;  // it has been repaired meanwhile
  record.sent.reset();
  const std::string words = to_text(reason);
  if (words == record.stored.shown.reason) return;
  context_.record_event(kBatchJobs, record.ref(), {true, "Unreadable", words});
  if (reason.kind == SetAsideReason::Kind::LaterFormat) {
    // Even a patch would have the API server drop the fields that its CRD may lack.
    spdlog::warn("{}/{}: {}", record.id.ns, record.id.name, words);
    return;
  }
  const Json patch = {{"metadata", {{"resourceVersion", std::to_string(record.version)}}},
                      {"status", set_aside_status(words, context_.loop.now())}};
  context_.client.send(kube::Lane::Prompt, kube::merge_patch(path_of(record) + "/status", patch),
                       [](const kube::Response&) {});
}

}  // namespace batchjob::control
