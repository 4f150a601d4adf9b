# The C library alone, as Footfall::c and Footfall::c_static. deploy/build-library builds this
# folder, and so does FetchContent with SOURCE_SUBDIR deploy/library.
cmake_minimum_required(VERSION 3.25)
project(FootfallC LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(STRINGS ${root}CMakeLists.txt project_line REGEX "^project")
string(REGEX MATCH "[0-9.]+" Footfall_VERSION "${project_line}")
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" WASI wasi)
set(FOOTFALL_C_LIBRARY ON)
include(compile-options.cmake)
include(${root}core/options.cmake)
include(dependencies.cmake)
add_subdirectory(${root}core core EXCLUDE_FROM_ALL)
# The linker picks the exports from what is visible.
set_target_properties(footfall_c PROPERTIES CXX_VISIBILITY_PRESET default)

# Sets `variable` to the object files of every library in and under `folder`.
function(footfall_objects_under folder variable)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE found)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    footfall_objects_under(${child} more)
    list(APPEND found ${more})
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

footfall_objects_under(${root}core objects)
list(APPEND objects $<TARGET_OBJECTS:footfall_dependencies>)

function(footfall_c_library name type)
  add_library(${name} ${type} ${objects})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME footfall LINKER_LANGUAGE CXX)
  target_include_directories(${name} INTERFACE
    $<BUILD_INTERFACE:${root}core/capi> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${name} PRIVATE ${system_libraries})
endfunction()

footfall_c_library(footfall_static STATIC)
target_compile_definitions(footfall_static INTERFACE FOOTFALL_STATIC)
add_library(Footfall::c_static ALIAS footfall_static)
if(MSVC)  # The DLL's import library is footfall.lib.
  set_target_properties(footfall_static PROPERTIES OUTPUT_NAME footfall_static)
endif()

set(header ${root}core/capi/footfall.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nFOOTFALL_API [^(]+" functions "${declarations}")
list(TRANSFORM functions REPLACE ".*[ \n*]" "")

if(wasi)
  include(wasm/module.cmake)
else()
  include(shared.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(install.cmake)
endif()
