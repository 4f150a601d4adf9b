#include "client/assets/creatures/creatures.h"

#include "client/assets/creatures/species.h"

namespace footfall {
namespace {

struct Species {
  std::string_view name;
  Model (*make)();
};

constexpr Species kSpecies[] = {
    {"quadruped", sculpt::Quadruped}, {"biped", sculpt::Biped}, {"hexapod", sculpt::Hexapod}};

}  // namespace

std::vector<std::string_view> BuiltinModelNames() {
  std::vector<std::string_view> names;
  for (const Species& species : kSpecies) names.push_back(species.name);
  return names;
}

std::optional<Model> BuiltinModel(std::string_view name) {
  for (const Species& species : kSpecies) {
    if (species.name == name) return species.make();
  }
  return std::nullopt;
}

}  // namespace footfall
