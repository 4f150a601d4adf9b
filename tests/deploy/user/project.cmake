# The CMakeLists.txt of somebody who has only an installed Footfall, and a copy of the example.
cmake_minimum_required(VERSION 3.25)
project(User LANGUAGES CXX)

add_subdirectory(game_server)  # It finds the package for itself.

find_package(Footfall 0.1 REQUIRED)
if(NOT EXISTS ${Footfall_PROTO_DIR}/footfall/v1/tick.proto)
  message(FATAL_ERROR "There are no protos in ${Footfall_PROTO_DIR}")
endif()

# It includes every installed header, so none may need one that was left out.
get_target_property(include_dir Footfall::core INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE includes RELATIVE ${include_dir} ${include_dir}/*.h)
list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.cc ${includes})

add_executable(core_only core_only.cc ${PROJECT_BINARY_DIR}/every_header.cc)
target_link_libraries(core_only PRIVATE Footfall::core)
