# One library per folder. Each links only to those above it.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} ${ARGN})
endfunction()

add_layer(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE Boost::headers OpenSSL::Crypto)
add_layer(kube PUBLIC base spdlog::spdlog Boost::headers PRIVATE cpprestsdk::cpprest OpenSSL::SSL yaml-cpp)
target_compile_definitions(kube PUBLIC BATCHJOB_VERSION="${PROJECT_VERSION}" PRIVATE _TURN_OFF_PLATFORM_STRING)
add_layer(model PUBLIC base PRIVATE Boost::headers ZLIB::ZLIB)
add_layer(plan PUBLIC model Boost::headers)
add_layer(control PUBLIC kube plan)

add_layer(client PUBLIC kube plan PRIVATE yaml-cpp)
add_layer(service PUBLIC kube CLI11::CLI11 PRIVATE OpenSSL::SSL)

add_layer(app PUBLIC control service ${PROMETHEUS})
add_layer(gateway PUBLIC client service PRIVATE OpenSSL::Crypto)
add_layer(cli PUBLIC client service)

function(add_program name layer)
  add_executable(${name} ${layer}/main.cc)
  target_link_libraries(${name} PRIVATE ${layer})
  install(TARGETS ${name})
endfunction()

add_program(batchjob-operator app)
add_program(batchjob-gateway gateway)
add_program(kubectl-batchjob cli)
file(COPY cli/kubectl_complete-batchjob DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
install(PROGRAMS cli/kubectl_complete-batchjob TYPE BIN)
