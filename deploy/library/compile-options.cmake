# How everything in the C library is compiled, whatever the project that fetches it has chosen.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT wasi)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# A program that links the static library may have its own copies of these, of other versions or
# with other flags. Under the same names, the linker would mix them up.
foreach(namespace absl Eigen footfall hwy nlohmann)
  add_compile_definitions(${namespace}=footfall_c_${namespace})
endforeach()
add_compile_definitions(NDEBUG EIGEN_MPL2_ONLY HWY_STATIC_DEFINE $<$<BOOL:${WIN32}>:NOMINMAX>)

if(MSVC)
  add_compile_options(/bigobj /EHs /utf-8 /Zc:preprocessor)
  return()
endif()

# Optimised in a debug build too, where Eigen would be far too slow.
# A page has to download its library, so there size counts too.
add_compile_options($<IF:${wasi},-Oz,-O1> -fno-fast-math)
set(FOOTFALL_HOT_FLAGS $<IF:${wasi},-Os,-O2>)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Windows aligns the stack to 16 bytes, and g++ spills wider vectors as if it were more.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
else()
  add_compile_options(-ffunction-sections -fdata-sections)
endif()
if(wasi)
  add_compile_options(-fno-exceptions)
  add_compile_definitions(JSON_HAS_FILESYSTEM=0 JSON_HAS_EXPERIMENTAL_FILESYSTEM=0)
  include_directories(SYSTEM wasm/include)
endif()
