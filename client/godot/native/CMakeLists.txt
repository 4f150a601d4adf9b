# The add-on's library. client/godot/build-addon builds this folder for each platform.
cmake_minimum_required(VERSION 3.25)
project(FootfallGodot LANGUAGES CXX)

find_package(FootfallC REQUIRED)
find_path(EIGEN_INCLUDE_DIR Eigen/Geometry PATHS /usr/include/eigen3 REQUIRED)
set(GODOT_INTERFACE_DIR "" CACHE PATH "Where Godot has dumped gdextension_interface.h")

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(footfall_godot MODULE ${sources})
set_target_properties(footfall_godot PROPERTIES
  PREFIX "" UNITY_BUILD ON CXX_STANDARD 20 CXX_VISIBILITY_PRESET hidden
  EXPORT_COMPILE_COMMANDS ON)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
target_include_directories(footfall_godot PRIVATE ${root})
target_include_directories(footfall_godot SYSTEM PRIVATE ${EIGEN_INCLUDE_DIR} ${GODOT_INTERFACE_DIR})
target_compile_definitions(footfall_godot PRIVATE NDEBUG EIGEN_DONT_VECTORIZE EIGEN_MPL2_ONLY)
target_compile_options(footfall_godot PRIVATE
  -O2 -Wall -Wextra -Wno-missing-field-initializers -Wno-cast-function-type)
target_link_libraries(footfall_godot PRIVATE Footfall::c_static)
target_link_options(footfall_godot PRIVATE -s LINKER:--gc-sections)
if(WIN32)  # MinGW's C++ runtime is no part of Windows.
  target_link_options(footfall_godot PRIVATE -static)
else()
  target_link_options(footfall_godot PRIVATE LINKER:--exclude-libs=ALL LINKER:--no-undefined)
endif()
