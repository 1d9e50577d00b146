#include "support/files.h"
#include "support/read_anything.h"

namespace batchjob::test {
namespace {

TEST(Readers, TakeAnyValueInAnyFieldOfAStoredObject) {
  const Json wrong = yaml(R"([null, true, -1, 0.5, 9223372036854775807, -9223372036854775808, 1e300, "", "x", "-1",
                              "0000-01-01T00:00:00Z", [], [null], {}, {x: []}])");
  const Json stored = yaml(read_file(REPO "/tests/fixtures/mid-run-1.yaml"));
  std::set<std::string> tried;
  for (Json object : at(stored, "items")) {
    const Json leaves = object.flatten();
    for (const auto& leaf : leaves.items()) {
      for (Json::json_pointer field(leaf.key()); !field.empty(); field.pop_back()) {
        if (!tried.insert(text(object, "kind") + field.to_string()).second) continue;
        const Json sound = object[field];
        for (const Json& value : wrong) {
          object[field] = value;
          EXPECT_EQ(error_of([&] { read_anything(object); }), "") << field << " = " << value;
        }
        object[field] = sound;
      }
    }
  }
  EXPECT_GT(tried.size(), 300);
}

}  // namespace
}  // namespace batchjob::test
