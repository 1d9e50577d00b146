#include "containers/real_node.h"

namespace batchjob::test {
namespace {

using Process = RealNode;

TEST_F(Process, TheFirstExampleRuns) {
  kubectl({"apply", "-f", std::string(REPO) + "/examples/first-job.yaml"});
  kubectl({"wait", "--for=condition=Complete", "batchjob/hello", "--timeout=90s"});
  EXPECT_THAT(kubectl({"logs", "-l", "batchjob.dev/job-name=hello"}),
              AllOf(HasSubstr("child 0"), HasSubstr("child 2")));
  EXPECT_THAT(kubectl({"logs", "job/" + text(get("jobs").at(0), "metadata", "name")}), HasSubstr("Hello from child"));
}

TEST_F(Process, TheSmallWorkflowGetsTheRightAnswer) {
  apply("PersistentVolume", "workflow",
        fmt::format("capacity: {{storage: 1Gi}}, accessModes: [ReadWriteOnce], hostPath: {{path: '{}'}}",
                    cluster().files.path("volume")));
  kubectl({"apply", "-f", std::string(REPO) + "/examples/workflow-small.yaml"});
  await_end("job-e", "Complete", 5min);
  EXPECT_EQ(last_log("job-e"), "To team@example.com: the result for input-data is 72763 (expected 72763)\n");
}

TEST_F(Process, GetsBatchsVariables) {
  const std::string print = shell(
      "echo $AWS_BATCH_JOB_ID ${AWS_BATCH_JOB_ARRAY_INDEX-none} ${AWS_BATCH_JOB_ARRAY_SIZE-none} $JOB_COMPLETION_INDEX "
      "$AWS_BATCH_JOB_ATTEMPT $AWS_BATCH_JQ_NAME $AWS_BATCH_CE_NAME");
  apply("BatchJobQueue", "q", "jobQueueName: ProdQueue");
  submit("array", print + "jobQueue: ProdQueue, arrayProperties: {size: 2}, dependsOn: [{type: SEQUENTIAL}]");
  submit("plain", print);
  await_end("array", "Complete");
  await_end("plain", "Complete");
  EXPECT_EQ(last_log("array"), "array:1 1 2 1 1 ProdQueue default\n");
  EXPECT_EQ(last_log("plain"), "plain none none 0 1 default default\n");
}

TEST_F(Process, KeepsItsEntrypointAndGetsDollarsAndParametersUnchanged) {
  const char* build = R"(cd "$1"; buildah="buildah --root $1/images --runroot $1/run --storage-driver vfs"
    container=$($buildah from docker-archive:cluster/busybox.tar)
    $buildah config --entrypoint "$2" "$container"
    $buildah commit "$container" docker-archive:entrypoint.tar:localhost/entrypoint:1
    "$0" load cluster entrypoint.tar)";
  const Json entrypoint = {"sh", "-c", R"(printf '[%s]' entrypoint "$@" "$VALUE")", "sh"};
  output_of({{"sh", "-ec", build, std::string(REPO) + "/hack/cluster", cluster().files.path(), entrypoint.dump()}});
  apply("BatchJobDefinition", "d", R"yaml(parameters: {kept: default, given: default}, containerProperties: {
    image: 'localhost/entrypoint:1', environment: [{name: X, value: expanded}, {name: VALUE, value: '$$ $(X) $((1+1))'}],
    command: ['$$', '$(X)', '$((1+1))', 'Ref::kept', 'Ref::given', 'not Ref::kept']})yaml");
  submit("a", "jobDefinition: d, parameters: {given: 'two words $$ $(X)'}");
  await_end("a", "Complete");
  EXPECT_EQ(last_log("a"),
            "[entrypoint][$$][$(X)][$((1+1))][default][two words $$ $(X)][not Ref::kept][$$ $(X) $((1+1))]");
}

TEST_F(Process, GetsItsVolumesUserAndSecrets) {
  kubectl({"create", "secret", "generic", "s", "--from-literal=k=hidden"});
  apply("BatchJobQueue", "q", "awsResources: [{id: 'arn:token', secret: {name: s, key: k}}]");
  const std::string folder = cluster().files.path("made/on/demand");
  submit("a", "jobQueue: q, " +
                  shell("echo $(id -u):$(id -g) $TOKEN $(df -m /dev/shm /scratch | awk '/tmpfs/ {print $2}'); ls /host",
                        fmt::format(R"(user: '1000:2000', secrets: [{{name: TOKEN, valueFrom: 'arn:token'}}],
    linuxParameters: {{sharedMemorySize: 100, tmpfs: [{{containerPath: /scratch, size: 10}}]}},
    volumes: [{{name: Host_Dir, host: {{sourcePath: '{}'}}}}], mountPoints: [{{sourceVolume: Host_Dir, containerPath: /host}}])",
                                    folder)));
  await_end("a", "Complete");
  EXPECT_EQ(last_log("a"), "1000:2000 hidden 100 10\n");
  EXPECT_TRUE(std::filesystem::is_directory(folder));
}

}  // namespace
}  // namespace batchjob::test
