// How a command reaches a server.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "client/cli/endpoint.h"

namespace footfall {

// A world on a server that is running.
struct WorldFlags {
  ServerFlags server;
  std::string world;
};

// Gives --server itself.
CLI::Option* AddServerFlags(
    CLI::App& command, ServerFlags& flags,
    const char* help = "A footfalld to use, in place of one in this process");
void AddWorldFlags(CLI::App& command, WorldFlags& flags);

}  // namespace footfall
