#include "core/binding/pose_binding.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/binding/match_joints.h"
#include "core/math/sort.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// A difference of axes or scale under this is rounding, and is left out.
constexpr float kRounding = 1e-5f;
// More shear than this, which no local transform can hold, would show on the skin.
constexpr float kMaxShear = 0.01f;

// Exact if the parent's scale is even, whatever its signs.
Transform Compose(const Transform& parent, const Transform& child) {
  const Vec3 signs = parent.scale.cwiseSign();
  Quat mirrored = child.rotation;
  mirrored.vec() = mirrored.vec().cwiseProduct(signs) * signs.prod();
  return {parent.translation + parent.rotation * parent.scale.cwiseProduct(child.translation),
          parent.rotation * mirrored, parent.scale.cwiseProduct(child.scale)};
}

Transform ThroughDropped(std::span<const Transform> pose, int joint, std::span<const int> dropped) {
  Transform local = pose[joint];
  for (const int above : dropped) local = Compose(pose[above], local);
  return local;
}

// Loses any shear. A mirror negates the scale on all three axes.
Transform Decompose(const Affine& affine) {
  const float sign = affine.linear().determinant() < 0 ? -1 : 1;
  const Vec3 scale = affine.linear().colwise().norm().transpose() * sign;
  const Mat3 axes = affine.linear() * scale.cwiseInverse().asDiagonal();
  return {affine.translation(), Quat(axes).normalized(), scale};
}

bool IsSheared(const Mat3& linear) {
  const Mat3 axes = linear.colwise().normalized();
  return !(axes.transpose() * axes).isIdentity(kMaxShear);
}

bool IsUneven(const Mat3& linear) {
  const Vec3 scale = linear.colwise().norm();
  return IsSheared(linear) || scale.maxCoeff() > scale.minCoeff() * (1 + kMaxShear);
}

bool IsIdentity(const Affine& affine) {
  return affine.linear().isIdentity(kRounding) && affine.translation().isZero(0);
}

}  // namespace

// Each of the import's joints is posed at `carrier * offset`, where the carrier is the model
// transform of one of the rig's joints, or the root, and the offset is constant.
class PoseBinding::Builder {
 public:
  Builder(const Rig& rig, const binding::Imports& imports, const binding::JointMatch& match)
      : rig_(rig), imports_(imports), match_(match), frames_(imports.other.size()) {}

  absl::StatusOr<PoseBinding> Build() && {
    const std::vector<int> sources = binding::Inverted(match_.joints, imports_.other.size());
    for (const int to : imports_.other.parents_first()) {
      if (sources[to] == kNoJoint) {
        AddFixed(to);
      } else {
        FOOTFALL_RETURN_IF_ERROR(AddMatched(sources[to], to));
      }
    }
    JoinCopies();
    binding_.joint_count_ = imports_.other.size();
    binding_.matches_ = match_.joints;
    return std::move(binding_);
  }

 private:
  struct Frame {
    int carrier = kNoJoint;
    Affine offset = Affine::Identity();
  };

  Frame FrameAbove(int to) const {
    const int parent = imports_.other.parent(to);
    return parent == kNoJoint ? Frame() : frames_[parent];
  }

  // From the skeleton's space to the root's. A top joint that is a leg's has also turned to stand,
  // so this asks the one with the most joints under it.
  Affine StandUp() const {
    const binding::RestShape& shape = imports_.rig;
    const int top = std::ranges::max(shape.parents_first(), {},
                                     [&](int joint) { return shape.CountUnder(joint); });
    return rig_.rest_pose[top].ToAffine() * shape.model(top).inverse();
  }

  void AddFixed(int to) {
    Transform local = imports_.other.local(to);
    if (imports_.other.parent(to) == kNoJoint) {
      local = Compose(Decompose(StandUp() * match_.to_rig), local);
    }
    const Frame above = FrameAbove(to);
    frames_[to] = {above.carrier, above.offset * local.ToAffine()};
    binding_.fixed_.push_back({local, to});
  }

  absl::Status AddMatched(int from, int to) {
    const Frame above = FrameAbove(to);
    frames_[to].carrier = from;
    frames_[to].offset.linear() = match_.axes[from];
    std::vector<int> dropped;
    for (int j = imports_.rig.parent(from); j != above.carrier; j = imports_.rig.parent(j)) {
      if (IsUneven(imports_.rig.local(j).ToAffine().linear())) return UnevenScale(j);
      dropped.push_back(j);
    }
    if (dropped.empty() && IsIdentity(above.offset) && IsIdentity(frames_[to].offset)) {
      binding_.copied_.push_back({from, to, 1});
      return absl::OkStatus();
    }
    return AddConverted({.from = from, .to = to, .dropped = std::move(dropped)});
  }

  // The bound transform is `before * local * after`. The rest scale counts as part of `after`, so
  // that only a pose's change of scale has to be shared out between the import's axes.
  absl::Status AddConverted(Converted joint) {
    const Vec3 rest_scale = ThroughDropped(rig_.rest_pose, joint.from, joint.dropped).scale;
    joint.translation = FrameAbove(joint.to).offset.inverse();
    const Affine scaled(Mat3(rest_scale.asDiagonal() * frames_[joint.to].offset.linear()));
    if (IsUneven(joint.translation.linear()) || IsSheared(scaled.linear())) {
      return UnevenScale(joint.from);
    }
    const Transform before = Decompose(joint.translation);
    const Transform after = Decompose(scaled);
    for (int i = 0; i < 4; ++i) {
      const Quat unit(Eigen::Vector4f::Unit(i));
      joint.rotation.col(i) = (before.rotation * unit * after.rotation).coeffs();
    }
    const Mat3 shares = after.rotation.toRotationMatrix().transpose().cwiseAbs2();
    joint.scale = (after.scale * before.scale.mean()).asDiagonal() * shares *
                  rest_scale.cwiseInverse().asDiagonal();
    binding_.converted_.push_back(std::move(joint));
    return absl::OkStatus();
  }

  absl::Status UnevenScale(int from) const {
    return absl::InvalidArgumentError(absl::StrFormat(
        R"(the rig and the import have different uneven scales at or above the rig's joint "%s"; )"
        "apply the scales in the model's file",
        imports_.rig.name(from)));
  }

  void JoinCopies() {
    StableSort(binding_.copied_, {}, &Copied::to);
    std::vector<Copied> runs;
    for (const Copied& next : binding_.copied_) {
      const bool follows = !runs.empty() && runs.back().from + runs.back().count == next.from &&
                           runs.back().to + runs.back().count == next.to;
      if (follows) {
        ++runs.back().count;
      } else {
        runs.push_back(next);
      }
    }
    binding_.copied_ = std::move(runs);
  }

  const Rig& rig_;
  const binding::Imports& imports_;
  const binding::JointMatch& match_;
  std::vector<Frame> frames_;
  PoseBinding binding_;
};

absl::StatusOr<PoseBinding> PoseBinding::Create(const Rig& rig, const Skeleton& other) {
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(other));
  const binding::Imports imports(rig, other);
  FOOTFALL_ASSIGN_OR_RETURN(const binding::JointMatch match, binding::MatchJoints(imports));
  return Builder(rig, imports, match).Build();
}

void PoseBinding::Apply(std::span<const Transform> pose, std::span<Transform> bound) const {
  for (const Copied& run : copied_) std::copy_n(&pose[run.from], run.count, &bound[run.to]);
  for (const Fixed& joint : fixed_) bound[joint.to] = joint.local;
  for (const Converted& joint : converted_) {
    const Transform local =
        joint.dropped.empty() ? pose[joint.from] : ThroughDropped(pose, joint.from, joint.dropped);
    Transform& result = bound[joint.to];
    result.translation.noalias() =
        joint.translation.linear() * local.translation + joint.translation.translation();
    result.rotation.coeffs().noalias() = joint.rotation * local.rotation.coeffs();
    result.scale.noalias() = joint.scale * local.scale;
  }
}

}  // namespace footfall
