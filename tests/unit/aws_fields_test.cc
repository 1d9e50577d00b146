#include <regex>
#include "model/ignored_fields.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

using Fates = std::map<std::string, std::string>;

/// The rows of docs/aws-fields.md under one request.
Fates documented(const std::string& request) {
  std::string page = read_file(REPO "/docs/aws-fields.md");
  page = page.substr(page.find("## " + request + ":") + 1);
  page = page.substr(0, page.find("## "));
  Fates fates;
  const std::regex row(R"(\| `(.+)` \| (.+) \|)");
  for (std::sregex_iterator match(page.begin(), page.end(), row); match != std::sregex_iterator(); ++match) {
    fates[(*match)[1]] = (*match)[2];
  }
  return fates;
}

const Json& elements_of(const Json& schema) { return schema.contains("items") ? at(schema, "items") : schema; }

/// Collects the fields of an AWS shape that have no fate, or that act but would be refused as unknown.
struct Walk {
  const Json& shapes;
  Fates fates;
  std::vector<std::string> missing{};
  int fields = 0;

  void over(const std::string& shape, const Json& schema, const std::string& prefix, const std::string& inherited) {
    const Json& aws = at(shapes, shape);
    if (aws.contains("member")) over(text(aws, "member", "shape"), elements_of(schema), prefix, inherited);
    for (const auto& [name, member] : at(aws, "members").items()) {
      ++fields;
      const std::string path = prefix + name;
      const std::string fate = fates.contains(path) ? fates[path] : inherited;
      if (fate.starts_with("as ")) continue;  // it has that field's schema
      const bool kept_whole =
          !schema.contains("properties") && fate != "honoured" && fate != "mapped" && inherited == fate;
      if (fate.empty() || !(at(schema, "properties").contains(name) || kept_whole)) missing.push_back(path);
      if (!kept_whole) over(text(member, "shape"), at(schema, "properties", name), path + ".", fate);
    }
  }
};

TEST(AwsFields, EachFieldOfTheFourRequestsHasAFate) {
  const Json model =
      parse_json(read_file("/usr/lib/python3/dist-packages/botocore/data/batch/2016-08-10/service-2.json"));
  for (const auto& [request, crd] : Fates{{"SubmitJob", "batchjobs"},
                                          {"RegisterJobDefinition", "batchjobdefinitions"},
                                          {"CreateJobQueue", "batchjobqueues"},
                                          {"CreateComputeEnvironment", "batchcomputeenvironments"}}) {
    const Json version = yaml(read_file(REPO "/crds/" + crd + ".yaml"))["spec"]["versions"][0];
    Walk walk{.shapes = at(model, "shapes"), .fates = documented(request)};
    walk.over(request + "Request", at(version, "schema", "openAPIV3Schema", "properties", "spec"), "", "");
    EXPECT_GT(walk.fields, 5) << request;
    EXPECT_THAT(walk.missing, IsEmpty()) << request;
  }
}

TEST(AwsFields, JustThoseDocumentedAsReportedAreReported) {
  for (const auto& [request, ignored] :
       {std::pair("SubmitJob", &ignored_job_fields),
        {"RegisterJobDefinition", &ignored_job_fields},
        {"CreateJobQueue", +[](const Json& spec) { return ignored_queue_fields(spec, Json::object()); }},
        {"CreateComputeEnvironment", &ignored_environment_fields}}) {
    for (const auto& [path, fate] : documented(request)) {
      if (fate.starts_with("as ")) continue;
      Json spec;
      spec[Json::json_pointer("/" + std::regex_replace(path, std::regex("\\."), "/"))] = "SPOT";
      if (path == "jobStateTimeLimitActions") continue;  // each entry has a fate of its own
      EXPECT_EQ(ignored(spec), fate == "ignored, reported" ? std::vector{path} : std::vector<std::string>()) << path;
    }
  }
}

}  // namespace
}  // namespace batchjob::test
