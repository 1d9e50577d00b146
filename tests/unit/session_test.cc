#include "client/session.h"

#include <gtest/gtest.h>

namespace batchjob::test {
namespace {

TEST(Session, RefusesACallFromItsOwnThread) {
  kube::Config config;
  config.server = "https://127.0.0.1:1";  // no request is sent
  client::Session session(config, 1);
  const auto call_again = [&](kube::Client&) { session.on_loop([](kube::Client&) {}); };
  EXPECT_THROW(session.on_loop(call_again), std::logic_error);
}

}  // namespace
}  // namespace batchjob::test
