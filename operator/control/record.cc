#include "control/record.h"

#include <fmt/format.h>

#include "model/read_spec.h"

namespace batchjob::control {

Json Record::effective_spec() const { return with_definition(parse_json(spec), at(definition, "spec")); }

void Context::touch(Record& record) const {
  if (!record.live()) return;
  planner.touch(*record.job);
  wake();
}

void Context::touch_at(Record& record, Duration uptime) const {
  if (record.timer && record.wake_at <= uptime) return;
  record.wake_at = uptime;
  record.timer = loop.after(uptime - loop.uptime(), [this, &record] {
    record.timer.reset();
    touch(record);
  });
}

void Context::failed(Record& record, Errand& errand, const kube::Response& response) const {
  errand.busy = false;
  errand.refused = kube::is_refusal(response);
  const Duration delay = loop.jitter(errand.backoff.next());
  // The errand holds the handle, so neither it nor its record can have gone when this runs.
  const auto again = [this, &record, &errand] {
    touch(record);
    errand.retry.reset();
  };
  errand.retry = errand.refused ? retries.after(delay, record.id.ns, errand.kind, again) : loop.after(delay, again);
}

void Context::succeeded(const Record& record, Errand& errand) const {
  if (errand.refused) retries.succeeded(record.id.ns, errand.kind);
  errand = {errand.kind};
}

void Context::send(Record& record, kube::Lane lane, kube::Request request,
                   std::function<void(Record&, const kube::Response&)> on_response) const {
  client.send(
      lane, std::move(request),
      [this, weak = record.weak_from_this(), on_response = std::move(on_response)](const kube::Response& response) {
        const auto held = weak.lock();
        if (!held || held->job == nullptr) return;
        guard(*held, [&] { on_response(*held, response); });
        wake();
      });
}

kube::Event ignored_fields_event(const std::vector<std::string>& fields) {
  return {true, "IgnoredFields", fmt::format("These fields have no effect here: {}", fmt::join(fields, ", "))};
}

}  // namespace batchjob::control
