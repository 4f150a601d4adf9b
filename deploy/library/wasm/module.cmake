# footfall.wasm, a module with no main and no imports. WASI has no shared libraries.
add_library(Footfall::c ALIAS footfall_static)
# The linker's default stack of 64 kB is too small. In first place it traps when it overflows.
set(stack_options -Wl,-z,stack-size=1048576 -Wl,--stack-first)
target_link_options(footfall_static INTERFACE ${stack_options})

add_executable(footfall_module ${CMAKE_CURRENT_LIST_DIR}/no_system_calls.c)
set_target_properties(footfall_module PROPERTIES OUTPUT_NAME footfall SUFFIX .wasm)
target_link_libraries(footfall_module PRIVATE footfall_static)
set(exports ${functions} malloc free)
list(TRANSFORM exports PREPEND LINKER:--export=)
target_link_options(footfall_module PRIVATE
  -mexec-model=reactor ${exports} LINKER:--export-table,--growable-table,--strip-all
  LINKER:--compress-relocations)

# It makes the download 2% smaller, and changes no arithmetic.
find_program(WASM_OPT wasm-opt REQUIRED)
add_custom_command(TARGET footfall_module POST_BUILD
  COMMAND ${WASM_OPT} -Os --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int
          --enable-sign-ext --enable-mutable-globals footfall.wasm -o footfall.wasm)
