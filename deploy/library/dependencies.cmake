# Finds the sources of the five libraries that core/ uses, and compiles what it needs of Abseil and
# Highway as footfall_dependencies. A distribution's archives of those do not suit a shared library.
set(FOOTFALL_DEPENDENCIES "$ENV{FOOTFALL_DEPENDENCIES}" CACHE PATH
    "Holds the sources of Abseil, Highway, Eigen, nlohmann/json and xxHash. Empty for Debian's.")

set(sources_dir ${FOOTFALL_DEPENDENCIES})
if(NOT sources_dir)
  set(sources_dir ${PROJECT_BINARY_DIR}/dependencies)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/download-dependencies ${sources_dir}
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Debian's source packages could not be downloaded. Set "
                        "FOOTFALL_DEPENDENCIES, as ${root}docs/library-builds.md says.")
  endif()
endif()

# Sets `name`_dir to the folder that has `file`.
function(footfall_find_source name file)
  file(GLOB found ${sources_dir}/*/${file})
  list(LENGTH found count)
  if(NOT count EQUAL 1)
    message(FATAL_ERROR "One folder in ${sources_dir} must have ${name}'s ${file}, not ${count}.")
  endif()
  string(REPLACE /${file} "" folder ${found})
  set(${name}_dir ${folder} PARENT_SCOPE)
endfunction()

footfall_find_source(abseil absl/base/config.h)
footfall_find_source(highway hwy/highway.h)
footfall_find_source(eigen Eigen/Geometry)
footfall_find_source(json include/nlohmann/json.hpp)
footfall_find_source(xxhash xxhash.h)
include_directories(SYSTEM ${abseil_dir} ${highway_dir} ${eigen_dir} ${json_dir}/include)
set(XXHASH_INCLUDE_DIR ${xxhash_dir})

file(STRINGS ${abseil_dir}/absl/base/config.h release REGEX "LTS_RELEASE_VERSION 20220623$")
if(NOT release)
  message(FATAL_ERROR "${abseil_dir} is not Abseil 20220623, whose files are listed here.")
endif()

add_library(footfall_dependencies OBJECT)
set_target_properties(footfall_dependencies PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_options(footfall_dependencies PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)

# Compiles the given sources of Abseil as one unit.
function(footfall_abseil_unit name)
  list(TRANSFORM ARGN REPLACE ".+" "${abseil_dir}/absl/\\0.cc")
  target_sources(footfall_dependencies PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
endfunction()

footfall_abseil_unit(strings
  numeric/int128 strings/ascii strings/escaping strings/match strings/numbers strings/str_cat
  strings/str_replace strings/string_view strings/internal/escaping strings/internal/memutil
  strings/internal/utf8)
footfall_abseil_unit(format
  strings/charconv strings/internal/charconv_bigint strings/internal/charconv_parse
  strings/internal/str_format/arg strings/internal/str_format/bind
  strings/internal/str_format/extension strings/internal/str_format/float_conversion
  strings/internal/str_format/output strings/internal/str_format/parser)
footfall_abseil_unit(status
  base/internal/raw_logging base/internal/strerror base/internal/throw_delegate
  container/internal/raw_hash_set hash/internal/city hash/internal/hash hash/internal/low_level_hash
  status/status status/status_payload_printer status/statusor)

if(wasi)
  target_sources(footfall_dependencies PRIVATE wasm/abseil_without_threads.cc)
  return()
endif()

# A Status may hold a Cord, which needs a Mutex, which needs the rest.
footfall_abseil_unit(cord
  profiling/internal/exponential_biased strings/cord strings/internal/cord_internal
  strings/internal/cord_rep_btree strings/internal/cord_rep_btree_reader
  strings/internal/cord_rep_consume strings/internal/cord_rep_crc strings/internal/cordz_functions
  strings/internal/cordz_handle strings/internal/cordz_info)
footfall_abseil_unit(cord_nodes
  strings/internal/cord_rep_btree_navigator strings/internal/cord_rep_ring)
footfall_abseil_unit(mutex
  base/internal/cycleclock base/internal/low_level_alloc base/internal/spinlock
  base/internal/spinlock_wait base/internal/sysinfo base/internal/thread_identity
  base/internal/unscaledcycleclock synchronization/mutex
  synchronization/internal/create_thread_identity synchronization/internal/per_thread_sem
  synchronization/internal/waiter)
footfall_abseil_unit(debugging
  debugging/stacktrace debugging/symbolize debugging/internal/address_is_readable
  debugging/internal/demangle debugging/internal/elf_mem_image debugging/internal/vdso_support
  synchronization/internal/graphcycles)
footfall_abseil_unit(time time/clock time/duration time/time time/internal/cctz/src/time_zone_posix)
set(zones time_zone_fixed time_zone_if time_zone_impl time_zone_info time_zone_libc time_zone_lookup
    zone_info_source)
list(TRANSFORM zones PREPEND time/internal/cctz/src/)
footfall_abseil_unit(zones ${zones})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(footfall_dependencies PRIVATE ${highway_dir}/hwy/targets.cc)
endif()
if(APPLE)
  set(system_libraries "-framework CoreFoundation")
elseif(WIN32)
  set(system_libraries dbghelp)
else()
  set(system_libraries pthread)
endif()
