find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_library(CIVETWEB_C_LIBRARY civetweb REQUIRED)

footfall_sources(sources .)
add_library(footfall_assets STATIC ${sources})
target_link_libraries(footfall_assets
  PUBLIC footfall_rig
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          ${CIVETWEB_C_LIBRARY})
# An error in a glTF file then says where in its JSON it is.
target_compile_definitions(footfall_assets PRIVATE JSON_DIAGNOSTICS=1)

# A built-in creature's rig spec is compiled in, as a string literal.
file(GLOB specs CONFIGURE_DEPENDS creatures/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${specs})
foreach(spec ${specs})
  cmake_path(GET spec FILENAME name)
  file(READ ${spec} json)
  file(CONFIGURE OUTPUT specs/${name}.inc CONTENT "R\"json(@json@)json\"\n" @ONLY)
endforeach()
target_include_directories(footfall_assets PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/specs)
