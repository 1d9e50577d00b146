#include "containers/real_node.h"

namespace batchjob::test {
namespace {

using ItemsInContainers = RealNode;

TEST_F(ItemsInContainers, AValueArrivesUnchangedWithAPodOfItsOwnAndInAPack) {
  cluster().load_operator_image();
  const std::string sheet =
      cluster().files.write("odd.csv", "name,the value\nodd,\" $(HOME) $$ \\t\t\"\"é\"\" \"\nnone,\n");
  for (const std::string job : {"alone", "packed"}) {
    std::vector<std::string> words = {"kubectl", "batchjob", "-n",    ns, "submit", job, "--image=busybox:stable",
                                      "--items", sheet,      "--wait"};
    if (job == "packed") words.insert(words.end(), {"--children-per-pod=2", "--entrypoint", ""});
    words.insert(words.end(),
                 {"--", "sh", "-c", R"(printf '<%s><%s>%s\n' "$0" "$ITEM_THE_VALUE" "$BATCHJOB_PACK_VALUES")",
                  "Ref::the value"});
    output_of(cluster().command(words));
    EXPECT_EQ(plugin({"logs", job}), "[odd] < $(HOME) $$ \\t\t\"é\" >< $(HOME) $$ \\t\t\"é\" >\n[none] <><>\n") << job;
  }
}

TEST_F(ItemsInContainers, OutputsThatAKubeletHasCutShortFailTheJob) {
  submit("fits", shell(R"(printf 'k=%4092s\n' x > "$BATCHJOB_OUTPUT")"));
  submit("cut", shell(R"(printf 'k=%5000s\n' x > "$BATCHJOB_OUTPUT")"));
  EXPECT_EQ(text(await_end("fits", "Complete"), "outputs", "k").size(), 4092);
  EXPECT_THAT(text(await_end("cut", "Failed"), "statusReason"),
              HasSubstr("BATCHJOB_OUTPUT must hold less than 4096 bytes"));
}

}  // namespace
}  // namespace batchjob::test
