#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "client/assets/export/parts.h"
#include "core/status_macros.h"
#include "core/world/outputs.h"

namespace footfall::gltf {
namespace {

// One column for each frame.
template <int kRows>
using Track = Eigen::Matrix<float, kRows, Eigen::Dynamic>;

// Values that differ by less than this share of their size differ only by rounding.
constexpr float kRounding = 1e-6f;

absl::Status CheckFrame(const BakedClip& clip, size_t index) {
  const ClipFrame& frame = clip.frames[index];
  const auto fault = [&](const std::string& what) {
    return absl::InvalidArgumentError(absl::StrFormat("frames[%d].%s", index, what));
  };
  const auto time_s = static_cast<float>(frame.time_s);
  if (!std::isfinite(time_s) || time_s < 0) return fault("time_s: negative or not finite");
  if (index > 0 && time_s <= static_cast<float>(clip.frames[index - 1].time_s)) {
    return fault("time_s: not later than the frame before");
  }
  if (!frame.root_position_m.allFinite()) return fault("root_position_m: not finite");
  if (!std::isfinite(frame.root_yaw_rad)) return fault("root_yaw_rad: not finite");
  if (!frame.root_tilt.coeffs().allFinite()) return fault("root_tilt: not finite");
  const size_t expected = kFloatsPerJoint * clip.rest_pose.size();
  if (frame.joints.size() != expected) {
    return fault(absl::StrFormat("joints: %d floats, not %d", frame.joints.size(), expected));
  }
  for (size_t joint = 0; joint < clip.rest_pose.size(); ++joint) {
    const Eigen::Map<const Eigen::Vector<float, kFloatsPerJoint>> local(
        &frame.joints[joint * kFloatsPerJoint]);
    if (!local.allFinite() || !std::isnormal(local.head<4>().squaredNorm())) {
      return fault(absl::StrFormat("joints[%d]: not a rotation and a translation", joint));
    }
  }
  if (frame.scales.size() != clip.scaled_joints.size() ||
      !std::ranges::all_of(frame.scales, [](const Vec3& scale) { return scale.allFinite(); })) {
    return fault("scales: not one finite scale for each scaled joint");
  }
  return absl::OkStatus();
}

// A player blends the long way round between q and something near -q.
Track<4> Continuous(Track<4> rotations, Eigen::Vector4f before) {
  for (auto rotation : rotations.colwise()) {
    rotation /= std::copysign(rotation.norm(), rotation.dot(before));
    before = rotation;
  }
  return rotations;
}

template <int kRows>
bool StaysAt(const Track<kRows>& track, const Eigen::Vector<float, kRows>& value) {
  return (track.colwise() - value).cwiseAbs().maxCoeff() <= kRounding * value.norm();
}

class Animator {
 public:
  Animator(Document& document, const BakedClip& clip) : document_(document), clip_(clip) {
    std::vector<float> times_s;
    times_s.reserve(clip.frames.size());
    for (const ClipFrame& frame : clip.frames) times_s.push_back(static_cast<float>(frame.time_s));
    times_ = AddAccessor(document, times_s, 1);
    animation_["name"] = clip.name;
    if (!clip.extras_json.empty()) animation_["extras"] = Json::parse(clip.extras_json);
  }

  Json Finish() && { return std::move(animation_); }

  // The root's position is always written, since it gives a clip that stands still its length.
  void AddRoot(int node, const Point& origin_m) {
    AddTrack(node, "translation", times_, Gather<3>([&](const ClipFrame& frame) {
               return Offset(origin_m, frame.root_position_m);
             }));
    AddRotations(node, Quat::Identity(), Gather<4>([](const ClipFrame& frame) {
                   const float half_rad = frame.root_yaw_rad / 2;
                   const Quat yaw(std::cos(half_rad), 0, std::sin(half_rad), 0);
                   return Eigen::Vector4f((frame.root_tilt * yaw).coeffs());
                 }));
  }

  void AddJoint(int joint) {
    const Transform& rest = clip_.rest_pose[joint];
    const size_t first = static_cast<size_t>(joint) * kFloatsPerJoint;
    AddRotations(joint, rest.rotation, Gather<4>([&](const ClipFrame& frame) {
                   return Eigen::Vector4f(&frame.joints[first]);
                 }));
    AddUnlessAtRest(joint, "translation", rest.translation, Gather<3>([&](const ClipFrame& frame) {
                      return Vec3(&frame.joints[first + 4]);
                    }));
  }

  void AddScale(size_t index) {
    const int joint = clip_.scaled_joints[index];
    AddUnlessAtRest(joint, "scale", clip_.rest_pose.at(joint).scale,
                    Gather<3>([&](const ClipFrame& frame) { return frame.scales[index]; }));
  }

 private:
  template <int kRows, typename Read>
  Track<kRows> Gather(Read read) const {
    Track<kRows> track(kRows, clip_.frames.size());
    for (Eigen::Index i = 0; i < track.cols(); ++i) track.col(i) = read(clip_.frames[i]);
    return track;
  }

  void AddRotations(int node, const Quat& rest, Track<4> rotations) {
    const Eigen::Vector4f at_rest = rest.normalized().coeffs();
    AddUnlessAtRest(node, "rotation", at_rest, Continuous(std::move(rotations), at_rest));
  }

  template <int kRows>
  void AddUnlessAtRest(int node, const char* path, const Eigen::Vector<float, kRows>& rest,
                       const Track<kRows>& track) {
    if (StaysAt<kRows>(track, rest)) return;
    if (!StaysAt<kRows>(track, track.col(0))) return AddTrack(node, path, times_, track);
    if (!start_) start_ = AddAccessor<float>(document_, {0}, 1);
    AddTrack<kRows>(node, path, *start_, track.col(0));
  }

  template <int kRows>
  void AddTrack(int node, const char* path, size_t times, const Track<kRows>& track) {
    Json values = StoreValues(document_, std::span(track.data(), track.size()), kRows, Use::kOther);
    AddChannel(animation_, node, path, times,
               Append(document_.json, "accessors", std::move(values)));
  }

  Document& document_;
  const BakedClip& clip_;
  Json animation_;
  size_t times_ = 0;  // Accessors: every frame's time, and the one key of a held value.
  std::optional<size_t> start_;
};

}  // namespace

absl::Status AddAnimation(Document& document, const BakedClip& clip, int root_node,
                          const Point& origin_m) {
  for (size_t i = 0; i < clip.frames.size(); ++i) FOOTFALL_RETURN_IF_ERROR(CheckFrame(clip, i));
  Animator animator(document, clip);
  animator.AddRoot(root_node, origin_m);
  for (int joint = 0; joint < std::ssize(clip.rest_pose); ++joint) animator.AddJoint(joint);
  for (size_t i = 0; i < clip.scaled_joints.size(); ++i) animator.AddScale(i);
  Json& animations = document.json.emplace("animations", Json::array()).first.value();
  animations.insert(animations.begin(), std::move(animator).Finish());
  return absl::OkStatus();
}

void AddChannel(Json& animation, size_t node, const std::string& path, size_t times,
                size_t values) {
  const size_t sampler = Append(animation, "samplers", {{"input", times}, {"output", values}});
  Append(animation, "channels",
         {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
}

}  // namespace footfall::gltf
