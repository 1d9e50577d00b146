#pragma once

#include "control/records.h"
#include "kube/events.h"

namespace batchjob::control {

/// The events that tell users how a status that has just landed differs from the record's stored one.
std::vector<kube::Event> events_for(const ShownStatus& landed, Record& record, Duration uptime);

kube::Event ignored_fields_event(const std::vector<std::string>& fields);

}  // namespace batchjob::control
