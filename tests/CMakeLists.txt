find_package(GTest REQUIRED)

function(add_test_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} ${ARGN})
endfunction()

add_executable(sim-tests)
add_test_folder(sim-tests sim PRIVATE control GTest::gtest_main)
target_include_directories(sim-tests PRIVATE .)

# The other tests wait on servers, not on their own code, and compile far quicker without optimisation.
add_compile_options(-O0)

add_library(support STATIC)
add_test_folder(support support PUBLIC kube GTest::gmock OpenSSL::SSL yaml-cpp)
target_include_directories(support PUBLIC .)
target_compile_definitions(support PUBLIC REPO="${PROJECT_SOURCE_DIR}" OPERATOR="$<TARGET_FILE:batchjob-operator>")

add_executable(unit-tests)
add_test_folder(unit-tests unit PRIVATE support plan GTest::gtest_main)
add_executable(e2e-tests)
add_test_folder(e2e-tests e2e PRIVATE support GTest::gtest_main)
add_executable(container-tests)
add_test_folder(container-tests containers PRIVATE support GTest::gtest_main)

foreach(suite unit sim e2e container)
  add_dependencies(${suite}-tests batchjob-operator)
  add_test(NAME ${suite} COMMAND ${suite}-tests)
endforeach()
