#include "client/godot/native/rig.h"

#include <deque>
#include <functional>

#include "client/godot/native/bones.h"

namespace footfall::godot {
namespace {

constexpr char kModelJoint[] = ":model";  // No bone's name has a colon.

// A surface of a mesh, with only the four heaviest weights of each vertex that has any.
class Surface {
 public:
  explicit Surface(const Variant& given) : bones_(given.Get("bones"_name).Packed<int32_t>()) {
    for (const Variant& bind : given.Get("binds"_name).Items()) {
      Eigen::Map<Eigen::Matrix4f> matrix(binds_.emplace_back().m);
      matrix.setIdentity();
      matrix.topRows<3>() = bind.Transform().matrix();
    }
    const auto positions = given.Get("positions"_name).Packed<FootfallVec3>();
    const auto slots = given.Get("slots"_name).Packed<int32_t>();
    const auto weights = given.Get("weights"_name).Packed<float>();
    if (positions.empty()) return;
    const size_t stride = std::min(slots.size(), weights.size()) / positions.size();
    std::vector<std::pair<float, int>> heaviest;
    for (size_t v = 0; v < positions.size(); ++v) {
      heaviest.assign(4, {0, 0});
      for (size_t i = v * stride; i < (v + 1) * stride; ++i) {
        if (weights[i] > 0) heaviest.emplace_back(weights[i], slots[i]);
      }
      std::ranges::sort(heaviest, std::greater());
      if (heaviest[0].first == 0) continue;
      positions_.push_back(positions[v]);
      for (int i = 0; i < 4; ++i) {
        weights_.push_back(heaviest[i].first);
        slots_.push_back(heaviest[i].second);
      }
    }
  }

  FootfallSkin skin() const {
    return {.size = sizeof(FootfallSkin),
            .vertex_count = static_cast<int32_t>(positions_.size()),
            .positions = positions_.data(),
            .slots = slots_.data(),
            .weights = weights_.data(),
            .joints = bones_.data(),
            .inverse_binds = binds_.data(),
            .slot_count = static_cast<int32_t>(std::min(bones_.size(), binds_.size()))};
  }

 private:
  std::vector<int32_t> bones_;
  std::vector<FootfallMatrix> binds_;
  std::vector<FootfallVec3> positions_;
  std::vector<uint16_t> slots_;
  std::vector<float> weights_;
};

Variant ListOf(int count, const auto& item) {
  const Variant list = Variant::Array();
  for (int i = 0; i < count; ++i) list.Call("append"_name, item(i));
  return list;
}

}  // namespace

Variant Rig::Build(const Variant& skeleton, const Variant& to_model, const Variant& skins,
                   const Variant& spec_json) {
  if (handle_) return "it is built already";
  Bones bones(skeleton);
  std::vector<FootfallJoint>& joints = bones.joints;
  bone_count_ = static_cast<int>(joints.size());
  top_bones_ = bones.top;
  to_model_ = ToC(to_model.Transform());
  for (const int bone : top_bones_) joints[bone].parent = bone_count_;
  joints.push_back(footfall_default_joint());
  joints.back().name = kModelJoint;
  joints.back().rest_local = to_model_;

  std::deque<Surface> surfaces;
  std::vector<FootfallSkin> views;
  for (const Variant& skin : skins.Items()) views.push_back(surfaces.emplace_back(skin).skin());
  const std::string spec = spec_json.Text();
  const FootfallRigDef def = {.size = sizeof def,
                              .joints = joints.data(),
                              .joint_count = bone_count_ + 1,
                              .skins = views.data(),
                              .skin_count = static_cast<int32_t>(views.size()),
                              .spec_json = spec.c_str()};
  if (footfall_rig_create(&def, &handle_) != FOOTFALL_OK) return footfall_last_error();
  footfall_rig_get_info(handle_, &info_);
  root_to_skeleton_ = (FromC(info_.to_root) * FromC(to_model_)).inverse();
  return "";
}

Variant Rig::DescribeLeg(int index) const {
  FootfallLeg leg = footfall_default_leg();
  footfall_rig_get_leg(handle_, index, &leg);
  const Vec3 along = FromC(leg.toe) - FromC(leg.heel);
  const Vec3 side = leg.half_width * Vec3::UnitY().cross(along).normalized();
  const Vec3 corners[] = {FromC(leg.heel) - side, FromC(leg.heel) + side, FromC(leg.toe) + side,
                          FromC(leg.toe) - side};
  return Variant::Dictionary()
      .Set("bones"_name, ListOf(leg.joint_count, [&](int i) { return leg.joints[i]; }))
      .Set("sole"_name, ListOf(4, [&](int i) -> Vec3 { return root_to_skeleton_ * corners[i]; }));
}

Variant Rig::Describe() {
  if (!handle_) return Variant::Dictionary();
  const auto doubt = [&](int i) {
    const char* text = "";
    footfall_rig_get_doubt(handle_, i, &text);
    return text;
  };
  const auto control = [&](int i) {
    FootfallControlInfo found = footfall_default_control_info();
    footfall_rig_get_control(handle_, i, &found);
    return found.name;
  };
  const auto channel = [&](int i) {
    FootfallChannelInfo found = footfall_default_channel_info();
    footfall_rig_get_channel(handle_, i, &found);
    return found.name;
  };
  return Variant::Dictionary()
      .Set("id"_name, static_cast<int64_t>(info_.id))
      .Set("spec_json"_name, info_.spec_json)
      .Set("leg_length"_name, info_.leg_length)
      .Set("root_to_skeleton"_name, root_to_skeleton_)
      .Set("legs"_name, ListOf(info_.leg_count, [&](int i) { return DescribeLeg(i); }))
      .Set("doubts"_name, ListOf(info_.doubt_count, doubt))
      .Set("controls"_name, ListOf(info_.control_count, control))
      .Set("channels"_name, ListOf(info_.channel_count, channel));
}

}  // namespace footfall::godot
