#include "client/assets/creatures/creatures.h"

#include "client/assets/creatures/species.h"

namespace footfall {
namespace {

struct Species {
  std::string_view name;
  Model (*make)();
  std::string_view spec_json;
};

// The build quotes each JSON file of this folder.
constexpr std::string_view kDuckSpec =
#include "duck.json.inc"
    ;
constexpr std::string_view kWalkerSpec =
#include "walker.json.inc"
    ;

constexpr Species kSpecies[] = {{"quadruped", sculpt::Quadruped},
                                {"biped", sculpt::Biped},
                                {"hexapod", sculpt::Hexapod},
                                {"duck", sculpt::Duck, kDuckSpec},
                                {"walker", sculpt::Walker, kWalkerSpec},
                                {"spider", sculpt::Spider},
                                {"snake", sculpt::Snake}};

}  // namespace

std::vector<std::string_view> BuiltinModelNames() {
  std::vector<std::string_view> names;
  for (const Species& species : kSpecies) names.push_back(species.name);
  return names;
}

std::optional<Model> BuiltinModel(std::string_view name) {
  for (const Species& species : kSpecies) {
    if (species.name != name) continue;
    Model model = species.make();
    model.spec_json = species.spec_json;
    return model;
  }
  return std::nullopt;
}

}  // namespace footfall
