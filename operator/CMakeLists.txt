# One library per folder. Links point one way: app -> control -> plan -> model -> base, and control -> kube -> base.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} ${ARGN})
endfunction()

add_layer(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE Boost::filesystem OpenSSL::Crypto)
add_layer(kube PUBLIC base spdlog::spdlog Boost::headers PRIVATE cpprestsdk::cpprest OpenSSL::SSL yaml-cpp)
target_compile_definitions(kube PUBLIC BATCHJOB_VERSION="${PROJECT_VERSION}" PRIVATE _TURN_OFF_PLATFORM_STRING)
add_layer(model PUBLIC base PRIVATE ZLIB::ZLIB)
add_layer(plan PUBLIC model PRIVATE Boost::headers)
add_layer(control PUBLIC kube plan)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cc)
add_executable(batchjob-operator ${app_sources})
target_link_libraries(batchjob-operator PRIVATE control CLI11::CLI11)
