cmake_minimum_required(VERSION 3.25)
project(batchjob-operator VERSION 0.1.0 DESCRIPTION "AWS Batch's job model on Kubernetes" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ON)
set(SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Werror -fstack-protector-strong)
add_compile_options("SHELL:-include utility") # which Asio 1.74 uses and forgets to include
add_compile_definitions(_GLIBCXX_ASSERTIONS JSON_USE_IMPLICIT_CONVERSIONS=0)
if(SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og")
  add_compile_options(-fsanitize=${SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>) # about fences in Asio
  add_link_options(-fsanitize=${SANITIZE})
endif()

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(cpprestsdk REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV csv REQUIRED)
# Its CMake package would also ask for an HTTP server and curl, which only its other parts use.
find_library(PROMETHEUS prometheus-cpp-core REQUIRED)

add_subdirectory(operator)

include(GNUInstallDirs)
install(DIRECTORY charts crds examples DESTINATION ${CMAKE_INSTALL_DATADIR}/batchjob-operator PATTERN source EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The batchjob-operator authors")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The operator, its runner, the gateway, the kubectl plugin, the chart and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
