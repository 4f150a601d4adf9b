// Calls X(Highway's target, name) for each build of lane code, widest first. core/CMakeLists.txt
// makes those builds, each in the namespace footfall::N_<target>.
#pragma once

#if defined(__x86_64__)
#define FOOTFALL_INSTRUCTION_SETS(X) \
  X(AVX3, "AVX-512") X(AVX2, "AVX2") X(SSE4, "SSE4") X(SCALAR, "scalar")
#elif defined(_M_X64)  // Highway has no AVX-512 for MSVC.
#define FOOTFALL_INSTRUCTION_SETS(X) X(AVX2, "AVX2") X(SSE4, "SSE4") X(SCALAR, "scalar")
#elif defined(__aarch64__)
#define FOOTFALL_INSTRUCTION_SETS(X) X(NEON, "NEON") X(SCALAR, "scalar")
#elif defined(__wasm_simd128__)  // The module needs SIMD anyway, and is smaller without the other.
#define FOOTFALL_INSTRUCTION_SETS(X) X(WASM, "SIMD128")
#else
#define FOOTFALL_INSTRUCTION_SETS(X) X(SCALAR, "scalar")
#endif
