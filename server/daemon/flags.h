#pragma once

#include <CLI/CLI.hpp>

#include "server/options.h"
#include "server/telemetry/log.h"

namespace footfall {

// Their defaults are what `options` and `log_level` hold.
void AddDaemonFlags(CLI::App& app, ServerOptions& options, LogLevel& log_level);

}  // namespace footfall
