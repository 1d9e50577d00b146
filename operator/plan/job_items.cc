#include "plan/job_items.h"

#include "base/text.h"
#include "model/limits.h"
#include "model/page.h"
#include "plan/offered_items.h"
#include "plan/rerun.h"

namespace batchjob::plan {
namespace {

bool has_items_page(const Job& job) { return job.checkpoint().items && job.checkpoint().items->page; }

ItemsCopy copy_of(const Items& items, std::optional<int64_t> page = std::nullopt) {
  return {items.size(), items.digest(), page};
}

void fail_for_items(Job& job, const std::string& why) {
  job.apply(job_event::NoPodPossible{{Cause::Kind::Invalid, "arrayProperties.items: " + why}});
}

void set_incoming(Job& job, std::shared_ptr<const Items> items) {
  job.items.incoming = std::move(items);
  job.items.incoming_page.reset();
}

void look_in_prerequisite(Job& job, Graph& graph) {
  Job* source = source_of_items(job);
  if (source == nullptr) {
    fail_for_items(job, "jobId is not one of its prerequisites");
    return;
  }
  const ItemsCopy offered = offered_items(*source).value();
  if (job.items.incoming && copy_of(*job.items.incoming).has_same_items(offered)) return;
  set_incoming(job, offered.page ? source->items.held : std::make_shared<const Items>(offered.size));
  if (!job.items.incoming) graph.ask_for_items(*source);
}

void look_for_items(Job& job, Graph& graph, Actions& actions) try {
  match(
      job.spec().items.value(),  //
      [&](const items_from::Prerequisite&) { look_in_prerequisite(job, graph); },
      [&](const items_from::ConfigMap& file) {
        if (!job.items.incoming) ask_once(job, ReadItems{job.id, file, job.checkpoint().rerun}, actions);
      },
      [&](const items_from::Matrix& matrix) {
        if (!job.items.incoming) set_incoming(job, std::make_shared<const Items>(Items::combinations(matrix.columns)));
      });
} catch (const InputError& error) {
  fail_for_items(job, error.what());
}

void lay_out_children(Job& job, std::optional<ItemsCopy> copy, Graph& graph) {
  // A Job's number of completions cannot change.
  if (job.checkpoint().items) begin_run(job);
  job.request.spec.sizing = Sizing::Unknown;
  job.progress.set_items(std::move(copy));
  job.complete_spec();
  job.children = Children(job.spec().size);
  graph.pass_on_items(job);
}

void take_incoming(Job& job, Graph& graph) {
  const std::shared_ptr<const Items> items = job.items.incoming;
  if (!items || (items->has_columns() && !job.items.incoming_page)) return;
  if (job.progress.has_results() || !job.progress.children_stored() || !job.pods.all().empty()) return;
  lay_out_children(job, copy_of(*items, job.items.incoming_page), graph);
  job.items = {.held = items->has_columns() ? items : nullptr};
}

void find_named_children(Job& job, Graph& graph) {
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (!seeks_child(job, entry) || !awaits_items_of(job, entry)) continue;
    Job& prerequisite = *job.links.prerequisites()[entry];
    const std::shared_ptr<const Items>& items = prerequisite.items.held;
    if (has_items_page(prerequisite) && !items) {
      graph.ask_for_items(prerequisite);
      continue;
    }
    const IndexSet found = items ? items->find(job.spec().dependencies[entry].child_name) : IndexSet();
    graph.name_child(job, entry, found.size() == 1 ? found.front() : kMaxArraySize);  // which no job has
  }
}

bool dependent_awaits_items(const Job& job) {
  return std::ranges::any_of(job.links.dependents(),
                             [&](const Job* dependent) { return awaits_items_from(*dependent, job); });
}

void hold_while_needed(Job& job, Actions& actions) {
  if (!has_items_page(job)) return;
  if (job.progress.finished() && !dependent_awaits_items(job)) {
    job.items = {};
  } else if (!job.items.held) {
    const ItemsCopy& copy = *job.checkpoint().items;
    const ReadItems::Page page{page_name(page_stem(job.id, job.checkpoint()), *copy.page), copy.digest};
    ask_once(job, ReadItems{job.id, page, job.checkpoint().rerun}, actions);
  }
}

}  // namespace

void follow_items(Job& job, Graph& graph, Actions& actions) {
  find_named_children(job, graph);
  if (items_are_due(job) && !job.progress.finished() && !is<stage::Failing>(job.stage())) {
    look_for_items(job, graph, actions);
    take_incoming(job, graph);
  } else {
    set_incoming(job, nullptr);
  }
  hold_while_needed(job, actions);
}

bool has_items(const Job& job) {
  return job.spec().sizing == Sizing::Known && (!has_items_page(job) || job.items.held);
}

std::string obstacle_to_items(const Job& job) {
  if (job.items.incoming && !job.page_refusal.empty()) return "a BatchJobPage cannot be created: " + job.page_refusal;
  for (size_t entry = 0; entry < job.links.prerequisites().size(); ++entry) {
    if (!awaits_items_of(job, entry)) continue;
    if (const std::string& theirs = job.links.prerequisites()[entry]->items.obstacle; !theirs.empty()) return theirs;
  }
  return job.items.obstacle;
}

void note_items(Job& job, const ItemsRead& read) {
  if (read.asked.rerun != job.checkpoint().rerun || wants_rerun(job)) return;
  job.items.obstacle.clear();
  const std::optional<ItemsCopy>& copy = job.checkpoint().items;
  if (!is<ReadItems::Page>(read.asked.from)) {
    if (!copy && !job.items.incoming) set_incoming(job, read.items);
  } else if (copy && copy->has_same_items(copy_of(*read.items))) {
    job.items.held = read.items;
  }
}

void note_items(Job& job, const ItemsNotRead& failure) {
  if (failure.asked.rerun != job.checkpoint().rerun || wants_rerun(job)) return;
  if (failure.why == ItemsNotRead::Why::Invalid) {
    fail_for_items(job, failure.message);
  } else {
    job.items.obstacle = failure.message;
  }
}

void note_items_stored(Job& job, const std::shared_ptr<const Items>& items, int64_t page) {
  if (items == job.items.incoming) job.items.incoming_page = page;
}

void forget_items(Job& job, Graph& graph) {
  job.items = {};
  if (job.checkpoint().items) lay_out_children(job, std::nullopt, graph);
}

}  // namespace batchjob::plan
