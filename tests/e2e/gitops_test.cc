#include "support/scenario.h"

namespace batchjob::test {
namespace {

class GitOps : public Scenario {
 protected:
  CommandResult install_pipeline(const std::string& run, const std::string& timeout) {
    return run_command(cluster().command({"helm", "upgrade", "--install", "p", REPO "/examples/gitops/helm",
                                          "--namespace", ns, "--set=run=" + run, "--wait", "--timeout=" + timeout}));
  }

  /// What Argo CD's check, in a real Lua with no libraries, makes of the job as it is.
  std::string argo_health(const std::string& job) {
    const std::string check = as_text(at(yaml(read_file(REPO "/examples/gitops/argocd-cm.yaml")), "data").front());
    const std::string program = fmt::format(
        "local function check()\n{}\nend\nsetfenv(check, {{obj = {}, ipairs = ipairs}})\nio.write(check().status)",
        check, in_lua(get("batchjobs", job)));
    return output_of({{"lua5.1", cluster().files.write("health.lua", program)}});
  }

 private:
  static std::string in_lua(const Json& value) {
    if (value.is_string()) return "[====[" + as_text(value) + "]====]";
    if (!value.is_structured()) return value.is_null() ? "nil" : value.dump();
    std::string table = "{";
    for (const auto& [key, inner] : value.items()) {
      table += (value.is_object() ? "[ " + in_lua(key) + " ] = " : "") + in_lua(inner) + ", ";
    }
    return table + "}";
  }
};

TEST_F(GitOps, HelmWaitsUntilThePipelineHasSucceeded) {
  running_operator.reset();
  EXPECT_NE(install_pipeline("1", "2s").exit_code, 0) << "a job with no status is not healthy";
  script(hold);
  start_operator();
  await("p-extract-1", "phase: RUNNING");
  EXPECT_NE(install_pipeline("1", "2s").exit_code, 0) << "nor is one that runs";
  script(succeed);
  EXPECT_EQ(install_pipeline("1", "90s").errors, "");
  EXPECT_EQ(at(status("p-load-1"), "phase"), "SUCCEEDED");

  script([](const PodLife&) { return Fate{.exit_code = 1}; });
  std::ignore = install_pipeline("2", "1s");
  await_end("p-load-2", "Failed");
  EXPECT_THAT(install_pipeline("2", "3s").errors, HasSubstr("status: Failed"));
  EXPECT_EQ(history().of("p-extract-2").size(), 2);
}

TEST_F(GitOps, ArgoCdsCheckFollowsAJobThroughItsLife) {
  script(hold);
  running_operator.reset();
  submit("a", "suspend: true");
  EXPECT_EQ(argo_health("a"), "Progressing");
  start_operator();
  await_reason("a", "Suspended");
  EXPECT_EQ(argo_health("a"), "Suspended");
  edit("a", "suspend: false");
  await("a", "phase: RUNNING");
  EXPECT_EQ(argo_health("a"), "Progressing");
  script([](const PodLife& pod) { return Fate{.exit_code = pod.name.ends_with("-0") ? 1 : 0}; });
  await_end("a", "Failed");
  EXPECT_EQ(argo_health("a"), "Degraded");
  running_operator.reset();
  edit("a", "rerun: 1");
  EXPECT_EQ(argo_health("a"), "Progressing");
  start_operator();
  await_end("a", "Complete");
  EXPECT_EQ(argo_health("a"), "Healthy");
}

TEST_F(GitOps, ApplyingAgainChangesNothingAndRerunsNothing) {
  const std::string manifests = cluster().files.write("tracked.yaml", R"(
apiVersion: batchjob.dev/v1alpha1
kind: BatchJob
metadata:
  name: a
  labels: {app.kubernetes.io/instance: app, kustomize.toolkit.fluxcd.io/name: app}
  annotations: {argocd.argoproj.io/tracking-id: app}
spec:
  arrayProperties: {size: "2"}
  containerProperties: {image: stand-in, resourceRequirements: [{type: VCPU, value: 0.5}]}
)");
  const auto apply_again = [&] {
    const Json before = get("batchjobs", "a");
    for (const char* side : {"--server-side=false", "--server-side=true"}) {
      EXPECT_EQ(try_kubectl({"diff", side, "-f", manifests}).exit_code, 0) << side;
      kubectl({"apply", side, "-f", manifests});
    }
    const Json after = get("batchjobs", "a");
    EXPECT_EQ(at(after, "metadata", "generation"), at(before, "metadata", "generation"));
    EXPECT_EQ(at(after, "status"), at(before, "status"));
  };
  kubectl({"apply", "-f", manifests});
  await_end("a", "Complete");
  apply_again();
  EXPECT_THAT(kubectl({"get", "jobs,pods", "-o", "json"}),
              AllOf(HasSubstr("\"kind\": \"Pod\""), Not(HasSubstr("app.kubernetes.io")), Not(HasSubstr("fluxcd")),
                    Not(HasSubstr("argocd"))));
  edit("a", "ttlSecondsAfterFinished: 0");
  ASSERT_TRUE(eventually([&] { return get("jobs").empty() && get("pods").empty(); }));
  await_end("a", "Complete");
  apply_again();
  start_operator();
  submit("later");
  await_end("later", "Complete");
  EXPECT_EQ(history().of("a").size(), 2);
}

TEST_F(GitOps, TheKustomizeOverlayGivesThePipelineANewRun) {
  kubectl({"apply", "-k", REPO "/examples/gitops/kustomize/run"});
  await_end("load-run-1", "Complete");
  std::filesystem::copy(REPO "/examples/gitops/kustomize", cluster().files.path("kustomize"),
                        std::filesystem::copy_options::recursive);
  output_of({{"sed", "-i", "s/run-1/run-2/", cluster().files.path("kustomize/run/kustomization.yaml")}});
  kubectl({"apply", "-k", cluster().files.path("kustomize/run")});
  EXPECT_EQ(at(at(await_end("load-run-2", "Complete"), "dependencies")[0], "jobId"), "extract-run-2");
  EXPECT_EQ(history().of().size(), 8);
}

}  // namespace
}  // namespace batchjob::test
