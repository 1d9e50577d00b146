#pragma once

#include "control/context.h"

namespace batchjob::control {

/// Stops and releases pods. Each is repeated until it lands or the pod is gone.
class PodWriter {
 public:
  explicit PodWriter(const Context& context) : context_(context) {}

  void stop(const plan::StopPod& stop);
  void end_pack(const plan::EndPack& end);
  void release(const plan::ReleasePod& release);

  kube::Backlog& releases() { return releases_; }

 private:
  static constexpr Duration kReleaseWithin = 50s;

  struct Write {
    std::string ns;
    Retries::Kind kind;
    kube::Lane lane;
    kube::Request request;
    kube::Loop::Task on_success{};
    /// If there is one, a refusal is not tried again.
    kube::Loop::Task on_refusal{};
    Backoff backoff{200ms, 30s};
    bool was_refused = false;
  };
  struct Retry {
    Write write;
    kube::Handle timer;
  };

  void note_and_delete(const plan::StopPod& stop);
  void send(Write write);
  void try_again(Write write, plan::Failed how);

  const Context& context_;
  kube::Backlog releases_{context_.client, kReleaseWithin};
  std::list<Retry> retries_;
};

}  // namespace batchjob::control
