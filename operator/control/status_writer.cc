#include "control/status_writer.h"

#include <spdlog/spdlog.h>

#include "model/indexed_job.h"
#include "model/status.h"

namespace batchjob::control {
namespace {

constexpr Duration kCoalesceFor = 1s;
/// Long enough for a change that is about to be overtaken to share a write with its successor.
constexpr Duration kSettleFor = 100ms;
/// For a write that only tells users, and stores nothing.
constexpr Duration kReportPatience = 10s;
constexpr Duration kWaitingEventEvery = 1min;

const std::string& id_of(const Json& status) { return text(status, "checkpoint", "write"); }

size_t digest_of(Json status) {
  if (status.contains("checkpoint")) status["checkpoint"].erase("write");
  return std::hash<std::string>()(serialize(status));
}

}  // namespace

StatusWriter::StatusWriter(const Context& context, kube::OnObject on_read)
    : context_(context), on_read_(std::move(on_read)), writer_(fmt::format("{:016x}-", context.loop.random())) {}

bool StatusWriter::written_by_another(const Record& record, const Json& status) const {
  const std::string& id = id_of(status);
  return !id.empty() && id != record.status_id && !id.starts_with(writer_);
}

void StatusWriter::loaded(Record& record, const Json& status) {
  record.status_id = id_of(status);
  record.status_digest = digest_of(status);
  record.sent.reset();
  record.status.busy = false;
  record.shown = {.run = record.job->progress.run,
                  .announced = record.job->progress.announced,
                  .reason = text(status, "statusReason")};
  for (const Json& field : at(status, "ignoredFields")) record.shown.ignored_fields.push_back(as_text(field));
}

void StatusWriter::observed(Record& record, const Json& status) {
  const size_t digest = digest_of(status);
  if (record.sent && record.sent->id == id_of(status)) landed(record);
  if (std::exchange(record.status_digest, digest) == digest) return;
  record.job->ask_for_write(plan::Urgency::Soon);
  context_.touch(record);
}

void StatusWriter::consider(Record& record) {
  const plan::Urgency urgency = record.job->urgency;
  if (urgency == plan::Urgency::None || !record.status.ready()) return;
  const Duration now = context_.loop.uptime();
  if (!record.write_due) record.write_due = std::max(now + kSettleFor, record.last_written + kCoalesceFor);
  const bool only_reports = record.job->versions.stored == record.job->versions.latest;
  const Duration due =
      std::max(*record.write_due, only_reports ? context_.client.lull(*record.write_due, kReportPatience) : now);
  if (urgency == plan::Urgency::Now || now >= due) {
    write(record);
  } else {
    context_.touch_at(record, due);
  }
}

void StatusWriter::write(Record& record) {
  plan::Job& job = *record.job;
  const Report report = context_.planner.begin_write(job);
  Json status = write_status(job.spec, job.progress, report);
  status["observedGeneration"] = record.generation;
  if (!record.ignored_fields.empty()) status["ignoredFields"] = record.ignored_fields;
  if (!record.definition.is_null()) {
    status["jobDefinition"] = at(record.definition, "name");
    status["checkpoint"]["definition"] = record.definition;
  }

  const bool earlier_write_may_land = record.sent.has_value();
  const SentStatus& sent = record.sent.emplace(SentStatus{
      .id = writer_ + std::to_string(++writes_),
      .digest = digest_of(status),
      .shown = {job.progress.run, job.progress.announced, report.phase, report.reason, record.ignored_fields},
      .mirrored = mirrored_part(status)});
  record.write_due.reset();
  if (sent.digest == record.status_digest && !earlier_write_may_land) {
    record.sent->id = record.status_id;
    landed(record);
    return;
  }

  status["checkpoint"]["write"] = sent.id;
  const Json object = {
      {"apiVersion", kBatchJobs.api_version},
      {"kind", kBatchJobs.kind},
      {"metadata",
       {{"name", record.id.name}, {"uid", record.id.uid}, {"resourceVersion", std::to_string(record.version)}}},
      {"status", std::move(status)}};
  record.status.busy = true;
  record.last_written = context_.loop.uptime();
  context_.send(record, kube::Lane::Prompt,
                kube::metadata_only(kube::put(kBatchJobs.path(record.id.ns, record.id.name) + "/status", object)),
                [this, id = sent.id, based_on = record.version](Record& sender, const kube::Response& response) {
                  answered(sender, id, based_on, response);
                });
}

void StatusWriter::answered(Record& record, const std::string& id, kube::ResourceVersion based_on,
                            const kube::Response& response) {
  if (!record.sent || record.sent->id != id) return;  // the watch was quicker
  if (const kube::ResourceVersion version = response.ok() ? kube::version_of(parse_json(response.body)) : 0;
      version > 0) {
    record.version = std::max(record.version, version);
    landed(record);
    context_.touch(record);
    return;
  }
  record.job->ask_for_write(plan::Urgency::Now);
  if (response.status == 409 && record.version > based_on) {
    record.status.busy = false;
    context_.touch(record);
    return;
  }
  if (kube::is_refusal(response)) {
    if (!record.job->unwritable) {
      context_.events.record(
          kBatchJobs, record.ref(),
          {true, "Unwritable", "The job cannot go on, since its status is refused: " + kube::message_of(response)});
    }
    context_.planner.write_refused(*record.job);
  }
  context_.failed(record, record.status, response);
  if (response.status == 409) {
    context_.send(record, kube::Lane::Prompt, kube::get(kBatchJobs.path(record.id.ns, record.id.name)),
                  [this](const Record& sender, const kube::Response& reply) {
                    const Json object = parse_json(reply.body);
                    if (reply.ok() && kube::ref_of(object).uid == sender.id.uid) on_read_(object);
                  });
  } else if (response.status != 404) {
    spdlog::warn("Writing the status of {}/{}: {}", record.id.ns, record.id.name, kube::message_of(response));
  }
}

void StatusWriter::landed(Record& record) {
  SentStatus sent = std::exchange(record.sent, std::nullopt).value();
  if (!record.status.ready()) context_.touch(record);
  context_.succeeded(record, record.status);
  record.status_id = std::move(sent.id);
  record.status_digest = sent.digest;
  record.mirrored = std::move(sent.mirrored);
  context_.planner.end_write(*record.job);
  announce(record, sent.shown);
  record.shown = std::move(sent.shown);
}

void StatusWriter::announce(Record& record, const Shown& shown) {
  const Shown& before = record.shown;
  const auto say = [&](const kube::Event& event) { context_.events.record(kBatchJobs, record.ref(), event); };
  if (!shown.ignored_fields.empty() && shown.ignored_fields != before.ignored_fields) {
    say(ignored_fields_event(shown.ignored_fields));
  }
  if (shown.run > before.run) say({false, "NewRun", fmt::format("Run {} has begun", shown.run)});
  if (shown.announced && (!before.announced || shown.run > before.run)) {
    const bool failed = shown.phase == Phase::Failed;
    say({failed, failed ? "Failed" : "Succeeded", shown.reason.empty() ? "Every child succeeded" : shown.reason});
  }
  const Duration now = context_.loop.uptime();
  const bool waiting =
      shown.phase <= Phase::Pending || !record.job->hold.empty() || !record.job->throttle.cause().empty();
  if (waiting && !shown.reason.empty() && shown.reason != before.reason &&
      now - record.last_waiting_event >= kWaitingEventEvery) {
    record.last_waiting_event = now;
    say({false, "Waiting", shown.reason});
  }
}

}  // namespace batchjob::control
