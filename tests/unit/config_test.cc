#include "base/text.h"
#include "kube/credentials.h"
#include "kube/proxy.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

class Kubeconfig : public ::testing::Test {
 protected:
  static std::string document(const std::string& user, const std::string& cluster = "") {
    return "current-context: x\r\ncontexts: [{name: x, context: {cluster: c, user: u, namespace: 123}}]\r\n"
           "clusters: [{name: c, cluster: {server: 'https://one', " +
           cluster + "}}]\r\nusers: [{name: u, user: {" + user + "}}]\r\n";
  }
  kube::Config load(const std::string& content) { return kube::load_config(dir.write("config", content), ""); }
  kube::Credentials from_plugin(const std::string& script, const std::string& more = "") {
    dir.write("plugin", "#!/bin/sh\n" + script);
    return kube::fetch_credentials(
        load(document("exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, " + more + "}")), {});
  }

  TempDir dir;
};

TEST_F(Kubeconfig, ReadsAFileAsWindowsSavesItWithPathsRelativeToIt) {
  dir.write("token", "secret\r\n");
  const kube::Config config =
      load("\xEF\xBB\xBF" + document("tokenFile: token", "certificate-authority-data: " + to_base64("PEM")));
  EXPECT_EQ(config.server, "https://one");
  EXPECT_EQ(config.default_namespace, "123");
  EXPECT_EQ(config.certificate_authority, "PEM");
  EXPECT_EQ(kube::fetch_credentials(config, {}).token, "secret");
}

TEST_F(Kubeconfig, InAListTheFirstFileToDefineANameWins) {
  const std::string first = dir.write("first", "users: [{name: u, user: {token: first}}]");
  setenv("KUBECONFIG",
         (dir.path("absent") + ":" + first + ":" + dir.write("second", document("token: second"))).c_str(), 1);
  EXPECT_EQ(kube::load_config("", "").token.value, "first");
  EXPECT_THAT(error_of([] { kube::load_config("", "other"); }), HasSubstr("no context is named \"other\""));
  unsetenv("KUBECONFIG");
}

TEST_F(Kubeconfig, NamesWhatIsWrongOrUnsupported) {
  for (const auto& [content, message] : std::map<std::string, std::string>{
           {document("username: admin"), "username is not supported"},
           {document("auth-provider: {name: oidc}"), "auth-provider is not supported"},
           {document("", "insecure-skip-tls-verify: true"), "insecure-skip-tls-verify is not supported"},
           {document("client-key-data: '!'"), "client-key-data is not base64"},
           {document("") + "---\n" + document(""), "several YAML documents"},
           {"a: b\nc: [", "line 2"},
           {"", "current-context is not set"}}) {
    EXPECT_THAT(error_of([this, &file = content] { load(file); }),
                AllOf(HasSubstr(dir.path("config")), HasSubstr(message)));
  }
}

TEST_F(Kubeconfig, APluginGetsItsArgumentsAsTextAndItsEnvironment) {
  const kube::Credentials credentials = from_plugin(
      R"(case $KUBERNETES_EXEC_INFO in *https://one*) printf '{"apiVersion": "client.authentication.k8s.io/v1",
         "status": {"token": "%s|%s", "expirationTimestamp": "1970-01-01T00:10:00Z"}}' "$1" "$V";; esac)",
      "args: ['a b; $c', ''], env: [{name: V, value: 5}], provideClusterInfo: true");
  EXPECT_EQ(credentials.token, "a b; $c|5");
  EXPECT_EQ(credentials.expires, Time(10min));
}

TEST_F(Kubeconfig, APluginsFailureIsExplainedWithoutItsOutput) {
  EXPECT_THAT(from_plugin("echo log in first >&2; exit 3").error, HasSubstr("ended with code 3: log in first"));
  EXPECT_THAT(from_plugin("echo secret").error, AllOf(HasSubstr("printed no"), Not(HasSubstr("secret"))));
  const auto absent = load(
      document("exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: absent-x, installHint: Get it}"));
  EXPECT_THAT(kube::fetch_credentials(absent, {}).error,
              AllOf(HasSubstr("absent-x is not on PATH"), HasSubstr("Get it")));
}

TEST_F(Kubeconfig, APluginGetsTheClustersExecExtension) {
  dir.write("plugin", "#!/bin/sh\n");
  const kube::Config config =
      load(document("exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, provideClusterInfo: true}",
                    "extensions: [{name: other, extension: {a: b}}, "
                    "{name: client.authentication.k8s.io/exec, extension: {audience: orchard, tries: 3}}]"));
  const Json info = parse_json(config.exec.value().command.environment.at("KUBERNETES_EXEC_INFO"));
  EXPECT_EQ(at(info, "spec", "cluster", "config"), yaml("{audience: orchard, tries: 3}"));
}

TEST_F(Kubeconfig, InAPodOnlyAServicePrefersItsAccountToTheFileAtHome) {
  dir.write(".kube/config", document("token: t"));
  const std::string home = environment_variable("HOME");
  unsetenv("KUBECONFIG");
  setenv("HOME", dir.path().c_str(), 1);
  setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1", 1);
  const auto server_for = [](kube::Caller caller) {
    std::string server;
    const std::string error = error_of([&] { server = kube::load_config("", "", caller).server; });
    return error + server;
  };
  const auto from_the_account = ::testing::AnyOf(HasSubstr("serviceaccount"), HasSubstr("127.0.0.1"));
  EXPECT_EQ(server_for(kube::Caller::Person), "https://one");
  EXPECT_THAT(server_for(kube::Caller::Service), from_the_account);
  std::filesystem::remove(dir.path(".kube/config"));
  EXPECT_THAT(server_for(kube::Caller::Person), from_the_account);
  unsetenv("KUBERNETES_SERVICE_HOST");
  setenv("HOME", home.c_str(), 1);
}

TEST(Proxy, TheVariablesHaveExceptionsAndTheKubeconfigsUrlHasNone) {
  const kube::Proxy variables{"http://proxy", "Example.com, .inner.test,10.0.0.0/8,port.test:6443"};
  for (const char* direct :
       {"example.com", "api.example.com", "a.inner.test", "10.1.2.3", "port.test", "localhost", "127.0.0.1"}) {
    EXPECT_FALSE(kube::goes_through(variables, direct, 6443)) << direct;
  }
  for (const char* proxied : {"notexample.com", "inner.test", "11.1.2.3", "port.test"}) {
    EXPECT_TRUE(kube::goes_through(variables, proxied, 443)) << proxied;
  }
  EXPECT_FALSE(kube::goes_through({"http://proxy", "*"}, "any", 443));
  EXPECT_TRUE(kube::goes_through({"http://proxy"}, "127.0.0.1", 443));
}

TEST_F(Kubeconfig, InAPodTheTokenIsReadAgainEveryMinute) {
  dir.write("ca.crt", "PEM");
  dir.write("namespace", "ours");
  dir.write("token", "t");
  EXPECT_EQ(kube::in_cluster_config("fd00::1", "443", dir.path()).server, "https://kubernetes.default.svc");
  EXPECT_EQ(kube::fetch_credentials(kube::in_cluster_config("10.96.0.1", "443", dir.path()), {}).expires, Time(1min));
}

}  // namespace
}  // namespace batchjob::test
