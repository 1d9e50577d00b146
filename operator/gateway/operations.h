#pragma once

#include "gateway/call.h"
#include "gateway/page.h"
#include "gateway/tags.h"

namespace batchjob::gateway {

// In jobs.cc.
Json submit_job(const Call& call);
/// `field` is cancel or terminate.
Json stop_job(const Call& call, const char* field);
Json stop_jobs(const Call& call, const char* field);

// In job_listing.cc.
Json describe_jobs(const Call& call);
Json list_jobs(const Call& call);

// In definitions.cc.
Json register_job_definition(const Call& call);
Json describe_job_definitions(const Call& call);
Json deregister_job_definition(const Call& call);

// In capacity.cc, for queues, compute environments, scheduling policies and consumable resources.
Json create_capacity(const Call& call, const client::Kind& kind);
Json describe_capacity(const Call& call, const client::Kind& kind);
Json update_capacity(const Call& call, const client::Kind& kind);
Json delete_capacity(const Call& call, const client::Kind& kind);
Json describe_scheduling_policies(const Call& call);
Json list_scheduling_policies(const Call& call);
/// One page of those that are wanted. `shorten` takes each one's description.
Json list_capacity(const Call& call, const client::Kind& kind, const NameFilter& wanted,
                   const std::function<Json(Json)>& shorten);

// In consumables.cc.
Json describe_consumable_resource(const Call& call);
Json list_consumable_resources(const Call& call);
Json update_consumable_resource(const Call& call);
Json list_jobs_by_consumable_resource(const Call& call);

// In snapshot.cc.
Json get_job_queue_snapshot(const Call& call);

// CloudWatch Logs', in log_events.cc and log_streams.cc.
Json get_log_events(const Call& call);
Json filter_log_events(const Call& call);
Json describe_log_streams(const Call& call);

// In tags.cc. The request has `resourceArn`, and `tags` or `tagKeys`.
Json list_tags(const Call& call);
Json change_tags(const Call& call);

}  // namespace batchjob::gateway
