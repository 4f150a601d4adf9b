footfall_sources(rig_sources math skeleton rig)
add_library(footfall_rig STATIC ${rig_sources})
target_compile_options(footfall_rig PRIVATE ${FOOTFALL_HOT_FLAGS})
target_link_libraries(footfall_rig PUBLIC
  footfall_options Eigen3::Eigen absl::statusor absl::strings absl::str_format)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/terrain/CMakeLists.txt)
  add_subdirectory(terrain)
endif()
add_subdirectory(codec)
