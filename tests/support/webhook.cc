#include "support/webhook.h"

#include "base/text.h"

namespace batchjob::test {
namespace {

constexpr Resource kHooks{"admissionregistration.k8s.io/v1", "", "mutatingwebhookconfigurations"};
constexpr Resource kConfigMaps{"v1", "", "configmaps"};

}  // namespace

Webhook::Webhook(Cluster& cluster, const std::string& ns, const std::string& rule, Review review)
    : cluster_(cluster),
      name_("hook-" + ns),
      server_([this, review = std::move(review)](TlsServer::Exchange& exchange) {
        const Json request = at(parse_json(exchange.body), "request");
        const bool is_probe = text(request, "kind", "kind") == "ConfigMap";
        if (is_probe) in_force_ = true;
        Json response = is_probe ? allow() : review(at(request, "object"));
        response["uid"] = at(request, "uid");
        exchange.reply(
            200,
            Json{{"apiVersion", "admission.k8s.io/v1"}, {"kind", "AdmissionReview"}, {"response", response}}.dump());
      }) {
  const Json hook =
      yaml(fmt::format(R"({{metadata: {{name: {}}}, webhooks: [{{name: hook.example.com, sideEffects: None,
      timeoutSeconds: 30, admissionReviewVersions: [v1], clientConfig: {{url: '{}', caBundle: '{}'}},
      namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {}}}}},
      objectSelector: {{matchExpressions: [{{key: marker, operator: DoesNotExist}}]}},
      rules: [{{apiGroups: ['*'], apiVersions: ['*'], {}}},
              {{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}}]}}]}})",
                       name_, server_.url(), to_base64(server_.certificate()), ns, rule));
  const kube::Response made = cluster.send(kube::post(kHooks.path(""), hook));
  const auto is_called = [&] {
    cluster.send(kube::post(kConfigMaps.path(ns) + "?dryRun=All", {{"metadata", {{"name", "probe"}}}}));
    return in_force_.load();
  };
  if (!made.ok() || !eventually(is_called)) throw std::runtime_error("no webhook: " + kube::message_of(made));
}

Webhook::~Webhook() { cluster_.send(kube::remove(kHooks.path("", name_), Json::object())); }

Json Webhook::patch(const std::string& operations) {
  return {{"allowed", true}, {"patchType", "JSONPatch"}, {"patch", to_base64(yaml(operations).dump())}};
}

}  // namespace batchjob::test
