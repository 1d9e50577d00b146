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

bool Context::ready(Record& record, const Errand& errand) const {
  if (errand.busy) return false;
  if (loop.uptime() >= errand.not_before) return true;
  touch_at(record, errand.not_before);
  return false;
}

void Context::failed(Record& record, Errand& errand) const {
  errand.busy = false;
  errand.not_before = loop.uptime() + loop.jitter(errand.backoff.next());
  touch_at(record, errand.not_before);
}

void Context::send(Record& record, kube::Lane lane, kube::Request request,
                   std::function<void(Record&, const kube::Response&)> on_response) const {
  client.send(
      lane, std::move(request),
      [this, weak = record.weak_from_this(), on_response = std::move(on_response)](const kube::Response& response) {
        const auto held = weak.lock();
        if (!held || held->job == nullptr) return;
        on_response(*held, response);
        wake();
      });
}

kube::Event ignored_fields_event(const std::vector<std::string>& fields) {
  return {true, "IgnoredFields", fmt::format("These fields have no effect here: {}", fmt::join(fields, ", "))};
}

bool is_invalid(const kube::Response& response) {
  if (response.status != 400 && response.status != 413 && response.status != 422) return false;
  // Webhooks and admission policies answer with these codes too.
  const std::string message = kube::message_of(response);
  return !message.starts_with("admission webhook") && message.find("ValidatingAdmissionPolicy") == std::string::npos;
}

}  // namespace batchjob::control
