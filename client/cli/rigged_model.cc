#include "client/cli/rigged_model.h"

#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/terminal.h"
#include "client/cli/text_file.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/spec_json.h"

namespace footfall {
namespace {

absl::StatusOr<RigSpec> LoadSpec(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string json, ReadTextFile(path, kMaxSpecJsonBytes));
  absl::StatusOr<RigSpec> spec = SpecFromJson(json);
  if (!spec.ok()) return FieldError(path, spec.status().message());
  return spec;
}

}  // namespace

absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path) {
  RigSpec spec;
  if (!spec_path.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(spec, LoadSpec(spec_path));
  }
  FOOTFALL_ASSIGN_OR_RETURN(Model model, LoadModel(path_or_name));
  for (const std::string& warning : model.warnings) {
    std::cerr << "warning: " << Printable(warning) << "\n";
  }
  absl::StatusOr<std::shared_ptr<const Rig>> rig = client.RegisterRig(model.skeleton, spec);
  if (absl::IsInvalidArgument(rig.status())) {
    return FieldError(absl::StrCat(path_or_name, spec_path.empty() ? "" : " with ", spec_path),
                      rig.status().message());
  }
  FOOTFALL_RETURN_IF_ERROR(rig.status());
  return RiggedModel{.model = std::move(model), .rig = *std::move(rig)};
}

absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig) {
  if (!rig.spec.legs.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      path_or_name, ": no legs were found, so it cannot walk. Name each leg's joints, from hip to ",
      "foot, in a file for --rig:\n", R"(  {"legs": [{"joints": ["Hip.L", "Knee.L", "Foot.L"]}]})",
      "\n`footfall rig MODEL --joints` lists the model's joints."));
}

}  // namespace footfall
