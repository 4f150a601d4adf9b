#pragma once

#include <CLI/CLI.hpp>

#include "server/observing/log.h"
#include "server/options.h"

namespace footfall {

// Their defaults are what `options` and `log_level` hold.
void AddDaemonFlags(CLI::App& app, ServerOptions& options, LogLevel& log_level);

}  // namespace footfall
