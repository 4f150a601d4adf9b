find_package(CLI11 REQUIRED GLOBAL)
find_package(prometheus-cpp REQUIRED GLOBAL)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)

# gRPC's own health service has no descriptors, so reflection cannot describe it without these.
find_path(GRPC_PROTO_ROOT grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)
footfall_proto_library(footfall_health_proto ${GRPC_PROTO_ROOT} grpc/health/v1/health.proto)

footfall_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(footfall_server STATIC ${sources})
target_link_libraries(footfall_server
  PUBLIC footfall_session footfall_codec prometheus-cpp::core
  PRIVATE footfall_health_proto gRPC::grpc++_reflection prometheus-cpp::pull TBB::tbb)

add_executable(footfalld main.cc)
target_link_libraries(footfalld PRIVATE footfall_server CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(footfalld PRIVATE FOOTFALL_VERSION="${PROJECT_VERSION}")
install(TARGETS footfalld)
