# Debian's Clang and wasi-libc, with the features that every browser with SIMD128 has.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})  # CMake 3.25 has no Platform/WASI.cmake.
set(CMAKE_C_COMPILER clang-16)
set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)

# Left to itself, Clang would look in the host's /usr/include too.
set(flags "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -nostdlibinc")
set(CMAKE_C_FLAGS_INIT "${flags} -idirafter /usr/include/wasm32-wasi")
set(CMAKE_CXX_FLAGS_INIT "-isystem /usr/include/wasm32-wasi/c++/v1 ${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT -Qunused-arguments)
set(FOOTFALL_RUNTIME_PACKAGES wasi-libc libc++-16-dev-wasm32)
