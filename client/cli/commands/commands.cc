#include "client/cli/commands/commands.h"

#include "client/assets/creatures/creatures.h"

namespace footfall {

void AddModelFlags(CLI::App& command, std::string& model, std::string& spec_path) {
  std::string help = "A glTF, GLB, VRM, FBX or BVH file, or one of:";
  for (std::string_view name : BuiltinModelNames()) help.append(" ").append(name);
  command.add_option("MODEL", model, help)->required()->type_name("");
  command.add_option("--rig", spec_path, "What to take as given, in place of auto-rigging")
      ->type_name("SPEC.json");
}

}  // namespace footfall
