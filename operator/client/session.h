#pragma once

#include <memory>

#include "kube/config.h"
#include "kube/lister.h"

namespace batchjob::client {

/// The API server refused a request, or did not answer it.
struct ApiError : std::runtime_error {
  explicit ApiError(const kube::Response& response)
      : runtime_error(kube::message_of(response)), status(response.status), body(response.body) {}
  int status;
  std::string body;
};

/// A connection whose calls block. Any thread but its own may use it.
class Session {
 public:
  explicit Session(const kube::Config& config, size_t max_in_flight = 16);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Runs `action` on the connection's own thread, where callbacks come too, and waits for it.
  void on_loop(const std::function<void(kube::Client&)>& action);
  /// After this no callback runs, so what they use may go.
  void stop();

  kube::Response send(kube::Request request, kube::Lane lane = kube::Lane::Prompt);

  /// Passes on each whole line of the reply, on the connection's own thread, until `on_line` returns false. What
  /// follows the last line break is in the response.
  kube::Response read_lines(kube::Request request, const std::function<bool(std::string_view)>& on_line);

  // These throw ApiError.
  Json call(kube::Request request);
  /// Null if there is none.
  Json find(const Resource& resource, const std::string& ns, const std::string& name,
            std::optional<Duration> deadline = std::nullopt);
  void list(const Resource& resource, const std::string& ns, const std::string& labels, const kube::OnObject& on_object,
            const std::string& fields = "");

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace batchjob::client
