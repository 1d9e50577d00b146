#pragma once

#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include "base/system.h"
#include "base/text.h"
#include "simulator/api_server.h"

namespace batchjob::sim {

inline void print_history(const ApiServer& server) {
  for (const ApiServer::Change& change : server.history()) {
    const Json& object = change.after.is_null() ? change.before : change.after;
    fmt::print("{} {} {}\n", change.plural, text(object, "metadata", "name"),
               Json::diff(change.before, change.after).dump());
  }
}

/// Runs a simulation for each seed that SEED, SEEDS and FIRST_SEED ask for, and returns how many that is.
template <typename Simulated>
uint64_t run_seeds(uint64_t usual_count, const std::function<void(const Simulated&)>& take_in) {
  spdlog::set_level(spdlog::level::off);
  const auto replayed = parse_number<uint64_t>(environment_variable("SEED"));
  const uint64_t seeds = replayed ? 1 : parse_number<uint64_t>(environment_variable("SEEDS")).value_or(usual_count);
  const uint64_t first = replayed.value_or(parse_number<uint64_t>(environment_variable("FIRST_SEED")).value_or(0));
  for (uint64_t seed = first; seed < first + seeds; ++seed) {
    Simulated simulation(seed);
    try {
      simulation.run();
    } catch (const std::exception& broken) {
      ADD_FAILURE() << broken.what() << "; replay with SEED=" << seed << " build/bin/sim-tests --gtest_filter='*."
                    << ::testing::UnitTest::GetInstance()->current_test_info()->name() << "'";
    }
    if (replayed) print_history(simulation.server());
    take_in(simulation);
    if (::testing::Test::HasFailure() && ::testing::GTEST_FLAG(fail_fast)) break;
  }
  return seeds;
}

}  // namespace batchjob::sim
