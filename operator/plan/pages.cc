#include "plan/pages.h"

#include "model/page.h"
#include "plan/job_items.h"

namespace batchjob::plan {
namespace {

/// How long after its job a page may still be restored.
constexpr Duration kLongestRestore = 1h;

// In multiples of what makes a page due. Records pile up if they come faster than pages are created.
constexpr size_t kLargestPage = 4;
constexpr size_t kMostInStatus = 8;

}  // namespace

bool history_is_full(const Job& job, const Limits& limits) {
  return job.checkpoint().history.newest.bytes() >= kMostInStatus * limits.page_bytes;
}

void ask_for_pages(Job& job, const Limits& limits, Actions& actions) {
  const History& history = job.checkpoint().history;
  if (const auto& items = job.items.incoming; items && items->has_columns() && !job.items.incoming_page) {
    ask_once(job, StorePage{job.id, page_stem(job.id, job.checkpoint()), history.pages, {}, items}, actions);
  }
  // A page after the job's end would need one more write of its largest status. But nodes end after their job.
  const bool expects_records = !job.progress.finished() || !job.pods.other_nodes().empty();
  const bool page_is_due = history.newest.bytes() >= limits.page_bytes && expects_records;
  if (page_is_due && !job.outstanding.contains(StorePage::request())) {
    ask_once(job,
             StorePage{job.id, page_stem(job.id, job.checkpoint()), history.pages,
                       history.newest.oldest(kLargestPage * limits.page_bytes)},
             actions);
  }
  if (history.unowned_from && !job.outstanding.contains(AdoptPage::request())) {
    ask_once(job, AdoptPage{job.id, page_stem(job.id, job.checkpoint()), *history.unowned_from}, actions);
  }
}

void note_page(Job& job, const PageStored& stored, const Limits& limits) {
  const Checkpoint& checkpoint = job.checkpoint();
  if (stored.number != checkpoint.history.pages) return;
  if (history_is_full(job, limits)) job.pods.review_all();
  job.page_refusal.clear();
  if (stored.how == PageStored::How::Created) {
    job.progress.add_page(stored.attempts);
    if (stored.items) note_items_stored(job, stored.items, stored.number);
    return;
  }
  // Our records go into the next page, and readers pass over those that then stand in both.
  job.progress.add_page(0);
  const bool was_restored = checkpoint.uids.size() > 1;
  if (was_restored) job.progress.set_unowned_from(earliest(checkpoint.history.unowned_from, stored.number));
}

void note_page(Job& job, const PageNotStored& failure) { job.page_refusal = failure.message; }

void note_page(Job& job, const PageAdopted& adopted) {
  if (adopted.number == job.checkpoint().history.unowned_from) job.progress.set_unowned_from(adopted.number + 1);
}

// A backup may hold more pages than its status counts, so only one that is missing beyond those marks the end.
void note_page(Job& job, const PageMissing& missing, Time now) {
  const History& history = job.checkpoint().history;
  if (missing.number != history.unowned_from) return;
  if (missing.number >= history.pages) {
    job.progress.set_unowned_from(std::nullopt);
  } else if (now > job.created + kLongestRestore) {
    job.progress.set_unowned_from(missing.number + 1);
  }
}

}  // namespace batchjob::plan
