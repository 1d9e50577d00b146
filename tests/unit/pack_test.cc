// The formats that the operator and the runner share, a pack's pod, and its log.
#include <gmock/gmock.h>

#include "client/pack_log.h"
#include "model/indexed_job.h"
#include "model/make_pod.h"
#include "model/pack_pod.h"
#include "model/pod_resources.h"
#include "model/pod_template.h"
#include "model/read_pod.h"
#include "model/read_spec.h"
#include "support/files.h"
#include "support/pod_facts.h"

namespace batchjob::test {
namespace {

using End = PackReport::End;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(PackText, ReadsBackAndRefusesWhatIsDamaged) {
  const Pack pack{{{0, 0, 1}, {1, 0, 1}, {2, 4, 2}, {99'999, 0, 1}}, Pack::AfterFailure::Stop, 60s, 5s, 30s, 2048, 7};
  const std::string settings = " stopAtFailure=1 maxSeconds=60 timeout=5 grace=30 report=2048 rerun=7 lastLine=1";
  EXPECT_EQ(to_text(pack), "children=0-1/0/1,2-2/4/2,99999-99999/0/1" + settings);
  EXPECT_EQ(parse_pack(to_text(pack) + " later=1"), pack);
  for (const char* children : {"", "0-1000/0/1", "0-4294967295/0/1", "3-2/0/1", "0-1/0/1,1-2/0/1", "0-1/0"}) {
    EXPECT_EQ(parse_pack(std::string("children=") + children + settings), std::nullopt) << children;
  }
  EXPECT_EQ(parse_pack("children=0-1/0/1"), std::nullopt);
}

PackReport sample_report() {
  PackReport report{std::chrono::sys_seconds(1000s)};
  for (const PackReport::Result& result : std::vector<PackReport::Result>{
           {End::Exited, 0, 0s, "dropped"}, {End::Exited}, {End::Exited, 3, 2s, "100% \xff\nchecksum 1"}}) {
    report.add(result, kMaxReportBytes);
  }
  return report;
}

// Pods that one release made are read by the next.
TEST(PackReport, KeepsItsFormat) {
  EXPECT_THAT(sample_report().text_while_running(),
              ::testing::StartsWith(
                  "batchjob-report-1 1000\n2 0\n1 2 exit 3 100%25 %FF%0Achecksum 1\n1 0 running 0 \nchecksum "));
  EXPECT_EQ(PackReport::parse("the runtime's words: " + sample_report().text() + "7\n", 3).value().rows(),
            sample_report().rows());
}

TEST(PackReport, IsRefusedIfAnyByteIsLostOrChangedOrItTellsOfTooMany) {
  const std::string text = sample_report().text();
  for (size_t i = 0; i < text.size(); ++i) {
    EXPECT_FALSE(PackReport::parse(text.substr(0, i), 3)) << i;
    EXPECT_FALSE(PackReport::parse(text.substr(i + 1), 3)) << i;
    EXPECT_FALSE(PackReport::parse(std::string(text).replace(i, 1, "~"), 3)) << i;
  }
  EXPECT_FALSE(PackReport::parse(text, 2));
}

TEST(PackReport, StaysWithinItsSizeWhateverTheLines) {
  for (const size_t max_bytes : {680, 2048, 4096}) {
    PackReport report{std::chrono::sys_seconds(4'000'000'000s)};
    for (int child = 0; report.has_room(max_bytes); ++child) {
      EXPECT_LE(report.text_while_running().size(), max_bytes);
      report.add({End::Interrupted, 255, 100'000s, std::string(child % 2 == 0 ? 256 : 3, '\xff')}, max_bytes);
      EXPECT_LE(report.text().size(), max_bytes);
    }
    EXPECT_GT(report.children(), 0);
  }
}

Json pack_of(const std::string& spec_text, const std::string& packing = "entrypoint: [tool, $(HOME)]") {
  const Json spec = yaml(fmt::format("{{arrayProperties: {{size: 9, packing: {{{}}}}}, {}}}", packing, spec_text));
  const JobSpec job = read_job_spec(spec);
  const Json pod_template = build_pod_template(spec, {});
  check_packable(pod_template, job.packing.value());
  const Launch launch{.job = {"ns", "a", "uid"},
                      .pod = PodId::of_pack(12),
                      .pack = std::make_shared<const Pack>(Pack{.children = {{3}, {4}}}),
                      .entrypoint = job.packing->entrypoint.value_or(std::vector<std::string>()),
                      .array_size = 9};
  return make_pod(launch, "job", at(make_indexed_job(launch.job, 0, job, pod_template), "spec", "template"), {},
                  "ours");
}

std::vector<std::string> command_of(const Json& pod) {
  const std::vector<std::string> words = texts_in(at(runners_container(pod), "command"));
  return {words.begin() + 4, words.end()};
}

TEST(PackPod, RunsTheStatedEntrypointUnlessTheContainerHasACommand) {
  const Json pod = pack_of("containerProperties: {image: x, command: [in]}");
  EXPECT_THAT(command_of(pod), ElementsAre("tool", "$$(HOME)"));
  EXPECT_EQ(at(runners_container(pod), "args"), yaml("[in]"));
  const std::string own = "podTemplate: {spec: {containers: [{name: c, image: x, command: [own]}]}}";
  EXPECT_THAT(command_of(pack_of(own)), ElementsAre("own"));
  EXPECT_THAT(command_of(pack_of(own, "")), ElementsAre("own"));
}

TEST(PackPod, AsksForNoMoreThanOneChildAndIsKnownWithNoMetadata) {
  Json pod = pack_of("containerProperties: {image: x, vcpus: 2, memory: 64}");
  EXPECT_EQ(requested_resources(at(pod, "spec")), (Resources{2000, 64}));
  pod["metadata"] = pick(pod["metadata"], {"name"});
  const PodIdentity identity = identify_pod(pod).value();
  EXPECT_EQ(identity.id, PodId::of_pack(12));
  EXPECT_EQ(identity.run, 0);
  EXPECT_EQ(read_pod(pod, identity).pack->children.size(), 2);
}

TEST(PackPod, KeepsOutputOutOfItsReportIfItsContainerAsks) {
  const auto last_line = [](const std::string& container) {
    const Json pod = pack_of("podTemplate: {spec: {containers: [{name: c, image: x, " + container + "}]}}");
    return pack_in(pod).value().last_line;
  };
  EXPECT_EQ(last_line(""), Pack::LastLine::Reported);
  EXPECT_EQ(last_line("terminationMessagePolicy: File"), Pack::LastLine::Withheld);
}

TEST(PackPod, AReportFromBeforeARebootSaysNothingOfTheRest) {
  Json pod = pack_of("containerProperties: {image: x}");
  PackReport report{std::chrono::sys_seconds(1000s)};
  report.add({End::Exited}, kMaxReportBytes);
  pod["status"] =
      main_container("Failed", "terminated", {{"exitCode", 255}, {"reason", "Unknown"}, {"message", report.text()}});
  EXPECT_THAT(read_pod(pod, identify_pod(pod).value()).report->rows(),
              ElementsAre(PackReport::Row{1, {End::Exited}}, PackReport::Row{1, {End::Running}}));
}

TEST(PackPod, IsRefusedWhereAChildWouldRunOtherwiseThanAlone) {
  const auto refusal = [](const std::string& pod_spec, const std::string& packing = "entrypoint: [x]") -> std::string {
    try {
      pack_of("containerProperties: {image: x}, podTemplate: {spec: {" + pod_spec + "}}", packing);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_THAT(refusal("containers: [{name: main, args: [a]}]", ""), HasSubstr("ENTRYPOINT as entrypoint"));
  EXPECT_THAT(refusal("", ""), HasSubstr("ENTRYPOINT and then its CMD"));
  EXPECT_THAT(refusal("", "entrypoint: []"), HasSubstr("nothing to run"));
  EXPECT_THAT(refusal("containers: [{name: other}]"), HasSubstr("one container"));
  EXPECT_THAT(refusal("containers: [{name: main, restartPolicy: OnFailure}]"), HasSubstr("twice"));
  EXPECT_THAT(refusal("containers: [{name: main, lifecycle: {preStop: {sleep: {seconds: 1}}}}]"), HasSubstr("hook"));
  EXPECT_THAT(refusal("containers: [{name: main, tty: true}]"), HasSubstr("no tty"));
  EXPECT_THAT(refusal("activeDeadlineSeconds: 5"), HasSubstr("use timeout"));
  EXPECT_THAT(refusal("initContainers: [{name: fetch, args: [$AWS_BATCH_JOB_ARRAY_INDEX]}]"),
              HasSubstr("fetch runs once"));
  EXPECT_THAT(refusal("containers: [{name: main, volumeMounts: [{subPathExpr: $(JOB_COMPLETION_INDEX)}]}]"),
              HasSubstr("share their mounts"));
  EXPECT_THAT(refusal("containers: [{name: main, env: [{name: OUT, value: $(JOB_COMPLETION_INDEX)}], "
                      "volumeMounts: [{subPathExpr: $(OUT)}]}]"),
              HasSubstr("has no $(OUT)"));
  EXPECT_THAT(refusal(R"(containers: [{name: main, env: [{name: I, valueFrom: {fieldRef: {fieldPath:
                          "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}}]}])"),
              HasSubstr("a pack has no batch.kubernetes.io"));
  EXPECT_EQ(refusal("initContainers: [{name: fetch, image: y}]"), "");
}

TEST(PackLog, ShowsOnlyTheChosenChildrenAndKnowsWhenItsStartIsLost) {
  std::vector<std::string> shown;
  const auto read = [&](const std::vector<std::string_view>& lines, std::optional<size_t> tail) {
    shown.clear();
    client::PackLog log(IndexSet::parse("1,3,5").value(), tail, [&](std::optional<Index> child, std::string_view line) {
      shown.push_back(fmt::format("{}|{}", child.value_or(99), line));
    });
    for (const std::string_view line : lines) log.add(line);
    log.finish();
    return log.cut_short().to_string();
  };
  EXPECT_EQ(read({kStartOfLog, "[1] a", "[1] ", "[2] [3] forged", "[3] b", "batchjob-runner: full"}, {}), "");
  EXPECT_THAT(shown, ElementsAre("1|a", "1|", "3|b", "99|batchjob-runner: full"));
  EXPECT_EQ(read({"of a line", "[3] a", "[3] b", "[5] c"}, 1), "1,3");
  EXPECT_THAT(shown, ElementsAre("3|b", "5|c"));
}

}  // namespace
}  // namespace batchjob::test
