#include "client/session.h"

#include <spdlog/spdlog.h>

#include <future>
#include <thread>

#include "kube/asio_loop.h"
#include "kube/https_transport.h"

namespace batchjob::client {
namespace {

/// Calls `start` on the loop with a promise, and waits until that is kept.
template <typename Result, typename Start>
Result wait_for(kube::AsioLoop& loop, const Start& start) {
  if (loop.io().get_executor().running_in_this_thread()) {
    throw std::logic_error("a session was called from its own thread, which would wait for itself");
  }
  const auto promise = std::make_shared<std::promise<Result>>();
  std::future<Result> result = promise->get_future();
  loop.post([promise, &start] {
    try {
      start(promise);
    } catch (...) {
      promise->set_exception(std::current_exception());
    }
  });
  return result.get();
}

}  // namespace

struct Session::State {
  State(const kube::Config& config, size_t max_in_flight)
      : transport(kube::connect(loop, config)), client(loop, *transport, max_in_flight) {}

  kube::AsioLoop loop;
  std::unique_ptr<kube::Transport> transport;
  kube::Client client;
  std::thread thread{[this] { run(); }};

  void run() {
    while (!loop.io().stopped()) {
      try {
        loop.io().run();
      } catch (const std::exception& error) {  // it would end the process, and every other call with it
        spdlog::error(error.what());
      }
    }
  }
};

Session::Session(const kube::Config& config, size_t max_in_flight)
    : state_(std::make_unique<State>(config, max_in_flight)) {}

Session::~Session() { stop(); }

void Session::stop() {
  state_->loop.io().stop();
  if (state_->thread.joinable()) state_->thread.join();
}

void Session::on_loop(const std::function<void(kube::Client&)>& action) {
  wait_for<void>(state_->loop, [&](const auto& done) {
    action(state_->client);
    done->set_value();
  });
}

kube::Response Session::send(kube::Request request, kube::Lane lane) {
  return wait_for<kube::Response>(state_->loop, [&](const auto& done) {
    state_->client.send(lane, std::move(request),
                        [done](const kube::Response& response) { done->set_value(response); });
  });
}

kube::Response Session::read_lines(kube::Request request, const std::function<bool(std::string_view)>& on_line) {
  kube::Handle reading;
  return wait_for<kube::Response>(state_->loop, [&](const auto& done) {
    const auto end = [&reading, done](const kube::Response& response) {
      reading.reset();
      done->set_value(response);
    };
    reading = state_->client.transport().send(std::move(request), end, [&on_line, end](std::string_view line) {
      if (!on_line(line)) end({200});
    });
  });
}

Json Session::call(kube::Request request) {
  const kube::Response response = send(std::move(request));
  if (!response.ok()) throw ApiError(response);
  return parse_json(response.body);
}

Json Session::find(const Resource& resource, const std::string& ns, const std::string& name,
                   std::optional<Duration> deadline) try {
  kube::Request request = kube::get(resource.path(ns, name));
  request.deadline = deadline.value_or(request.deadline);
  return is_object_name(name) ? call(std::move(request)) : Json();
} catch (const ApiError& error) {
  if (error.status != 404) throw;
  return {};
}

void Session::list(const Resource& resource, const std::string& ns, const std::string& labels,
                   const kube::OnObject& on_object, const std::string& fields) {
  const std::string query = (labels.empty() ? "" : "&labelSelector=" + escape(labels)) +
                            (fields.empty() ? "" : "&fieldSelector=" + escape(fields));
  std::exception_ptr failure;  // of `on_object`, which runs on the other thread
  const auto take = [&](const Json& object) {
    try {
      if (!failure) on_object(object);
    } catch (...) {
      failure = std::current_exception();
    }
  };
  const auto outcome = wait_for<kube::Response>(state_->loop, [&](const auto& done) {
    kube::list(state_->client, resource.path(ns), query, take,
               [done](const kube::Response& response, kube::ResourceVersion) { done->set_value(response); });
  });
  if (failure) std::rethrow_exception(failure);
  if (!outcome.ok()) throw ApiError(outcome);
}

}  // namespace batchjob::client
