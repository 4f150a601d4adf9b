#pragma once

#include <new>
#include <system_error>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace footfall {

// Runs `work`, and gives RESOURCE_EXHAUSTED if the system has no memory or no thread for it.
inline absl::Status CatchExhaustion(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("the server is out of memory");
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again) throw;
    return absl::ResourceExhaustedError("the server cannot start another thread");
  }
}

}  // namespace footfall
