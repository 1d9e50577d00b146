#include "control/preflight.h"

#include <fmt/format.h>

#include "kube/api.h"
#include "model/limits.h"
#include "model/names.h"

namespace batchjob::control {
namespace {

constexpr Duration kTryFor = 10s;
constexpr std::string_view kInstallCrds = "upgrade the chart, or run `kubectl apply --server-side -f crds`";

bool are_older(const Json& schemas) {
  const Json& job = at(schemas, "dev.batchjob.v1alpha1.BatchJob", "properties");
  const Json& definition = at(schemas, "dev.batchjob.v1alpha1.BatchJobDefinition");
  const Json& checkpoint = at(job, "status", "properties", "checkpoint", "properties");
  return at(checkpoint, "format", "maximum") < kCheckpointFormat ||
         !at(job, "status", "properties").contains("outputs") || !definition.contains("x-kubernetes-selectable-fields");
}

}  // namespace

Preflight::Preflight(kube::Client& client, std::vector<std::string> namespaces,
                     std::function<void(const std::string&)> done)
    : client_(client),
      namespaces_(std::move(namespaces)),
      done_(std::move(done)),
      give_up_at_(client.loop().uptime() + kTryFor) {
  check_managed_by();
}

void Preflight::retry_or_refuse(void (Preflight::*check)(), const std::string& refusal) {
  if (client_.loop().uptime() >= give_up_at_) {
    done_(refusal);
    return;
  }
  retry_ = client_.loop().after(250ms, [this, check] { (this->*check)(); });
}

// The dry run is invalid on purpose. A server that drops the field finds no fault in it, and no quota or admission
// policy gets a say, since they come after validation.
void Preflight::check_managed_by() {
  const Json probe = Json::parse(R"({"metadata": {"name": "batchjob-operator-probe"}, "spec": {"managedBy": "?",
      "template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "probe"}]}}}})");
  const std::string& ns = namespaces_.at(tries_++ % namespaces_.size());
  client_.send(
      kube::Lane::Prompt, kube::post(kube::kJobs.path(ns) + "?dryRun=All", probe),
      [this, &ns](const kube::Response& response) {
        if (is_set(element_with(at(parse_json(response.body), "details", "causes"), "field", "spec.managedBy"))) {
          check_crds();
        } else if (response.ok() || response.status == 422) {
          done_(
              "this cluster drops a Job's spec.managedBy, so Kubernetes would start every child at once, whatever its "
              "dependencies. Kubernetes 1.32 or later is needed, with the JobManagedBy feature on");
        } else if (tries_ % namespaces_.size() != 0) {
          check_managed_by();
        } else {
          retry_or_refuse(&Preflight::check_managed_by,
                          fmt::format("cannot try out a Job in namespace {}: {}", ns, kube::message_of(response)));
        }
      });
}

// Any client may read the published schema, whereas reading a CRD takes a cluster-wide right.
void Preflight::check_crds() {
  client_.send(
      kube::Lane::Prompt, kube::get(fmt::format("/openapi/v3/apis/{}", kApiVersion)),
      [this](const kube::Response& response) {
        const Json document = parse_json(response.body);
        const Json& schemas = at(document, "components", "schemas");
        std::string refusal;
        for (const char* kind : {"BatchConsumableResource", "BatchSchedulingPolicy", "BatchJobPage",
                                 "BatchComputeEnvironment", "BatchJobQueue", "BatchJobDefinition", "BatchJob"}) {
          if (!schemas.contains(fmt::format("dev.batchjob.v1alpha1.{}", kind))) {
            refusal = fmt::format("the {} CRD is not installed: {}", kind, kInstallCrds);
          }
        }
        if (!response.ok() && response.status != 404) {
          refusal = "cannot read the CRDs' schemas: " + kube::message_of(response);
        } else if (refusal.empty() && are_older(schemas)) {
          refusal =
              fmt::format("the CRDs are older than this operator and lack fields that it needs: {}", kInstallCrds);
        }
        if (refusal.empty()) {
          done_("");
        } else {
          retry_or_refuse(&Preflight::check_crds, refusal);
        }
      });
}

}  // namespace batchjob::control
