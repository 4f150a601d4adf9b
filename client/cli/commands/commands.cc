#include "client/cli/commands/commands.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/assets/creatures/creatures.h"

namespace footfall {

void AddModelFlags(CLI::App& command, std::string& model, std::string& spec_path) {
  std::string help = "A glTF, GLB, VRM, FBX or BVH file, or one of:";
  for (std::string_view name : BuiltinModelNames()) help.append(" ").append(name);
  command.add_option("MODEL", model, help)->required()->type_name("");
  command.add_option("--rig", spec_path, "What to take as given, in place of auto-rigging")
      ->type_name("SPEC.json");
}

void AddServerFlag(CLI::App& command, std::string& address) {
  command.add_option("--server", address, "A footfalld to use, in place of one in this process")
      ->type_name("ADDRESS");
}

void AddWorldFlags(CLI::App& command, WorldFlags& flags) {
  command.add_option("--server", flags.server, "A footfalld")->required()->type_name("ADDRESS");
  command.add_option("--world", flags.world, "The world's name")->required()->type_name("NAME");
}

CLI::Validator Within(double least, double most) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    if (absl::SimpleAtod(text, &value) && value >= least && value <= most) return std::string();
    return absl::StrCat("\"", text, "\" is not a number from ", least, " to ", most);
  };
  return {check, ""};
}

}  // namespace footfall
