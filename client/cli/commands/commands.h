// Each command is one file in this folder, with one line here and one in main.cc.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "client/cli/server_flags.h"
#include "server/flag_checks.h"

namespace footfall {

struct Command {
  CLI::App* flags = nullptr;
  std::function<absl::Status()> run;  // Once the flags have been parsed.
};

Command DemoCommand(CLI::App& app);
Command GatewayCommand(CLI::App& app);
Command RigCommand(CLI::App& app);
Command BakeCommand(CLI::App& app);
Command BenchCommand(CLI::App& app);
Command LoadCommand(CLI::App& app);
Command RecordCommand(CLI::App& app);
Command ReplayCommand(CLI::App& app);
Command SaveCommand(CLI::App& app);
Command RestoreCommand(CLI::App& app);
Command StatusCommand(CLI::App& app);
Command WorldsCommand(CLI::App& app);
Command TokenCommand(CLI::App& app);

// They mean the same in every command that has them.
void AddModelFlags(CLI::App& command, std::string& model, std::string& spec_path);

}  // namespace footfall
