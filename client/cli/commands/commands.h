// Each command is one file in this folder, with one line here and one in main.cc.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <initializer_list>
#include <string>

#include "absl/status/status.h"
#include "client/cli/server_flags.h"
#include "server/flag_checks.h"

namespace footfall {

struct Subcommand {
  CLI::App* flags = nullptr;
  std::function<absl::Status()> run;  // Once the flags have been parsed.
};

Subcommand DemoCommand(CLI::App& app);
Subcommand GatewayCommand(CLI::App& app);
Subcommand RigCommand(CLI::App& app);
Subcommand PackCommand(CLI::App& app);
Subcommand BakeCommand(CLI::App& app);
Subcommand BenchCommand(CLI::App& app);
Subcommand LoadCommand(CLI::App& app);
Subcommand RecordCommand(CLI::App& app);
Subcommand ReplayCommand(CLI::App& app);
Subcommand SaveCommand(CLI::App& app);
Subcommand RestoreCommand(CLI::App& app);
Subcommand StatusCommand(CLI::App& app);
Subcommand WorldsCommand(CLI::App& app);
Subcommand TokenCommand(CLI::App& app);

// They mean the same in every command that has them.
void AddModelFlags(CLI::App& command, std::string& model, std::string& spec_path);

// Says whether `path` can be written, and is none of the other files that the command names.
absl::Status CheckOutput(const char* flag, const std::string& path,
                         std::initializer_list<std::string> other_files);

}  // namespace footfall
