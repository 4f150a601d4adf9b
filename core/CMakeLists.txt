# This folder also builds alone: cmake -S core -B DIR
cmake_minimum_required(VERSION 3.25)
project(FootfallCore LANGUAGES CXX)

include(options.cmake)

footfall_sources(rig_sources math skeleton rig convention)
footfall_sources(rigging_sources rig/auto rig/build rig/spec)
list(REMOVE_ITEM rig_sources ${rigging_sources})
add_library(footfall_rig STATIC
  ${rig_sources} $<TARGET_OBJECTS:footfall_rigging> $<TARGET_OBJECTS:footfall_binding>)
target_compile_options(footfall_rig PRIVATE ${FOOTFALL_HOT_FLAGS})
target_include_directories(footfall_rig SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
set(rig_libraries footfall_options ${FOOTFALL_EIGEN} ${FOOTFALL_ABSEIL})
target_link_libraries(footfall_rig PUBLIC ${rig_libraries})

# No tick runs the code that makes a rig, so it goes without the hot flags.
add_library(footfall_rigging OBJECT ${rigging_sources})
footfall_one_unit(footfall_rigging)
target_link_libraries(footfall_rigging PRIVATE ${rig_libraries} ${FOOTFALL_JSON})
# An edit to its neighbours should not compile nlohmann's parser again.
set_source_files_properties(rig/spec/spec_json.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

footfall_sources(binding_sources binding)
add_library(footfall_binding OBJECT ${binding_sources})
footfall_one_unit(footfall_binding)
target_link_libraries(footfall_binding PRIVATE ${rig_libraries})
# Of these, only `Apply` runs in a frame.
set_source_files_properties(binding/pose_binding.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${FOOTFALL_HOT_FLAGS}")

# Builds lane code once for each instruction set, and adds every build to `target`. The list is
# the one in world/instruction_set_table.h. A `NAME` keeps several calls for one target apart.
function(footfall_lane_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 lane "" NAME "")
  set(name ${target}${lane_NAME})
  set(instruction_sets SCALAR)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND instruction_sets SSE4 AVX2)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
      list(APPEND instruction_sets AVX3)
    endif()
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND instruction_sets NEON)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    list(APPEND instruction_sets WASM)
  endif()
  foreach(set ${instruction_sets})
    add_library(${name}_${set} OBJECT ${lane_UNPARSED_ARGUMENTS})
    target_link_libraries(${name}_${set} PRIVATE footfall_rig ${FOOTFALL_HIGHWAY})
    target_compile_options(${name}_${set} PRIVATE ${FOOTFALL_HOT_FLAGS})
    target_compile_definitions(${name}_${set} PRIVATE
      HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_${set})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}_${set}>)
  endforeach()
endfunction()

# Decide is made of short functions, Eigen's and its own. g++ would leave many as calls, and would
# pack their floats in pairs, to be loaded just after they were stored singly, which stalls.
set(decide_flags ${FOOTFALL_HOT_FLAGS})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND decide_flags -fno-tree-slp-vectorize -fno-trapping-math --param=inline-unit-growth=400
       --param=max-inline-insns-single=200 --param=max-inline-insns-auto=80)
endif()

footfall_sources(gait_sources locomotion/lanes gaze/lanes simulation/lanes)
footfall_sources(locomotion_sources locomotion)
footfall_sources(pose_sources pose)
footfall_sources(moves_sources climbing long_body postures simulation/moves)
footfall_sources(core_sources controls layers gaze physics reach simulation)
list(REMOVE_ITEM locomotion_sources ${gait_sources})
list(REMOVE_ITEM core_sources ${gait_sources} ${moves_sources})
list(FILTER gait_sources EXCLUDE REGEX /queries.cc$)

# In a unity build it is one unit, so that it inlines across files.
add_library(footfall_locomotion OBJECT ${locomotion_sources})
footfall_one_unit(footfall_locomotion)
target_compile_options(footfall_locomotion PRIVATE ${decide_flags})
target_link_libraries(footfall_locomotion PRIVATE footfall_rig)

# Only a creature that does more than walk runs these.
add_library(footfall_moves OBJECT ${moves_sources})
footfall_one_unit(footfall_moves)
target_compile_options(footfall_moves PRIVATE ${decide_flags})
target_link_libraries(footfall_moves PRIVATE footfall_rig)

add_library(footfall_core STATIC
  ${core_sources} $<TARGET_OBJECTS:footfall_locomotion> $<TARGET_OBJECTS:footfall_moves>)
footfall_lane_sources(footfall_core NAME _pose ${pose_sources})
footfall_lane_sources(footfall_core NAME _gait ${gait_sources})
target_sources(footfall_core_gait_SCALAR PRIVATE locomotion/lanes/queries.cc)
target_compile_options(footfall_core_gait_SCALAR PRIVATE ${decide_flags})
footfall_one_unit(footfall_core_gait_SCALAR)
target_compile_options(footfall_core PRIVATE ${decide_flags})
target_link_libraries(footfall_core PUBLIC footfall_rig PRIVATE ${FOOTFALL_HIGHWAY})

add_subdirectory(terrain)
add_subdirectory(history)
add_subdirectory(codec)
add_subdirectory(creature_file)
add_subdirectory(local)
add_subdirectory(replication)
add_subdirectory(authoring)
add_subdirectory(capi)
