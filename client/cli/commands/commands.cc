#include "client/cli/commands/commands.h"

#include <filesystem>

#include "absl/strings/str_format.h"
#include "client/assets/creatures/creatures.h"
#include "client/sdk/internal/output_file.h"

namespace footfall {
namespace {

bool IsSameFile(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (a.empty() || b.empty() || fs::is_other(a, error)) return false;
  const fs::path first = fs::weakly_canonical(fs::current_path(error) / a, error);
  return !error && first == fs::weakly_canonical(fs::current_path(error) / b, error);
}

}  // namespace

absl::Status CheckOutput(const char* flag, const std::string& path,
                         std::initializer_list<std::string> other_files) {
  for (const std::string& other : other_files) {
    if (IsSameFile(path, other)) {
      return absl::InvalidArgumentError(absl::StrFormat("%s would overwrite %s", flag, other));
    }
  }
  return CheckWritable(path);
}

void AddModelFlags(CLI::App& command, std::string& model, std::string& spec_path) {
  std::string help = "A glTF, GLB, VRM, FBX or BVH file, or one of:";
  for (std::string_view name : BuiltinModelNames()) help.append(" ").append(name);
  command.add_option("MODEL", model, help)->required()->type_name("");
  command.add_option("--rig", spec_path, "What to take as given, in place of auto-rigging")
      ->type_name("SPEC.json");
}

}  // namespace footfall
