#pragma once

#include "gateway/call.h"
#include "gateway/page.h"
#include "gateway/tags.h"

namespace batchjob::gateway {

// In jobs.cc.
Json submit_job(const Call& call);
/// `field` is cancel or terminate.
Json stop_job(const Call& call, const char* field);

// In job_listing.cc.
Json describe_jobs(const Call& call);
Json list_jobs(const Call& call);

// In definitions.cc.
Json register_job_definition(const Call& call);
Json describe_job_definitions(const Call& call);
Json deregister_job_definition(const Call& call);

// In capacity.cc, for queues and compute environments.
Json create_capacity(const Call& call, const client::Kind& kind);
Json describe_capacity(const Call& call, const client::Kind& kind);
Json update_capacity(const Call& call, const client::Kind& kind);
Json delete_capacity(const Call& call, const client::Kind& kind);

// In tags.cc. The request has `resourceArn`, and `tags` or `tagKeys`.
Json list_tags(const Call& call);
Json change_tags(const Call& call);

}  // namespace batchjob::gateway
