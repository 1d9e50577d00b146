#include "kube/credentials.h"

#include <fmt/format.h>

#include <utility>

#include "base/json.h"
#include "base/text.h"

namespace batchjob::kube {
namespace {

constexpr Duration kRereadFilesAfter = 1min;
constexpr Duration kRetryAfter = 1s;

Credentials ask_plugin(const ExecPlugin& plugin) {
  const std::string& program = plugin.command.arguments.front();
  CommandResult result;
  try {
    result = run_command(plugin.command);
  } catch (const InputError& error) {
    throw InputError(trim(fmt::format("credential plugin: {}\n{}", error.what(), plugin.install_hint)));
  }
  if (result.exit_code != 0) {
    const std::string errors = trim(tail(result.errors, 1024));
    throw InputError(fmt::format("credential plugin {} ended with code {}{}{}", program, result.exit_code,
                                 errors.empty() ? "" : ": ", errors));
  }
  const Json reply = parse_json(result.output);
  Credentials credentials{.token = text(reply, "status", "token"),
                          .certificate = text(reply, "status", "clientCertificateData"),
                          .key = text(reply, "status", "clientKeyData"),
                          .expires = timestamp(reply, "status", "expirationTimestamp").value_or(Time::max())};
  // The output is never quoted: it may hold a secret.
  if (text(reply, "apiVersion") != plugin.api_version || (credentials.token.empty() && credentials.key.empty())) {
    throw InputError(fmt::format("credential plugin {} printed no {} ExecCredential", program, plugin.api_version));
  }
  return credentials;
}

}  // namespace

Credentials fetch_credentials(const Config& config, Time now) {
  try {
    Credentials credentials{.token = trim(config.token.read()),
                            .certificate = config.client_certificate.read(),
                            .key = config.client_key.read(),
                            .expires = now + kRereadFilesAfter};
    if (config.exec && credentials.token.empty() && credentials.key.empty()) credentials = ask_plugin(*config.exec);
    if (std::ranges::any_of(credentials.token, [](char c) { return c < ' ' || c > '~'; })) {
      throw InputError("the token holds a line break or another character that a header cannot carry");
    }
    return credentials;
  } catch (const std::exception& error) {
    return {.expires = now + kRetryAfter, .error = error.what()};
  }
}

void CredentialCache::get(Use use) {
  if (loop_.now() < current_.expires) {
    use(current_);
    return;
  }
  waiting_.push_back(std::move(use));
  if (waiting_.size() > 1) return;
  fetching_ = std::async(std::launch::async, [this, now = loop_.now(), alive = std::weak_ptr(alive_)] {
    loop_.post([this, alive, fetched = fetch_credentials(config_, now)] {
      if (alive.expired()) return;
      current_ = fetched;
      for (const Use& waiter : std::exchange(waiting_, {})) waiter(fetched);
    });
  });
}

}  // namespace batchjob::kube
