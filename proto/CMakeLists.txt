find_package(Protobuf REQUIRED MODULE GLOBAL)
find_package(gRPC REQUIRED CONFIG GLOBAL)

# Makes a library from `protos`, which are named from `root`. Files named *_service.proto also get
# their gRPC stubs.
function(footfall_proto_library name root)
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  foreach(proto ${ARGN})
    string(REGEX REPLACE "\\.proto$" "" stem ${out}/${proto})
    set(outputs ${stem}.pb.cc ${stem}.pb.h)
    set(flags --cpp_out=${out})
    if(stem MATCHES "_service$")
      list(APPEND outputs ${stem}.grpc.pb.cc ${stem}.grpc.pb.h)
      list(APPEND flags --grpc_out=additional_header_includes=proto/wire/message_parser.h:${out}
           --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
    endif()
    add_custom_command(OUTPUT ${outputs} DEPENDS ${root}/${proto}
                       COMMAND protobuf::protoc -I ${root} ${flags} ${root}/${proto})
    list(APPEND sources ${outputs})
  endforeach()
  add_library(${name} STATIC ${sources})
  # Every generated message file has two statics of the same names, so a unity build renames them.
  set_target_properties(${name} PROPERTIES UNITY_BUILD_UNIQUE_ID PROTO_FILE
    UNITY_BUILD_CODE_BEFORE_INCLUDE [[
#include <google/protobuf/generated_message_reflection.h>
#define PASTE_NAMES(a, b) a##b
#define NAME_IN_FILE(file, name) PASTE_NAMES(file, name)
#define schemas NAME_IN_FILE(PROTO_FILE, _schemas)
#define file_default_instances NAME_IN_FILE(PROTO_FILE, _default_instances)]])
  target_include_directories(${name} SYSTEM PUBLIC ${out})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC protobuf::libprotobuf gRPC::grpc++)
endfunction()

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} footfall/v1/*.proto)
footfall_proto_library(footfall_proto ${CMAKE_CURRENT_SOURCE_DIR} ${protos})
set(tick_messages geometry tick)
list(TRANSFORM tick_messages REPLACE ".+" ${PROJECT_BINARY_DIR}/generated/footfall/v1/\\0.pb.cc)
set_source_files_properties(${tick_messages} PROPERTIES COMPILE_OPTIONS ${FOOTFALL_HOT_FLAGS})

# Conversions need no simulation, so a client that only talks to a server links none.
footfall_sources(wire_sources wire)
add_library(footfall_wire STATIC ${wire_sources})
set_source_files_properties(wire/inputs.cc wire/outputs.cc wire/parse_budget.cc
  PROPERTIES COMPILE_OPTIONS ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_wire
  PUBLIC footfall_proto footfall_decoder)

footfall_sources(session_sources archive session)
add_library(footfall_session STATIC ${session_sources})
target_link_libraries(footfall_session PUBLIC footfall_wire footfall_replication)
