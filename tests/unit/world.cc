#include "unit/world.h"

#include <fmt/format.h>

#include "base/variant.h"
#include "model/checkpoint_codec.h"
#include "model/consumables.h"
#include "model/nodes.h"
#include "model/read_items.h"
#include "model/read_spec.h"
#include "support/worst_status.h"

namespace batchjob::test {
namespace {

using namespace plan;

std::string child_of(const Launch& launch) {
  if (launch.pod.is_other_node()) return fmt::format("{}#{}", launch.job.name, launch.pod.node_index());
  if (!launch.pack) return fmt::format("{}:{}", launch.job.name, launch.pod.attempt().index);
  IndexSet children;
  for (const Pack::Child& child : launch.pack->children) children.insert(child.index);
  return fmt::format("{}:{}", launch.job.name, children.to_string());
}

Needs needs_of(const Json& spec, Millicpus each) {
  Needs needs{{.millicpus = each, .consumables = read_requirements(spec)}, read_node_layout(spec)};
  if (!needs.nodes) return needs;
  for (const IndexSet& nodes : group_nodes(spec)) needs.groups.push_back({nodes, {each}});
  return needs;
}

}  // namespace

JobRequest World::request_of(const Stored& stored) { return read_job_request({{"spec", stored.spec}}); }

Checkpoint World::checkpoint(const std::string& name) const {
  return read_checkpoint(request_of(jobs_.at(name)).spec, status(name)).value();
}

client::Children World::children(const std::string& name) const {
  const Stored& stored = jobs_.at(name);
  const Json object = {{"metadata", {{"namespace", "ns"}, {"name", name}, {"uid", stored.id.uid}}},
                       {"spec", stored.spec},
                       {"status", stored.status}};
  return {object, [this](const std::string& stem, int64_t /*count*/) {
            client::Pages found;
            for (const auto& [page_name, page] : pages) {
              const auto read = std::make_shared<const HistoryPage>(page);
              if (read->stem == stem) found[read->number] = read;
            }
            return found;
          }};
}

void World::observe(Observation observation) {
  if (planner) planner->observe(std::move(observation), clocks());
}

void World::load(const Stored& stored) {
  const JobRequest request = request_of(stored);
  observe(BatchJobLoaded{stored.id, stored.created, request, read_checkpoint(request.spec, stored.status)});
  for (const auto& [run, job] : stored.runs) observe(JobSeen{stored.id, run, job});
}

void World::submit(const std::string& name, const std::string& spec, Millicpus each) {
  now += 1s;
  load(jobs_[name] = {{"ns", name, std::to_string(++uids_)}, now, yaml("{" + spec + "}"), {}, each});
  run();
}

void World::edit(const std::string& name, const std::string& change) {
  jobs_.at(name).spec.merge_patch(yaml("{" + change + "}"));
  observe(BatchJobEdited{id(name), request_of(jobs_.at(name))});
  run();
}

void World::remove(const std::string& name) {
  carry_out(DeleteBatchJob{id(name)});
  run();
}

void World::queue(const std::string& name, const std::string& spec) {
  observe(configuration_.emplace_back(QueueChanged{"ns", name, read_queue_spec(yaml("{" + spec + "}"))}));
  run();
}

void World::environment(const std::string& name, const std::string& spec) {
  observe(configuration_.emplace_back(EnvironmentChanged{"ns", name, read_environment_spec(yaml("{" + spec + "}"))}));
  run();
}

void World::consumable(const std::string& name, const std::string& spec) {
  observe(configuration_.emplace_back(ConsumableChanged{"ns", name, read_consumable_spec(yaml("{" + spec + "}"))}));
  run();
}

void World::definition(const std::string& name, const std::optional<std::string>& spec) {
  definitions_.erase(name);
  if (spec) definitions_[name] = serialize(yaml("{" + *spec + "}"));
  for (const RequestEnded& ended : std::exchange(lacking_definitions_, {})) observe(ended);
  run();
}

void World::sheet(const std::string& name, const std::string& content) {
  sheets_[name] = content;
  for (const RequestEnded& ended : std::exchange(lacking_items_, {})) observe(ended);
  run();
}

void World::end_with(const std::string& name, const Outputs& outputs) {
  report(name + ":0", [&](ObservedPod& pod) { pod.outputs = outputs; });
  end(name + ":0");
}

void World::report(const std::string& child, const std::function<void(ObservedPod&)>& change) {
  const auto found = std::ranges::find_if(
      pods_, [&](const auto& pod) { return child_of(pod.second.launch) == child && !pod.second.state.terminal; });
  ASSERT_NE(found, pods_.end()) << child << " has no live pod";
  change(found->second.state);
  show(found->second);
  run();
}

void World::start(const std::string& child) {
  report(child, [&](ObservedPod& pod) {
    pod.node = "node";
    pod.any_started = pod.running = true;
    pod.sandbox = Sandbox::Up;
    pod.obstacle.reset();
    pod.started = now;
    pod.address = "10.0.0.1";
  });
}

void World::end(const std::string& child, int exit_code, const std::optional<Cause>& cause) {
  report(child, [&](ObservedPod& pod) {
    pod.node = "node";
    pod.any_started = pod.terminal = pod.containers_done = true;
    pod.sandbox = Sandbox::Unreported;
    pod.exit = Exit{.code = exit_code, .cause = cause, .log = "last words", .at = now};
  });
}

void World::change_job(const std::string& name, const std::function<void(ObservedJob&)>& change) {
  auto& [number, job] = *jobs_.at(name).runs.rbegin();
  change(job);
  observe(JobSeen{id(name), number, job});
  run();
}

void World::tell(const std::string& name, PodEvent event) {
  if (event.ns.empty()) event.ns = "ns";
  event.uid = std::to_string(++uids_);
  event.pod_uid = std::ranges::find(pods_, name, [](const auto& pod) { return pod.second.launch.job.name; })->first;
  observe(PodEventSeen{event});
  run();
}

void World::pass(Duration time) {
  now += time;
  run();
}

void World::restart(const std::function<void()>& meanwhile) {
  planner.reset();
  meanwhile();
  planner = std::make_unique<Planner>(limits);
  for (const auto& [name, stored] : jobs_) load(stored);
  for (const Observation& each : configuration_) observe(each);
  for (const auto& [name, stored] : shares) observe(SharesFound{"ns", name, stored});
  for (const auto& [name, stored] : consumption) observe(ConsumptionSeen{"ns", name, stored.ledger});
  for (const auto& [uid, pod] : pods_) show(pod);
  run();
}

void World::restore(const std::string& name) {
  Stored& stored = jobs_.at(name);
  std::erase_if(pods_, [&](const auto& pod) { return pod.second.launch.job.uid == stored.id.uid; });
  stored.id.uid = std::to_string(++uids_);
  stored.created = now;
  stored.runs.clear();
}

void World::run() {
  // A write that was put off is due a few seconds later, and may lead to another.
  for (int quiet_rounds = 0; planner && quiet_rounds < 2; skipped_ += 2s) {
    ++quiet_rounds;
    while (const std::optional<Action> action = planner->next_action(clocks(), {})) {
      std::visit([this](const auto& each) { carry_out(each); }, *action);
      quiet_rounds = 0;
    }
  }
}

void World::carry_out(const ResolveDefinition& action) {
  const RequestEnded ended{action.job, action.request()};
  if (definitions_.contains(action.reference)) {
    observe(DefinitionFound{
        action.job, {action.reference, action.reference + ":1", definitions_.at(action.reference), action.rerun}});
    observe(ended);
    return;
  }
  observe(DefinitionUnusable{
      action.job, action.rerun, {Unusable::Subject::Definition, action.reference, Unusable::Missing{}}});
  lacking_definitions_.push_back(ended);
}

void World::carry_out(const ReadItems& action) {
  const RequestEnded ended{action.job, action.request()};
  std::shared_ptr<const Items> items;
  if (const auto* page = std::get_if<ReadItems::Page>(&action.from)) {
    if (pages.contains(page->name)) items = Items::from_compressed(HistoryPage(pages.at(page->name)).items);
  } else if (const auto sheet = sheets_.find(std::get<items_from::ConfigMap>(action.from).name);
             sheet != sheets_.end()) {
    try {
      items = std::make_shared<const Items>(read_items(sheet->second, "sheet.csv"));
    } catch (const InputError& error) {
      observe(ItemsNotRead{action, ItemsNotRead::Why::Invalid, error.what()});
      observe(ended);
      return;
    }
  }
  if (items) {
    observe(ItemsRead{action, items});
    observe(ended);
  } else {
    observe(ItemsNotRead{action, ItemsNotRead::Why::Unavailable, "it is missing"});
    lacking_items_.push_back(ended);
  }
}

void World::carry_out(const StoreStatus& action) {
  if (unwritable.contains(action.job.name)) return;
  Stored& stored = jobs_.at(action.job.name);
  const Json status = write_status(action.spec, action.checkpoint, action.report);
  const auto how = status == stored.status ? StatusStored::How::AlreadyThere : StatusStored::How::Written;
  stored.status = status;
  observe(StatusStored{stored.id, how});
  observe(RequestEnded{stored.id, StoreStatus::request()});
}

void World::carry_out(const StorePage& action) {
  const RequestEnded ended{action.job, StorePage::request()};
  if (!page_refusal.empty()) {
    observe(PageNotStored{action.job, page_refusal});
    refused_pages.push_back(ended);
    return;
  }
  const Json page = action.items ? make_page(action.job, action.stem, action.number, *action.items)
                                 : make_page(action.job, action.stem, action.number, action.attempts);
  const bool created = pages.try_emplace(page_name(action.stem, action.number), page).second;
  observe(PageStored{action.job, action.number, action.attempts.size(),
                     created ? PageStored::How::Created : PageStored::How::NameTaken, action.items});
  observe(ended);
}

void World::carry_out(const AdoptPage& action) {
  const auto page = pages.find(page_name(action.stem, action.number));
  if (page == pages.end()) {
    observe(PageMissing{action.job, action.number});
  } else {
    page->second = page->second.patch(adoption_patch(action.job, action.stem));
    observe(PageAdopted{action.job, action.number});
  }
  observe(RequestEnded{action.job, AdoptPage::request()});
}

void World::carry_out(const ShowUsage& action) {
  if (action.subject == Unusable::Subject::Queue) shares[action.name] = action.shares;
}

void World::carry_out(const StoreConsumption& action) {
  consumption[action.name] = action;
  if (!unwritable.contains(action.name)) observe(ConsumptionStored{action.ns, action.name});
}

void World::carry_out(const ShowSetAside& action) {
  jobs_.at(action.job.name).status.merge_patch(set_aside_status(to_text(action.reason), now));
}

void World::carry_out(const CreateJob& action) {
  Stored& stored = jobs_.at(action.job.name);
  stored.runs[action.run] = {.uid = std::to_string(++uids_),
                             .parallelism = indexed_job_parallelism(action.job_request.spec),
                             .needs = needs_of(effective_spec(action.job_request, action.definition), stored.each)};
  observe(JobSeen{action.job, action.run, stored.runs[action.run]});
  observe(RequestEnded{action.job, action.request()});
}

void World::carry_out(const ChangeJob& action) {
  auto& runs = jobs_.at(action.job.name).runs;
  observe(JobChanged{action});
  observe(RequestEnded{action.job, action.request()});
  match(
      action.change,  //
      [&](ChangeJob::SetParallelism change) { runs.at(action.run).parallelism = change.parallelism; },
      [&](const ChangeJob::SetStatus& change) {
        if (change.ends_job) runs.at(action.run).state = ObservedJob::State::Ended;
      },
      [&](ChangeJob::Delete) {
        runs.erase(action.run);
        observe(JobGone{action.job, action.run});
      });
}

void World::carry_out(const DeleteBatchJob& action) {
  observe(BatchJobDeleted{action.job});
  for (const auto& [run, job] : jobs_of(action.job.name)) observe(JobGone{action.job, run});
  jobs_.erase(action.job.name);
}

void World::carry_out(const TryPod& action) {
  if (create_result) {
    carry_out(CreatePod{action.launch});
  } else {
    observe(PodAdmitted{action.launch, admitted.value_or(action.launch.claim.millicpus)});
  }
}

void World::carry_out(const CreatePod& action) {
  const Launch& launch = launches.emplace_back(action.launch);
  if (create_result) {
    observe(PodNotCreated{launch, create_result->why, create_result->message});
    return;
  }
  if (launch.memory_factor > most_memory_factor) {
    observe(PodNotCreated{launch, PodNotCreated::Why::Refused, "too much"});
    return;
  }
  const std::string uid = std::to_string(++uids_);
  observe(PodCreated{launch, uid});
  Pod& pod = pods_[uid] = {launch, std::exchange(holder_of_name, {}).value_or(ObservedPod{.run = launch.run})};
  pod.state.uid = uid;
  pod.state.claim = launch.claim;
  pod.state.claim.millicpus = admitted.value_or(launch.claim.millicpus);
  pod.state.claim_is_noted = true;
  if (launch.node) {
    pod.state.nodes = launch.node->layout;
    pod.state.attempt = launch.attempt;
  }
  if (pod.state.pack) pod.launch.pack = pod.state.pack;
  pod.state.pack = pod.launch.pack;
  show(pod);
}

void World::carry_out(const StopPod& action) {
  stops.push_back(action);
  Pod& pod = pods_.at(action.pod.uid);
  if (action.by == StopPod::By::Deletion) {
    pod.state.deleted = now;
  } else {
    pod.state.has_our_deadline = true;
  }
  if (notes_stick) pod.state.stop = action.stop;
  show(pod);
}

void World::carry_out(const EndPack& action) {
  end_notes.push_back(action.note);
  Pod& pod = pods_.at(action.pod.uid);
  if (notes_stick) pod.state.end_note = action.note;
  show(pod);
}

void World::carry_out(const ReleasePod& action) {
  releases.push_back(action);
  if (action.kind == ReleasePod::Kind::StillRunning) return;
  pods_.erase(action.pod.uid);
  observe(PodGone{action.pod.uid});
}

std::vector<std::string> World::live() const {
  std::vector<std::string> children;
  for (const auto& [uid, pod] : pods_) {
    if (!pod.state.terminal) children.push_back(child_of(pod.launch));
  }
  std::ranges::sort(children);
  return children;
}

bool World::announced(const std::string& name) const {
  return element_with(at(status(name), "conditions"), "type", "Reconciling").is_null();
}

}  // namespace batchjob::test
