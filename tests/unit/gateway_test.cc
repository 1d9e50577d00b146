// The parts of the gateway that need no cluster.
#include "gateway/job_description.h"
#include "gateway/page.h"
#include "gateway/tags.h"
#include "model/pod_template.h"
#include "model/read_spec.h"
#include "support/worst_status.h"
#include "unit/job_objects.h"

namespace batchjob::test {
namespace {

class Description : public ::testing::Test {
 protected:
  /// A job named a, with this spec and `checkpoint`.
  Json describe(const std::string& spec, std::optional<Index> index = std::nullopt) {
    Json object = batch_job("a", spec);
    const JobSpec read = read_job_spec(at(object, "spec"));
    if (checkpoint.children.size() == 0) checkpoint.children = ChildRecords(read.size);
    checkpoint.bindings.resize(read.dependencies.size());
    object["status"] = write_status(read, checkpoint, {});
    const gateway::JobSources sources{"here-1", Time(), [](const std::string&) { return nullptr; },
                                      [this](const client::KnownJob&, const ChildRef&) { return pods; }, nullptr};
    const auto job = std::make_shared<client::KnownJob>(object, client::KnownJob::Keep::SummaryAndText);
    return gateway::JobDescription(sources, job).detail({"", index});
  }

  Checkpoint checkpoint{.admitted = true};
  client::Pods pods;
};

TEST_F(Description, AChildNamesTheChildrenThatItWaitsFor) {
  const std::string spec =
      "arrayProperties: {size: 3}, dependsOn: [{jobId: b, type: N_TO_N}, {type: SEQUENTIAL}, "
      "{jobId: 'c:7'}, {jobId: d}]";
  EXPECT_EQ(at(describe(spec), "dependsOn"),
            yaml("[{jobId: b, type: N_TO_N}, {type: SEQUENTIAL}, {jobId: 'c:7'}, {jobId: d}]"));
  EXPECT_EQ(at(describe(spec, 2), "dependsOn"), yaml("[{jobId: 'b:2'}, {jobId: 'a:1'}, {jobId: 'c:7'}, {jobId: d}]"));
  EXPECT_EQ(at(describe(spec, 0), "dependsOn").size(), 3);
}

TEST_F(Description, ALostNodeIsAHostThatWasTerminated) {
  checkpoint.children = ChildRecords(std::vector{ended_as(Outcome::Failed)});
  const Cause evicted{Cause::Kind::Disruption, "A reason that no release has seen"};
  checkpoint.history.newest.add({.node = "n1",
                                 .started = Time(5s),
                                 .result = {AttemptResult::Kind::Disrupted, evicted, {.at = Time(7s)}},
                                 .ended_child = true});
  const Json shown = describe("containerProperties: {image: x}");
  EXPECT_EQ(at(shown, "statusReason"), "Host EC2 (instance n1) terminated.");
  EXPECT_EQ(at(shown, "container", "reason"), evicted.detail);
  EXPECT_EQ(pick(at(shown, "attempts").at(0), {"startedAt", "stoppedAt"}), yaml("{startedAt: 5000, stoppedAt: 7000}"));
}

TEST_F(Description, ShowsTheOverridesThatThePodGets) {
  const std::string spec = R"(
      eksProperties: {podProperties: {containers: [{image: x, args: [a], env: [{name: A, value: '1'}]}, {name: side, image: y}]}},
      eksPropertiesOverride: {podProperties: {containers: [{name: main, args: [], env: [{name: B, value: ''}]}]}})";
  const Json shown = at(describe(spec), "eksProperties", "podProperties", "containers").at(0);
  const Json in_pod = at(build_pod_template(yaml("{" + spec + "}"), {}), "spec", "containers").at(0);
  EXPECT_EQ(pick(shown, {"args", "env"}), yaml("{args: [a], env: [{name: A, value: '1'}, {name: B, value: ''}]}"));
  EXPECT_EQ(pick(in_pod, {"args", "env"}), pick(shown, {"args", "env"}));
}

TEST(JobId, MayBeAnArnOrNameAChild) {
  EXPECT_EQ(gateway::read_job_id("arn:aws:batch:here-1:0:job/a:3").to_string(), "a:3");
  EXPECT_EQ(gateway::read_job_id("a:x").job, "");
}

Json page_of(const std::vector<std::string>& keys, const Json& request) {
  gateway::Page page(request, 2);
  for (const std::string& key : keys) page.add(key, [&] { return Json(key); });
  return std::move(page).reply("items");
}

TEST(Page, ItsTokenStaysGoodAsItemsComeAndGo) {
  const Json first = page_of({"a", "b", "d"}, Json::object());
  EXPECT_EQ(at(first, "items"), yaml("[a, b]"));
  EXPECT_EQ(page_of({"a", "c", "d"}, pick(first, {"nextToken"})), yaml("{items: [c, d]}"));
  EXPECT_THAT(error_of([] { page_of({}, yaml("{nextToken: forged}")); }), HasSubstr("next token"));
}

TEST(Tags, AreLimitedInCharactersAndNotInBytes) {
  std::string key;
  for (int i = 0; i < 128; ++i) key += "é";
  EXPECT_EQ(error_of([&] { gateway::check_tags({{key, "v"}}); }), "");
  EXPECT_THAT(error_of([&] { gateway::check_tags({{key + "é", "v"}}); }), HasSubstr("1 to 128 characters"));
}

}  // namespace
}  // namespace batchjob::test
