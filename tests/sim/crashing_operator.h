#pragma once

#include "control/controller.h"
#include "simulator/kubelets.h"
#include "simulator/referee.h"

namespace batchjob::sim {

/// With settings that the seed picks. When the network has it crash, another process takes its place.
class CrashingOperator {
 public:
  CrashingOperator(Universe& universe, ApiServer& server, Faults& faults)
      : universe_(universe), network_(universe, server, faults, [this] { crash(); }) {}

  void start() { process_ = std::make_unique<Process>(universe_, network_, page_bytes_); }

  // The pause stands for the lease: what the dead process sent has landed before its successor reads.
  void crash() {
    if (!process_) return;
    process_.reset();
    universe_.after(100ms + universe_.up_to(3s), [this] {
      before_restart();
      start();
    });
  }

  kube::Loop::Task before_restart = [] {};

 private:
  struct Process {
    Process(Universe& universe, Network& network, size_t page_bytes)
        : loop(universe),
          client(loop, network, 1 + universe.below(16)),
          budget(universe.chance(10) ? 2000 : control::WriteBudget::kDefaultBytesPerSecond),
          controller(client, budget, universe.chance(50) ? "ns" : "",
                     {.start_timeout = kStartTimeout, .lost_timeout = kLostTimeout, .page_bytes = page_bytes}) {}

    VirtualLoop loop;
    kube::Client client;
    control::WriteBudget budget;
    control::Controller controller;
  };

  Universe& universe_;
  Network network_;
  std::unique_ptr<Process> process_;
  // Jobs here are small, so pages must be smaller still. With the first size, a few records fill a status.
  size_t page_bytes_ = std::array<size_t, 3>{25, 150, plan::Limits().page_bytes}.at(universe_.below(3));
};

}  // namespace batchjob::sim
