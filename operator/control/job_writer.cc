#include "control/job_writer.h"

#include <spdlog/spdlog.h>

#include "base/variant.h"
#include "control/refusals.h"
#include "model/indexed_job.h"
#include "model/names.h"
#include "model/node_templates.h"
#include "model/pack_pod.h"
#include "model/pod_draft.h"
#include "model/pod_template.h"

namespace batchjob::control {
namespace {

using plan::ChangeJob;

bool belongs_to(const Record& record, const Json& indexed_job) {
  const auto owner = indexed_job_owner(indexed_job);
  return owner && owner->job.uid == record.id.uid;
}

std::string path_of(const JobId& job, int64_t run) { return kube::kJobs.path(job.ns, indexed_job_name(job, run)); }

}  // namespace

// ---- Creating

std::optional<Json> JobWriter::pod_template_for(Record& record, const plan::CreateJob& action) {
  const std::string& queue = action.job_request.spec.queue;
  try {
    Json pod_template = build_pod_template(effective_spec(action.job_request, action.definition),
                                           at(queues_.spec(record.id.ns, queue), "awsResources"), action.own_variables);
    if (const auto& packing = action.job_request.spec.packing) {
      check_packable(pod_template, *packing, action.own_variables);
    }
    return pod_template;
  } catch (const InputError& error) {
    note_impossible(record, action.request(), error.what());
  } catch (const UnmappedResource& missing) {
    context_.observe(plan::JobNotCreated{record.id, action.run, waiting::AwsResources{queue, missing.lines}});
    requests_.block(record, action.request(), queue);
  }
  return std::nullopt;
}

void JobWriter::create(Record& record, const plan::CreateJob& action) {
  std::optional<Json> pod_template = pod_template_for(record, action);
  if (!pod_template) return;
  // Strict, because a typing mistake in podTemplate passes the CRD's validation.
  const auto request_with = [&](Json of_pods, const char* query) {
    return kube::post(kube::kJobs.path(record.id.ns) + "?fieldValidation=Strict" + query,
                      make_indexed_job(record.id, action.run, action.job_request.spec, std::move(of_pods)));
  };
  std::vector<kube::Request> dry_runs;
  if (action.job_request.spec.nodes) {
    // The Job has only the main node's template, so the API server would not check the others until that node ran.
    Json of_main_node = *pod_template;
    NodeTemplates others = take_node_templates(of_main_node).value_or(NodeTemplates());
    for (NodeTemplate& group : others.groups) {
      dry_runs.push_back(request_with(std::move(group.pod_template), "&dryRun=All"));
    }
  }
  kube::Request create = request_with(std::move(*pod_template), "");
  if (!requests_.may_write(record, action.request(), create.body.size(), Requests::ChargedTo::Operator)) return;
  create_after(std::move(dry_runs), record, action.request(), std::move(create));
}

void JobWriter::create_after(std::vector<kube::Request> dry_runs, const Record& record, plan::Request request,
                             kube::Request create) {
  if (dry_runs.empty()) {
    requests_.send(
        record, kube::Lane::Prompt, std::move(create),
        [this, request](Record& sender, const kube::Response& response) { created(sender, request, response); });
    return;
  }
  kube::Request dry_run = std::move(dry_runs.back());
  dry_runs.pop_back();
  requests_.send(record, kube::Lane::Prompt, std::move(dry_run),
                 [=, this](Record& sender, const kube::Response& response) {
                   if (response.ok()) {
                     create_after(dry_runs, sender, request, create);
                   } else {
                     created(sender, request, response);
                   }
                 });
}

void JobWriter::created(Record& record, plan::Request request, const kube::Response& response) {
  const Json indexed_job = response.ok() ? parse_json(response.body) : Json();
  if (response.status == 409) {
    read_namesake(record, request);
  } else if (belongs_to(record, indexed_job)) {
    on_created_(indexed_job);
    requests_.succeeded(record, request);
    context_.record_event(kBatchJobs, record.ref(),
                          {false, "Expanded", "Created Job " + indexed_job_name(record.id, request.number)});
  } else if (is_set(indexed_job)) {
    // Kubernetes' own controller would start every index at once.
    const kube::ObjectRef stray = kube::ref_of(indexed_job);
    context_.client.send(kube::Lane::Prompt, kube::remove(kube::kJobs.path(stray.ns, stray.name), {{"uid", stray.uid}}),
                         [](const kube::Response&) {});
    note_impossible(record, request,
                    "The cluster changed the Job's managedBy, owner or metadata, so the Job was deleted");
  } else if (is_invalid(response)) {
    note_impossible(record, request, kube::message_of(response));
  } else {
    note_refusal(record, request, response);
  }
}

void JobWriter::read_namesake(const Record& record, plan::Request request) {
  const auto take = [this, request](Record& sender, const kube::Response& response) {
    if (!response.ok()) {
      note_refusal(sender, request, response);
      return;
    }
    const Json indexed_job = parse_json(response.body);
    if (belongs_to(sender, indexed_job)) {
      on_created_(indexed_job);
    } else {
      context_.observe(plan::JobNotCreated{sender.id, request.number, plan::JobNotCreated::NameTaken{}});
    }
    requests_.succeeded(sender, request);
  };
  requests_.send(record, kube::Lane::Prompt, kube::get(path_of(record.id, request.number)), take);
}

void JobWriter::note_refusal(Record& record, plan::Request request, const kube::Response& response) {
  context_.observe(plan::JobNotCreated{record.id, request.number, waiting::JobRefused{kube::message_of(response)}});
  requests_.failed(record, request, how_it_failed(response));
}

void JobWriter::note_impossible(Record& record, plan::Request request, std::string why) {
  context_.observe(plan::JobNotCreated{record.id, request.number, Cause{Cause::Kind::Invalid, std::move(why)}});
  context_.observe(plan::RequestEnded{record.id, request});
}

// ---- Changing and deleting

void JobWriter::change(Record& record, const ChangeJob& action) {
  const std::string path = path_of(record.id, action.run);
  match(
      action.change,
      [&](ChangeJob::SetParallelism wanted) {
        const Json patch = {{"metadata", {{"uid", action.uid}}}, {"spec", {{"parallelism", wanted.parallelism}}}};
        send_change(record, action, kube::merge_patch(path, patch));
      },
      [&](const ChangeJob::SetStatus& wanted) { set_status(record, action, wanted); },
      [&](ChangeJob::Delete) { send_change(record, action, kube::remove(path, {{"uid", action.uid}})); });
}

void JobWriter::set_status(Record& record, const ChangeJob& action, const ChangeJob::SetStatus& wanted) {
  const Json status = wanted.of == ChangeJob::SetStatus::Of::CurrentRun
                          ? mirror_status(record.stored.shown, wanted.pods, wanted.activity)
                          : superseded_status(wanted.pods, wanted.activity, context_.loop.now());
  const std::string status_text = serialize(status);
  const size_t digest = std::hash<std::string>()(status_text);
  JobRecord& job = record.jobs.at(action.run);
  std::optional<size_t>& stored_digest = job.status_digest;
  if (digest == stored_digest) {
    changed(record, action);
    return;
  }
  const auto charged_to = wanted.ends_job ? Requests::ChargedTo::Operator : Requests::ChargedTo::OperatorAndJob;
  if (!requests_.may_write(record, action.request(), status_text.size() + job.template_bytes, charged_to)) return;
  stored_digest.reset();  // unknown, until the server says
  const Json patch = {{"metadata", {{"uid", action.uid}}}, {"status", status}};
  send_change(record, action, kube::merge_patch(path_of(record.id, action.run) + "/status", patch), digest);
}

void JobWriter::send_change(const Record& record, const ChangeJob& action, kube::Request request,
                            std::optional<size_t> status_digest) {
  const auto take = [this, action, status_digest](Record& sender, const kube::Response& response) {
    if (response.ok()) {
      const auto job = sender.jobs.find(action.run);
      if (status_digest && job != sender.jobs.end() && job->second.seen.uid == action.uid) {
        job->second.status_digest = status_digest;
      }
      changed(sender, action);
      return;
    }
    if (response.status != 404) {
      spdlog::warn("Writing Job {}/{}: {}", sender.id.ns, indexed_job_name(sender.id, action.run),
                   kube::message_of(response));
    }
    context_.observe(plan::JobNotChanged{action, how_it_failed(response)});
    requests_.failed(sender, action.request(), how_it_failed(response));
  };
  requests_.send(record, kube::Lane::Spare, kube::metadata_only(std::move(request)), take);
}

void JobWriter::changed(Record& record, const ChangeJob& action) {
  context_.observe(plan::JobChanged{action});
  requests_.succeeded(record, action.request());
}

void JobWriter::delete_batch_job(const Record& record) {
  // With the version, so that an edit that has just asked for a rerun is not lost.
  const Json unchanged = {{"uid", record.id.uid}, {"resourceVersion", std::to_string(record.version)}};
  requests_.send(record, kube::Lane::Bulk, kube::remove(kBatchJobs.path(record.id.ns, record.id.name), unchanged),
                 [this](Record& sender, const kube::Response& response) {
                   if (response.ok()) return;
                   requests_.failed(sender, plan::DeleteBatchJob::request(), how_it_failed(response));
                 });
}

}  // namespace batchjob::control
