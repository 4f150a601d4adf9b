// The C and C++ runtimes write to stderr before they abort, and look for a locale in the
// environment. With neither to be had, footfall.wasm needs no imports. These take the place of the
// WASI calls, so a program that links the static library keeps its own.
#include <stdint.h>
#include <wasi/api.h>

int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t file, int32_t parts, int32_t count,
                                                   int32_t written) {
  return __WASI_ERRNO_BADF;
}

int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t whence,
                                                  int32_t position) {
  return __WASI_ERRNO_BADF;
}

int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t file) { return __WASI_ERRNO_BADF; }

char* getenv(const char* name) { return NULL; }
