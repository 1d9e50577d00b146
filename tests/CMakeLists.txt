find_package(GTest REQUIRED)
include_directories(.)
add_compile_definitions(REPO="${PROJECT_SOURCE_DIR}" BUILD="${PROJECT_BINARY_DIR}")

function(add_sources target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} ${ARGN})
endfunction()

# With several shards, each runs a part of the suite at the same time, on a cluster of its own.
function(add_suite name folder shards)
  add_executable(${name}-tests)
  add_sources(${name}-tests ${folder} PRIVATE ${ARGN} support GTest::gtest_main)
  foreach(shard RANGE 1 ${shards})
    math(EXPR index "${shard} - 1")
    add_test(NAME ${name}-${shard} COMMAND ${name}-tests)
    set_tests_properties(${name}-${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

add_library(simulator STATIC)
add_sources(simulator simulator PUBLIC kube model)
add_suite(sim sim 1 simulator control client)

# The observer and the stand-in nodes share the cores with what is measured, so they are built with optimisation.
add_executable(measure EXCLUDE_FROM_ALL support/cluster.cc support/files.cc support/pod_history.cc support/stand_in_nodes.cc
               support/gateway_client.cc support/recall.cc support/tls_server.cc support/webhook.cc)
add_sources(measure bench PRIVATE client GTest::gmock OpenSSL::SSL yaml-cpp)
add_executable(planner-bench EXCLUDE_FROM_ALL)
add_sources(planner-bench microbench PRIVATE plan benchmark)

# The other tests wait on servers, not on their own code, and compile far quicker without optimisation.
add_compile_options(-O0)

add_library(support STATIC)
add_sources(support support PUBLIC client GTest::gmock OpenSSL::SSL yaml-cpp)

add_suite(unit unit 1 cli gateway plan)
add_dependencies(unit-tests batchjob-runner)
add_suite(transport transport 1)
add_suite(e2e e2e 2 simulator plan)
add_suite(container containers 1)

add_executable(fuzz-parsers EXCLUDE_FROM_ALL)
add_sources(fuzz-parsers fuzz PRIVATE gateway -fsanitize=fuzzer)
