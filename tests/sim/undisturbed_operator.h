#pragma once

#include "control/controller.h"
#include "simulator/network.h"

namespace batchjob::sim {

/// With a network that never fails, unless a test sets `faults`.
class UndisturbedOperator {
 public:
  UndisturbedOperator(Universe& universe, ApiServer& server, control::WriteBudget budget = control::WriteBudget())
      : universe_(universe), network_(universe, server, faults, [] {}), budget_(budget) {
    start();
  }

  void start() { process_.emplace(universe_, network_, budget_); }
  void stop() { process_.reset(); }

  Faults faults;

 private:
  struct Process {
    Process(Universe& universe, Network& network, control::WriteBudget& budget)
        : loop(universe), client(loop, network, 16), controller(client, budget, "ns", {}) {}

    VirtualLoop loop;
    kube::Client client;
    control::Controller controller;
  };

  Universe& universe_;
  Network network_;
  control::WriteBudget budget_;
  std::optional<Process> process_;
};

}  // namespace batchjob::sim
