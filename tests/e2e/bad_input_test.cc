#include <boost/asio/ip/tcp.hpp>

#include "model/checkpoint_codec.h"
#include "support/scenario.h"
#include "support/worst_status.h"

namespace batchjob::test {
namespace {

class BadInput : public Scenario {
 protected:
  /// Without kubectl's copy in an annotation, which has a limit of its own.
  void create(const std::string& kind, const std::string& name, const std::string& spec) {
    const std::string object = fmt::format(
        R"({{"apiVersion": "batchjob.dev/v1alpha1", "kind": "{}", "metadata": {{"name": "{}"}}, "spec": {}}})", kind,
        name, spec);
    const std::string plural = kind == "BatchJob" ? "batchjobs" : "batchjobdefinitions";
    const kube::Response response =
        cluster().send({"POST", Resource{"batchjob.dev/v1alpha1", "", plural}.path(ns), object});
    ASSERT_TRUE(response.ok()) << kube::message_of(response);
  }
};

TEST_F(BadInput, AHugeDeepOrMisshapenJobFailsAlone) {
  const std::string huge =
      R"({"containerProperties": {"image": "x", "command": [")" + std::string(1'000'000, 'x') + "\"]}}";
  const std::string deep =
      R"({"podTemplate": {"spec": {"x": )" + std::string(9000, '[') + std::string(9000, ']') + "}}}";
  for (const auto& [name, spec] : {std::pair("huge", huge), std::pair("deep", deep)}) {
    create("BatchJob", name, spec);
    create("BatchJobDefinition", name, spec);
    submit(fmt::format("uses-{}", name), fmt::format("jobDefinition: {}", name));
  }
  submit("misshapen", "podTemplate: {spec: {containers: [7]}}");
  submit("sound");
  await_end("sound", "Complete");
  for (const char* name : {"huge", "uses-huge"}) await_reason(name, "and the limit is 128");
  for (const char* name : {"deep", "uses-deep"}) await_reason(name, "nested more than 64 levels deep");
  await_reason("misshapen", "podTemplate.spec.containers[] must be a map");
}

TEST_F(BadInput, TheLargestStatusIsAcceptedBesideTheLargestSpec) {
  running_operator.reset();
  const WorstCase worst;
  Json spec = yaml("{arrayProperties: {size: 100000}, containerProperties: {image: x}}");
  spec["containerProperties"]["command"] = {std::string(118'000, 'x')};
  spec["dependsOn"] = std::vector(100, Json{{"jobId", worst.spec.dependencies[0].job}});
  ASSERT_EQ(try_apply("BatchJob", "a", spec).errors, "");
  Json job = get("batchjobs", "a");
  job["status"] = write_status(worst.spec, worst.progress, {});
  const std::string path = Resource{"batchjob.dev/v1alpha1", "", "batchjobs"}.path(ns, "a");
  const kube::Response stored = cluster().send(kube::put(path + "/status", job));
  ASSERT_TRUE(stored.ok()) << kube::message_of(stored);
  EXPECT_LT(stored.body.size(), 1.42 * (1 << 20)) << "etcd takes 1.5 MiB";

  start_operator();
  const Json status = await_end("a", "Failed");
  EXPECT_TRUE(read_checkpoint(worst.spec, status).value().children == worst.progress.children);
  EXPECT_THAT(history().of("a"), IsEmpty());
}

TEST_F(BadInput, TheCrdsStillTakeWhatEachFormatStoredAndDropNothing) {
  running_operator.reset();
  Json objects = at(yaml(read_file(REPO "/tests/fixtures/mid-run-1.yaml")), "items");
  Json later = at(yaml(read_file(REPO "/tests/fixtures/mid-run-2.yaml")), "items");
  objects.insert(objects.end(), later.begin(), later.end());
  for (int number = 0; Json & object : objects) {
    if (!text(object, "kind").starts_with("Batch")) continue;
    object["metadata"] = {{"name", fmt::format("object-{}", ++number)}};
    const std::string file = cluster().files.write("stored.json", object.dump());
    Json now = parse_json(kubectl({"create", "-f", file, "-o", "json"}));
    if (object.contains("status")) {
      now = parse_json(kubectl({"replace", "--subresource=status", "-f", file, "-o", "json"}));
    }
    for (const Json& change : Json::diff(object, now)) EXPECT_EQ(at(change, "op"), "add") << change;
  }
}

TEST_F(BadInput, ADamagedStatusIsRepairedFromMemoryOrElseStopsOnlyItsJob) {
  submit("a");
  const Json whole = await_end("a", "Complete");
  const auto damage = [&] {
    kubectl({"patch", "bj", "a", "--subresource=status", "--type=merge", "-p",
             R"({"status": {"checkpoint": {"children": "x"}}})"});
  };
  damage();
  await("a", "checkpoint: {children: " + at(whole, "checkpoint", "children").dump() + "}");
  running_operator.reset();
  damage();
  start_operator();
  await_reason("a", "status.checkpoint.children is missing or damaged");
  submit("b");
  await_end("b", "Complete");
  EXPECT_EQ(history().of("a").size(), 1);
}

TEST_F(BadInput, TheHttpPortDropsWhatPassesItsLimitsAndGoesOnAnswering) {
  using Stream = boost::asio::ip::tcp::iostream;
  const std::string address = running_operator->address();
  const std::string port = address.substr(address.find(':') + 1);
  const auto first_line = [](Stream& stream) {
    std::string line;
    std::getline(stream, line);
    return line;
  };
  const auto ask = [&](const std::string& request) {
    Stream stream("127.0.0.1", port);
    stream << request << std::flush;
    return first_line(stream);
  };
  std::list<Stream> idle;
  for (int i = 0; i < 200; ++i) idle.emplace_back("127.0.0.1", port);
  EXPECT_EQ(ask("GET /healthz HTTP/1.1\r\n\r\n"), "HTTP/1.1 200 OK\r");
  EXPECT_THAT(ask("GET /healthz HTTP/1.1\r\nX: " + std::string(20'000, 'x') + "\r\n\r\n"), Not(HasSubstr("200")));
  EXPECT_THAT(ask("POST /healthz HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n"), Not(HasSubstr("200")));
  EXPECT_THAT(ask("\x16\x03 not HTTP\r\n\r\n"), Not(HasSubstr("200")));
  for (Stream& stream : idle) EXPECT_EQ(first_line(stream), "") << "it is closed, sooner or later";
  EXPECT_EQ(ask("GET /healthz HTTP/1.1\r\n\r\n"), "HTTP/1.1 200 OK\r");
}

}  // namespace
}  // namespace batchjob::test
