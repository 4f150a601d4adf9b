# The gateway finds the viewer at ../share/footfall/viewer from its own program, built or installed.
set(viewer ${PROJECT_BINARY_DIR}/share/footfall/viewer)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS
  src/bindings/* src/client/* src/core/* src/scene/* src/viewer/*
  ${PROJECT_SOURCE_DIR}/proto/*.proto)
add_custom_command(OUTPUT ${viewer}/viewer.js
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-viewer ${viewer}
  COMMAND ${CMAKE_COMMAND} -E touch ${viewer}/viewer.js
  DEPENDS ${viewer_sources} build-viewer package-lock.json
          ${PROJECT_SOURCE_DIR}/core/capi/footfall.h
  COMMENT "Bundling the viewer")
add_custom_target(footfall_viewer ALL DEPENDS ${viewer}/viewer.js)

# It compiles the core a second time, so the command does not depend on it. Without it, the viewer
# shows poses.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/core/* ${PROJECT_SOURCE_DIR}/deploy/library/*)
add_custom_command(OUTPUT ${viewer}/footfall.wasm
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-viewer-core ${viewer}
  DEPENDS ${core_sources} build-viewer-core
  COMMENT "Building the viewer's footfall.wasm")
add_custom_target(footfall_viewer_core ALL DEPENDS ${viewer}/footfall.wasm)

install(DIRECTORY ${viewer} DESTINATION share/footfall COMPONENT programs)
