find_package(civetweb REQUIRED CONFIG)
find_package(CLI11 REQUIRED GLOBAL)
find_package(OpenSSL REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
find_package(prometheus-cpp REQUIRED GLOBAL)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED GLOBAL)
find_package(TBB REQUIRED)
pkg_check_modules(cjose REQUIRED IMPORTED_TARGET cjose)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# gRPC's own health service has no descriptors, so reflection cannot describe it without these.
find_path(GRPC_PROTO_ROOT grpc/health/v1/health.proto PATHS /usr/share/grpc-proto REQUIRED)
footfall_proto_library(footfall_health_proto ${GRPC_PROTO_ROOT} grpc/health/v1/health.proto)
footfall_proto_library(footfall_store_proto ${PROJECT_SOURCE_DIR}/proto footfall/store/v1/store.proto)
target_link_libraries(footfall_store_proto PUBLIC footfall_proto)

file(READ fleet/fleet.lua fleet_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fleet/fleet.lua)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/footfall/fleet.lua.inc
     CONTENT "R\"lua(@fleet_script@)lua\"\n" @ONLY)

footfall_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/daemon/[^/]*$")
add_library(footfall_server STATIC ${sources})
footfall_one_unit(footfall_server)
target_compile_definitions(footfall_server PUBLIC FOOTFALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(footfall_server
  PUBLIC footfall_session footfall_codec footfall_store_proto prometheus-cpp::core
  PRIVATE civetweb::civetweb footfall_health_proto gRPC::grpc++_reflection nlohmann_json::nlohmann_json
          OpenSSL::SSL PkgConfig::cjose PkgConfig::hiredis spdlog::spdlog SQLite::SQLite3 TBB::tbb
          PkgConfig::zstd)

footfall_sources(daemon_sources daemon)
add_executable(footfalld ${daemon_sources})
target_link_libraries(footfalld PRIVATE footfall_server CLI11::CLI11)
# Calls come on any thread. glibc keeps what each thread frees in an arena of its own, so memory
# grows as worlds come and go; tcmalloc shares it. A sanitizer brings its own allocator.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  find_library(TCMALLOC libtcmalloc_minimal.so.4 REQUIRED)
  target_link_libraries(footfalld PRIVATE ${TCMALLOC})
endif()
install(TARGETS footfalld COMPONENT programs)
