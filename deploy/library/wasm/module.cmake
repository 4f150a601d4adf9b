# footfall.wasm, a module with no main and no imports. WASI has no shared libraries.
add_library(Footfall::c ALIAS footfall_static)
# The linker's default stack of 64 kB is too small. In first place it traps when it overflows.
set(stack_options -Wl,-z,stack-size=1048576 -Wl,--stack-first)
target_link_options(footfall_static INTERFACE ${stack_options})

# These take little of a tick, or serve few creatures, so their size counts for more than their speed.
foreach(library c codec decoder history local moves replication rig)
  target_compile_options(footfall_${library} PRIVATE SHELL:-Oz)  # CMake would drop a plain repeat.
endforeach()
set(seldom_run controls/check_controls controls/controller layers/check_clip layers/check_layers
  layers/clip layers/clip_contacts layers/clip_pace simulation/checks/check_steps
  simulation/creature_store simulation/footprint simulation/merge_inputs simulation/platforms
  simulation/snapshot/snapshot)
list(TRANSFORM seldom_run REPLACE ".+" "${root}core/\\0.cc")
set_source_files_properties(${seldom_run}
  TARGET_DIRECTORY footfall_core PROPERTIES COMPILE_OPTIONS -Oz)

add_executable(footfall_module ${CMAKE_CURRENT_LIST_DIR}/no_system_calls.c)
set_target_properties(footfall_module PROPERTIES OUTPUT_NAME footfall SUFFIX .wasm)
target_link_libraries(footfall_module PRIVATE footfall_static)
set(exports ${functions} malloc free)
list(TRANSFORM exports PREPEND LINKER:--export=)
target_link_options(footfall_module PRIVATE
  -mexec-model=reactor ${exports} LINKER:--export-table,--growable-table,--no-demangle)

find_program(WASM_OPT wasm-opt REQUIRED)
set(shrink ${CMAKE_CURRENT_LIST_DIR}/shrink)
set_target_properties(footfall_module PROPERTIES LINK_DEPENDS ${shrink})
add_custom_command(TARGET footfall_module POST_BUILD COMMAND ${shrink} ${WASM_OPT} footfall.wasm)
