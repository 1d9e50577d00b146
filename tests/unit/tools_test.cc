#include "base/text.h"
#include "support/tls_server.h"

namespace batchjob::test {
namespace {

/// hack/tools on a machine with no conda, against a local stand-in for the makers' sites.
class Tools : public ::testing::Test {
 protected:
  CommandResult fetch(const std::string& tool, const std::string& content, const std::string& checksummed) {
    const TlsServer site([&](TlsServer::Exchange& exchange) {
      asked.push_back(exchange.target);
      exchange.reply(
          200, exchange.target.find(".sha256") == std::string::npos ? content : digest(checksummed, 64) + "  name\n");
    });
    for (const char* program : {"bash", "chmod", "curl", "dirname", "dpkg", "flock", "gzip", "mkdir", "realpath", "rm",
                                "sha256sum", "tar", "touch"}) {
      dir.write(std::string("bin/") + program,
                std::string("#!/bin/sh\nPATH=/usr/bin:/bin exec ") + program + " \"$@\"");
    }
    return run_command({.arguments = {"/bin/bash", std::string(REPO) + "/hack/tools", tool},
                        .environment = {{"PATH", dir.path("bin")},
                                        {"BATCHJOB_CACHE", dir.path("cache")},
                                        {"no_proxy", "*"},
                                        {"CURL_CA_BUNDLE", dir.write("ca.pem", site.certificate())},
                                        {"KUBERNETES_DOWNLOADS", site.url()},
                                        {"HELM_DOWNLOADS", site.url()}}});
  }

  TempDir dir;
  std::vector<std::string> asked;
};

TEST_F(Tools, KubernetesIsTakenOnlyIfItMatchesItsChecksum) {
  const std::string program = "#!/bin/sh\necho real";
  EXPECT_THAT(fetch("kubernetes", "tampered", program).errors, HasSubstr("does not match its checksum"));
  EXPECT_EQ(output_of({{trim(fetch("kubernetes", program, program).output) + "/kubelet"}}), "real\n");
  EXPECT_THAT(asked, Contains(::testing::MatchesRegex("/release/v1.34.3/bin/linux/[a-z0-9]+/kubectl.sha256")));
}

TEST_F(Tools, HelmIsUnpacked) {
  const std::string folder = "linux-" + trim(output_of({{"dpkg", "--print-architecture"}}));
  dir.write(folder + "/helm", "#!/bin/sh\necho helm");
  const std::string archive = output_of({{"tar", "-czf", "-", "-C", dir.path(), folder}});
  EXPECT_EQ(output_of({{trim(fetch("helm", archive, archive).output) + "/helm"}}), "helm\n");
}

}  // namespace
}  // namespace batchjob::test
