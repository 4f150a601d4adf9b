// footfall_rig_*: making a rig, and asking about it.
#include "core/capi/assets.h"
#include "core/creature_file/creature_file.h"
#include "core/rig/spec/spec_json.h"
#include "core/skeleton/skin_points.h"

namespace footfall::capi {
namespace {

static_assert(kMaxJoints == FOOTFALL_MAX_JOINTS);

constexpr int kMaxSkins = 4096;
constexpr int kMaxSkinVertices = 20'000'000;  // Of all together.
constexpr int kMaxSlots = 65'536;

absl::Status ReadJoint(const FootfallJoint& given, SkinPoints skin, Joint& joint) {
  FOOTFALL_ASSIGN_OR_RETURN(joint.name, ReadText("name", given.name, kMaxJointNameBytes));
  joint.parent = given.parent;
  joint.rest_local = FromC(given.rest_local);
  if (skin == SkinPoints::kSkipped) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(CopyArray("skin_local", given.skin_local, given.skin_count,
                                     kMaxSkinPointsPerJoint, joint.skin_local));
  if (given.skin_give) joint.skin_give.assign(given.skin_give, given.skin_give + given.skin_count);
  return absl::OkStatus();
}

absl::Status ReadSkin(const FootfallSkin& given, int& spare_vertices, Skin& skin) {
  const int vertices = given.vertex_count;
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("positions", given.positions, vertices, spare_vertices, skin.positions));
  FOOTFALL_RETURN_IF_ERROR(ReadArray("slots", given.slots, vertices, vertices).status());
  FOOTFALL_RETURN_IF_ERROR(ReadArray("weights", given.weights, vertices, vertices).status());
  spare_vertices -= vertices;
  for (int v = 0; v < vertices; ++v) {
    std::copy_n(given.slots + 4 * v, 4, skin.slots.emplace_back().begin());
    std::copy_n(given.weights + 4 * v, 4, skin.weights.emplace_back().begin());
  }
  FOOTFALL_ASSIGN_OR_RETURN(const auto joints,
                            ReadArray("joints", given.joints, given.slot_count, kMaxSlots));
  FOOTFALL_ASSIGN_OR_RETURN(const auto binds, ReadArray("inverse_binds", given.inverse_binds,
                                                        given.slot_count, kMaxSlots));
  for (size_t i = 0; i < joints.size(); ++i) {
    skin.bindings.push_back(
        {joints[i], Affine(Eigen::Map<const Eigen::Matrix4f>(binds[i].m).topRows<3>())});
  }
  return absl::OkStatus();
}

absl::Status MeasureGivenSkins(const FootfallRigDef& def, Skeleton& skeleton) {
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(skeleton));
  SkinMeter meter(skeleton);
  int spare_vertices = kMaxSkinVertices;
  const auto add = [&](const FootfallSkin& given) {
    Skin skin;
    FOOTFALL_RETURN_IF_ERROR(ReadSkin(given, spare_vertices, skin));
    FOOTFALL_RETURN_IF_ERROR(NormalizeSkin(skin, skeleton));
    meter.Add(skin);
    return absl::OkStatus();
  };
  FOOTFALL_RETURN_IF_ERROR(
      ReadEach("skins", def.skins, def.skin_count, kMaxSkins, footfall_default_skin(), add));
  meter.Finish();
  return absl::OkStatus();
}

absl::StatusOr<RigSpec> ReadSpec(const char* json) {
  if (json == nullptr || *json == '\0') return RigSpec();
  FOOTFALL_ASSIGN_OR_RETURN(const std::string text, ReadText("spec_json", json, kMaxSpecJsonBytes));
  absl::StatusOr<RigSpec> spec = ReadSpecJson(text);
  if (!spec.ok()) return FieldError("spec_json", spec.status().message());
  return spec;
}

Transform ToRoot(const RigObject& object) {
  const int top = object.parents_first.front();
  const Transform& given = object.rig->skeleton.joints[top].rest_local;
  const Transform& standing = object.rig->rest_pose[top];
  const Quat turn = (standing.rotation * given.rotation.inverse()).normalized();
  return {standing.translation - turn * given.translation, turn};
}

// Writes what `describe` makes of item `index` of the rig's `list`.
template <typename Item, typename Struct>
FootfallStatus GetItem(FootfallRig handle, std::vector<Item> Rig::*list, int32_t index,
                       const char* field, Struct* out, auto describe) {
  return With<RigObject>(handle, [&](const RigObject& object) {
    const std::vector<Item>& items = *object.rig.*list;
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, items.size()));
    return WriteStruct<Struct>(field, describe(items[index], object), out);
  });
}

}  // namespace

RigObject::RigObject(std::shared_ptr<const Rig> built, Convention its_convention, Clips its_clips)
    : Object(kKind),
      convention(its_convention),
      core_rig(std::move(built)),
      rig(RigForCaller(core_rig, convention)),
      clips(std::move(its_clips)),
      parents_first(ParentsFirst(rig->skeleton)),
      spec_json(WriteSpecJson(rig->spec)) {
  for (const Joint& joint : rig->skeleton.joints) {
    std::vector<FootfallVec3>& points = skin_points.emplace_back();
    for (const Vec3& point : joint.skin_local) points.push_back(ToC(point));
  }
  for (const LegSpec& leg : rig->spec.legs) {
    std::vector<int32_t>& joints = leg_joints.emplace_back();
    for (const std::string& name : leg.joints) joints.push_back(*FindJoint(rig->skeleton, name));
  }
}

absl::StatusOr<Skeleton> ReadSkeleton(const FootfallJoint* joints, int32_t count, SkinPoints skin) {
  Skeleton skeleton;
  FOOTFALL_RETURN_IF_ERROR(ReadEach("joints", joints, count, kMaxJoints, footfall_default_joint(),
                                    [&](const FootfallJoint& given) {
                                      return ReadJoint(given, skin, skeleton.joints.emplace_back());
                                    }));
  return skeleton;
}

extern "C" {

FootfallStatus footfall_rig_create(const FootfallRigDef* def, FootfallRig* rig) {
  return Guard([&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("def", def, footfall_default_rig_def()));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ReadConvention(given.convention));
    FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, ReadSpec(given.spec_json));
    FOOTFALL_ASSIGN_OR_RETURN(Skeleton skeleton,
                              ReadSkeleton(given.joints, given.joint_count, SkinPoints::kRead));
    if (given.skin_count != 0) FOOTFALL_RETURN_IF_ERROR(MeasureGivenSkins(given, skeleton));
    FOOTFALL_ASSIGN_OR_RETURN(
        Rig built, BuildRig(ToCore(convention, std::move(skeleton)), ToCore(convention, spec)));
    auto shared = std::make_shared<const Rig>(std::move(built));
    return Create("rig", std::make_unique<RigObject>(std::move(shared), convention, Clips()), rig);
  });
}

FootfallStatus footfall_rig_load(const void* bytes, size_t byte_count,
                                 FootfallConvention convention, FootfallRig* rig) {
  return Guard([&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view file, ReadBytes("bytes", bytes, byte_count));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention callers, ReadConvention(convention));
    FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets loaded, LoadCreatureFile(file));
    return Create("rig", std::make_unique<RigObject>(loaded.rig, callers, loaded.clips), rig);
  });
}

FootfallStatus footfall_rig_destroy(FootfallRig rig) { return Destroy<RigObject>(rig); }

FootfallStatus footfall_rig_get_info(FootfallRig rig, FootfallRigInfo* info) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    const auto count = [](const auto& list) { return static_cast<int32_t>(list.size()); };
    const Rig& described = *object.rig;
    return WriteStruct("info",
                       {.joint_count = described.skeleton.size(),
                        .id = described.id,
                        .spec_json = object.spec_json.c_str(),
                        .leg_count = count(described.soles),
                        .doubt_count = count(described.doubts),
                        .control_count = count(described.controls),
                        .channel_count = count(described.channels),
                        .hitbox_count = count(described.hitboxes),
                        .clip_count = count(object.clips),
                        .height = described.height,
                        .leg_length = described.leg_length,
                        .to_root = ToC(ToRoot(object))},
                       info);
  });
}

FootfallStatus footfall_rig_get_joint(FootfallRig rig, int32_t index, FootfallJoint* joint) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, object.rig->skeleton.size()));
    const Joint& found = object.rig->skeleton.joints[index];
    return WriteStruct("joint",
                       {.parent = found.parent,
                        .name = found.name.c_str(),
                        .rest_local = ToC(found.rest_local),
                        .skin_local = object.skin_points[index].data(),
                        .skin_give = found.skin_give.empty() ? nullptr : found.skin_give.data(),
                        .skin_count = static_cast<int32_t>(found.skin_local.size())},
                       joint);
  });
}

FootfallStatus footfall_rig_get_leg(FootfallRig rig, int32_t index, FootfallLeg* leg) {
  return GetItem(
      rig, &Rig::soles, index, "leg", leg, [&](const SoleOutline& sole, const RigObject& object) {
        return FootfallLeg{.joint_count = static_cast<int32_t>(object.leg_joints[index].size()),
                           .joints = object.leg_joints[index].data(),
                           .foot_joint = sole.foot_joint,
                           .heel = ToC(sole.heel),
                           .ball = ToC(sole.ball),
                           .toe = ToC(sole.toe),
                           .half_width = sole.half_width};
      });
}

FootfallStatus footfall_rig_get_control(FootfallRig rig, int32_t index,
                                        FootfallControlInfo* control) {
  return GetItem(rig, &Rig::controls, index, "control", control,
                 [](const Control& found, const RigObject&) {
                   return FootfallControlInfo{.joint = found.joint,
                                              .name = found.name.c_str(),
                                              .rest_position = ToC(found.rest_position),
                                              .moves = found.moves,
                                              .turns = found.turns};
                 });
}

FootfallStatus footfall_rig_get_channel(FootfallRig rig, int32_t index,
                                        FootfallChannelInfo* channel) {
  return GetItem(rig, &Rig::channels, index, "channel", channel,
                 [](const Channel& found, const RigObject&) {
                   return FootfallChannelInfo{.is_switch = found.type == ChannelType::kSwitch,
                                              .name = found.name.c_str(),
                                              .min = found.min,
                                              .max = found.max};
                 });
}

FootfallStatus footfall_rig_get_hitbox(FootfallRig rig, int32_t index, FootfallHitbox* hitbox) {
  return GetItem(
      rig, &Rig::hitboxes, index, "hitbox", hitbox, [](const Hitbox& box, const RigObject&) {
        return FootfallHitbox{
            .joint = box.joint, .start = ToC(box.start), .end = ToC(box.end), .radius = box.radius};
      });
}

FootfallStatus footfall_rig_get_doubt(FootfallRig rig, int32_t index, const char** doubt) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, object.rig->doubts.size()));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("doubt", doubt));
    *doubt = object.rig->doubts[index].c_str();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_rig_local_to_model(FootfallRig rig, const FootfallTransform* local,
                                           FootfallMatrix* model, int32_t joint_count) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    const std::vector<Joint>& joints = object.rig->skeleton.joints;
    FOOTFALL_RETURN_IF_ERROR(CheckRoom("local", local, joint_count, joints.size()));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("model", model));
    FOOTFALL_RETURN_IF_ERROR(CheckFinite("local", {local, joints.size()}));
    const auto matrix = [&](int joint) { return Eigen::Map<Eigen::Matrix4f>(model[joint].m); };
    for (const int j : object.parents_first) {
      Affine placed = FromC(local[j]).ToAffine();
      if (joints[j].parent != kNoJoint)
        placed = Affine(matrix(joints[j].parent).topRows<3>()) * placed;
      matrix(j) << placed.matrix(), 0, 0, 0, 1;
    }
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace footfall::capi
