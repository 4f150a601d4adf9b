#include "client/assets/creatures/sculpture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/assets/creatures/surface.h"
#include "client/assets/skin_points.h"

namespace footfall::sculpt {
namespace {

Vec3 Linear(Srgb color) {
  const auto channel = [&](int shift) {
    const float encoded = static_cast<float>((color >> shift) & 0xff) / 255;
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
  };
  return {channel(16), channel(8), channel(0)};
}

std::array<float, 4> ColorAt(const Part& part, const Vec3& position) {
  Vec3 color = Linear(part.color);
  for (const Dab& dab : part.dabs) {
    const float depth = 0.5f - DistanceTo(dab.shape, position).metres / dab.feather_m;
    if (depth <= 0) continue;
    const float t = std::min(depth, 1.f);
    color += t * t * (3 - 2 * t) * (Linear(dab.color) - color);
  }
  return {color.x(), color.y(), color.z(), 1};
}

// A joint pulls on the skin by how nearly its lumps are the nearest. Thick lumps reach farther, and
// so bend more softly.
void AddSkinWeights(const Part& part, const Vec3& position, size_t joint_count, Mesh& mesh) {
  std::vector<float> distances;
  distances.reserve(part.lumps.size());
  for (const Lump& lump : part.lumps) distances.push_back(DistanceTo(lump.shape, position).metres);
  const float nearest = std::ranges::min(distances);

  std::vector<float> pulls(joint_count);
  for (size_t i = 0; i < distances.size(); ++i) {
    const Lump& lump = part.lumps[i];
    const float reach_m = std::max(lump.melt_m, 0.35f * lump.shape.from.radius);
    const float closeness = std::max(1 - (distances[i] - nearest) / reach_m, 0.f);
    pulls[lump.joint] = std::max(pulls[lump.joint], closeness * closeness);
  }

  std::array<uint16_t, 4>& slots = mesh.slots.emplace_back();
  std::array<float, 4>& weights = mesh.weights.emplace_back();
  float total = 0;
  for (size_t i = 0; i < slots.size(); ++i) {
    const auto strongest = std::ranges::max_element(pulls);
    slots[i] = strongest - pulls.begin();
    weights[i] = std::exchange(*strongest, 0);
    total += weights[i];
  }
  for (float& weight : weights) weight /= total;
}

}  // namespace

Sculpture::Sculpture(std::string name) {
  model_.name = std::move(name);
  // In the order of `Finish`.
  model_.materials = {{.name = "matte", .roughness = 0.85f}, {.name = "gloss", .roughness = 0.3f}};
  for (const Material& material : model_.materials) {
    model_.meshes.push_back({.name = model_.name + "_" + material.name,
                             .material = static_cast<int>(model_.meshes.size())});
  }
}

int Sculpture::AddJoint(std::string name, int parent, const Vec3& place) {
  const int joint = model_.skeleton.size();
  const Vec3 offset = parent == kNoJoint ? place : Vec3(place - places_[parent]);
  model_.skeleton.joints.push_back({std::move(name), parent, {.translation = offset}});
  places_.push_back(place);
  for (Mesh& mesh : model_.meshes) {
    mesh.bindings.push_back({joint, Transform{.translation = -place}.ToAffine()});
  }
  return joint;
}

void Sculpture::Add(const Part& part) {
  Mesh& mesh = model_.meshes[static_cast<size_t>(part.finish)];
  const Surface surface = Triangulate(part.lumps, part.cell_m);
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const uint32_t index : surface.indices) mesh.indices.push_back(first + index);
  for (size_t v = 0; v < surface.positions.size(); ++v) {
    const Vec3& position = surface.positions[v];
    mesh.positions.emplace_back(position.x(), std::max(position.y(), 0.f), position.z());
    mesh.normals.push_back(surface.normals[v]);
    mesh.colors.push_back(ColorAt(part, position));
    AddSkinWeights(part, position, places_.size(), mesh);
  }
}

void Sculpture::AddEye(int joint, float radius, const Vec3& gaze, Srgb white, Srgb iris) {
  // Each ball stands a little proud of the one before, and so shows as a disc on it.
  const auto add_ball = [&](Srgb color, const Vec3& offset, float size) {
    const Ball ball = {place(joint) + radius * offset, radius * size};
    Add({color, ball.radius / 4, Finish::kGloss, {{joint, {ball}}}});
  };
  const Vec3 forward = gaze.normalized();
  add_ball(white, Vec3::Zero(), 1);
  add_ball(iris, 0.28f * forward, 0.82f);
  add_ball(0x0b0a0c, 0.57f * forward, 0.6f);
}

Model Sculpture::Finished() && {
  MeasureSkin(model_);
  return std::move(model_);
}

}  // namespace footfall::sculpt
