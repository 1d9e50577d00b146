#include "model/pod_template.h"
#include "model/ignored_fields.h"
#include "model/read_spec.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

Json pod_of(const std::string& job, const std::string& definition = "", const std::string& mappings = "") {
  return build_pod_template(with_definition(yaml("{" + job + "}"), yaml("{" + definition + "}")),
                            yaml("[" + mappings + "]"));
}

Json container_of(const std::string& job, const std::string& definition = "", const std::string& mappings = "") {
  return pod_of(job, definition, mappings)["spec"]["containers"][0];
}

TEST(PodTemplate, OverridesReplaceTheCommandAndMergeTheRest) {
  const Json container = container_of(
      "containerOverrides: {command: [b], environment: [{name: B, value: new}], resourceRequirements: [{type: VCPU, "
      "value: 0.25}]}",
      R"(containerProperties: {image: i, command: [a, a], environment: [{name: A, value: $}, {name: B, value: old}],
         resourceRequirements: [{type: VCPU, value: "4"}, {type: MEMORY, value: 4096}]})");
  EXPECT_EQ(at(container, "args"), yaml("[b]"));
  EXPECT_FALSE(container.contains("command"));
  EXPECT_EQ(at(container, "env"), yaml("[{name: A, value: $$}, {name: B, value: new}]"));
  EXPECT_EQ(at(container, "resources"), yaml("{requests: {cpu: '0.25', memory: 4096Mi}, limits: {memory: 4096Mi}}"));
}

TEST(PodTemplate, EmptyValuesMeanUnset) {
  EXPECT_EQ(pod_of("containerOverrides: {command: [], environment: [], vcpus: 0}, timeout: {}",
                   "containerProperties: {image: i, command: [a], user: '', jobRoleArn: '', volumes: [], secrets: []}"),
            pod_of("containerProperties: {image: i, command: [a]}"));
}

TEST(PodTemplate, OlderResourceFieldsGiveWayAndAreReported) {
  const std::string job = "containerOverrides: {vcpus: 8, memory: 99}";
  const std::string definition = "containerProperties: {vcpus: 1, resourceRequirements: [{type: MEMORY, value: 10}]}";
  EXPECT_EQ(container_of(job, definition)["resources"]["requests"], yaml("{cpu: '8', memory: 10Mi}"));
  EXPECT_THAT(ignored_job_fields(yaml("{" + job + "," + definition + "}")), ElementsAre("containerOverrides.memory"));
}

TEST(IgnoredFields, IncludeIndexesThatNameNoChild) {
  EXPECT_THAT(
      ignored_job_fields(yaml("{arrayProperties: {size: 4}, cancel: {indexes: 3}, terminate: {indexes: '3,7-9'}}")),
      ElementsAre("terminate.indexes above 3"));
}

TEST(PodTemplate, AwsFieldsFillInTheContainerMainOfATemplate) {
  const Json pod = pod_of("podTemplate: {metadata: {annotations: {karpenter.sh/do-not-disrupt: 'false'}}}", R"(
      tags: {'cost centre': x}, podTemplate: {spec: {containers: [{name: other, image: o}, {name: main, workingDir: /w}]}},
      containerProperties: {image: i, privileged: true, ephemeralStorage: {sizeInGiB: 30}, runtimePlatform: {cpuArchitecture: ARM64}})");
  const Json& main = at(pod, "spec", "containers")[1];
  EXPECT_EQ(text(main, "image") + text(main, "workingDir"), "i/w");
  EXPECT_EQ(text(main, "resources", "requests", "ephemeral-storage"), "30Gi");
  EXPECT_TRUE(flag(main, "securityContext", "privileged"));
  EXPECT_EQ(text(pod, "spec", "nodeSelector", "kubernetes.io/arch"), "arm64");
  EXPECT_EQ(text(pod, "metadata", "annotations", "karpenter.sh/do-not-disrupt"), "false");
  EXPECT_THAT(at(pod, "metadata", "annotations").dump(), HasSubstr("cost-centre-"));
}

TEST(PodTemplate, AnAccessPointNeedsAMappingOfItsOwn) {
  const std::string job =
      R"(containerProperties: {mountPoints: [{sourceVolume: v, containerPath: /v}], volumes: [{name: v,
      efsVolumeConfiguration: {fileSystemId: fs, rootDirectory: /a/b, authorizationConfig: {accessPointId: ap}}}]})";
  EXPECT_EQ(error_of([&] { pod_of(job, "", "{id: fs, persistentVolumeClaim: c}"); }),
            R"({id: "ap", persistentVolumeClaim: NAME})");
  EXPECT_EQ(container_of(job, "", "{id: ap, persistentVolumeClaim: c}")["volumeMounts"][0]["subPath"], "a/b");
}

TEST(PodTemplate, EksOverridesPickContainersByName) {
  const std::string definition =
      R"(parameters: {p: $1}, eksProperties: {podProperties: {volumes: [{name: v, emptyDir: {}}],
      containers: [{name: a, image: i}, {name: b, image: i, command: [$(X), 'Ref::p'], env: [{name: K, value: old}]}]}})";
  const Json pod = pod_of(
      "eksPropertiesOverride: {podProperties: {containers: [{name: b, env: [{name: K, value: new}]}]}}", definition);
  EXPECT_EQ(at(pod, "spec", "containers")[1]["command"], yaml("[$(X), $$1]"));
  EXPECT_EQ(at(pod, "spec", "containers")[1]["env"], yaml("[{name: K, value: new}]"));
  EXPECT_EQ(at(pod, "spec", "volumes"), yaml("[{name: v, emptyDir: {}}]"));
  EXPECT_THAT(
      error_of([&] { pod_of("eksPropertiesOverride: {podProperties: {containers: [{name: c}]}}", definition); }),
      HasSubstr("\"c\" is not in the definition"));
}

TEST(PodTemplate, EksMemoryAndGpusAreOneNumberInEitherMap) {
  const std::string definition =
      "eksProperties: {podProperties: {containers: [{resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: "
      "1}}}]}}";
  EXPECT_EQ(container_of("", definition)["resources"]["limits"], yaml("{memory: 1Gi, nvidia.com/gpu: 1}"));
  EXPECT_EQ(
      container_of("eksPropertiesOverride: {podProperties: {containers: [{resources: {limits: {memory: 32Mi}}}]}}",
                   definition)["resources"]["requests"]["memory"],
      "32Mi");
}

TEST(PodTemplate, AmountsMayHaveUnits) {
  EXPECT_EQ(container_of(
                "containerProperties: {resourceRequirements: [{type: VCPU, value: 250m}, {type: MEMORY, value: 2Gi}]}")
                ["resources"]["requests"],
            yaml("{cpu: '0.25', memory: 2048Mi}"));
  EXPECT_EQ(container_of("containerProperties: {memory: 1.5 GB}")["resources"]["limits"], yaml("{memory: 1536Mi}"));
  EXPECT_THAT(error_of([] { pod_of("containerProperties: {resourceRequirements: [{type: GPU, value: 2Gi}]}"); }),
              HasSubstr("GPU must be a number"));
}

TEST(PodTemplate, BadInputIsNamed) {
  for (const auto& [job, message] : std::map<std::string, std::string>{
           {"podTemplate: {spec: {containers: {name: main}}}", "podTemplate.spec.containers must be a list"},
           {"podTemplate: {spec: {containers: [{name: main, env: {A: b}}]}}", "containers[].env must be a list"},
           {"podTemplate: {metadata: {labels: {batchjob.dev/attempt: x}}}", "may not include batchjob.dev/attempt"},
           {"containerProperties: {resourceRequirements: [{type: VCPU, value: true}]}", "VCPU must be a number"},
           {"containerProperties: {resourceRequirements: [{type: MEMORY, value: 0.5}]}", "MEMORY is in MiB"},
           {"containerProperties: {mountPoints: [{sourceVolume: V}]}", "no volume is named \"V\""},
           {"eksProperties: {}, containerOverrides: {command: [a]}", "use eksPropertiesOverride"},
           {"containerProperties: {}, eksPropertiesOverride: {podProperties: {}}", "use containerOverrides"}}) {
    EXPECT_THAT(error_of([&spec = job] { pod_of(spec); }), HasSubstr(message));
  }
}

TEST(PodTemplate, NeedsAreCountedAsTheSchedulerDoes) {
  EXPECT_EQ(read_needs(yaml("{containers: [{}]}")).millicpus, 1000);
  EXPECT_EQ(read_needs(yaml(R"({containers: [{resources: {limits: {cpu: '2'}}}], initContainers: [
      {resources: {requests: {cpu: '1'}}}, {restartPolicy: Always, resources: {requests: {cpu: 250m}}}]})"))
                .millicpus,
            2250);
}

}  // namespace
}  // namespace batchjob::test
