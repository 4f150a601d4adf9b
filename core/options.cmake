# How Footfall is compiled, whether the build is of core/ alone or of the whole project.
include_guard(GLOBAL)

option(FOOTFALL_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# deploy/library has settings of its own, and compiles these libraries itself.
if(NOT FOOTFALL_C_LIBRARY)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # Code off the tick path gains nothing from -O2 that pays for its build time.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
  set(FOOTFALL_HOT_FLAGS $<$<CONFIG:Release>:-O2>)
  find_program(MOLD mold)
  if(MOLD)
    add_link_options(-fuse-ld=mold)
  endif()

  find_package(absl REQUIRED)
  find_package(Eigen3 3.4 REQUIRED NO_MODULE)
  find_package(HWY REQUIRED GLOBAL)
  find_package(nlohmann_json REQUIRED GLOBAL)
  find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
  set(FOOTFALL_ABSEIL absl::base absl::cleanup absl::hash absl::function_ref
      absl::inlined_vector absl::statusor absl::str_format absl::strings)
  set(FOOTFALL_EIGEN Eigen3::Eigen)
  set(FOOTFALL_HIGHWAY hwy::hwy)
  set(FOOTFALL_JSON nlohmann_json::nlohmann_json)
endif()

# What every source of the project is compiled with. The same bits on every CPU need unfused
# multiply-adds and scalar Eigen. Users get those two as well, since the linker may pick their copy
# of an inline function. No -m flag may be added: see docs/architecture.md.
add_library(footfall_options INTERFACE)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH above_core)
target_include_directories(footfall_options INTERFACE ${above_core})
target_compile_features(footfall_options INTERFACE cxx_std_20)
target_compile_definitions(footfall_options INTERFACE EIGEN_DONT_VECTORIZE)
set(own_flags -fno-math-errno -Wall -Wextra -Wno-missing-field-initializers -Wno-psabi
    $<$<BOOL:${FOOTFALL_WERROR}>:-Werror>)
# g++ takes the sources of a unity file for headers.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND own_flags -Wno-subobject-linkage)
endif()
if(MSVC)
  target_compile_options(footfall_options INTERFACE
    /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
  target_compile_options(footfall_options INTERFACE
    -ffp-contract=off "$<BUILD_INTERFACE:${own_flags}>")
endif()

# Sets `variable` to the C++ sources in and under the given folders.
function(footfall_sources variable)
  list(TRANSFORM ARGN APPEND /*.cc)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# In a unity build, makes one unit of the target, where several would each spend about ten seconds
# on the same headers and templates.
function(footfall_one_unit target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()
