# Runs at install time. The public headers are these, and whatever they include.
file(GLOB pending RELATIVE ${source_dir}
  ${source_dir}/client/sdk/*.h
  ${source_dir}/core/binding/pose_binding.h
  ${source_dir}/core/history/history.h
  ${source_dir}/core/replication/encoder.h
  ${source_dir}/core/rig/spec/spec_json.h
  ${source_dir}/core/status_macros.h
  ${source_dir}/core/terrain/ground.h
  ${source_dir}/core/world/world.h)
cmake_path(ABSOLUTE_PATH include_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})

set(installed)
while(pending)
  list(POP_FRONT pending header)
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  file(INSTALL ${source_dir}/${header} DESTINATION ${include_dir}/${folder})

  file(STRINGS ${source_dir}/${header} included REGEX "^#include \"(client|core)/")
  list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND pending ${included})
  list(REMOVE_ITEM pending ${installed})
endwhile()
