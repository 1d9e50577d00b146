#pragma once

#include "containers/real_node.h"

namespace batchjob::test {

/// The operator as a pod.
class Release : public RealNode {
 protected:
  void SetUp() override {
    RealNode::SetUp();
    running_operator.reset();
    cluster().load_operator_image();
  }
  void TearDown() override {
    cluster().install_chart();
    RealNode::TearDown();
  }
  void upgrade(const std::string& flag) {
    ASSERT_EQ(cluster().upgrade_chart({"--set=watchNamespaces={" + ns + "}", flag}).errors, "");
  }
};

}  // namespace batchjob::test
