// Poses creatures from a replicator's packets, whether a peer or a server sends them.
#pragma once

#include <map>

#include "client/godot/native/classes.h"

namespace footfall::godot {

class Follower : public NativeClass {
 public:
  static constexpr char kName[] = "FootfallNativeFollower";
  static constexpr char kBase[] = "RefCounted";
  using NativeClass::NativeClass;
  ~Follower();

  void Open(const Variant& delay_s);
  void AddRig(const Variant& rig);
  // These two give why they failed, or an empty text.
  Variant AddAsset(const Variant& bytes);
  Variant Receive(const Variant& packet);
  Variant Acknowledge();
  void Reset();
  Variant Time() { return tick_.time_s; }

  // It asks `scene` what the authority's ids stand for, and any answer may be null:
  //   _find_creature(id, rig_id), _find_gaze_target(id) and _find_collider(tag).
  // It calls _forget_creature(id) for one that has left.
  void Step(const Variant& dt_s, const Variant& scene);

 private:
  // Gives the node that shows it, or zero.
  ObjectId Show(const FootfallPose& pose, const Variant& scene);
  void HideTheRest(const std::map<uint64_t, ObjectId>& before, const Variant& scene);
  void Announce(const FootfallEvent& event, const Variant& scene);
  Affine LocateRoot(const FootfallPose& pose, const Variant& scene) const;
  Affine LocatePlatform(uint32_t platform, const Variant& scene) const;

  FootfallWorld handle_ = nullptr;
  FootfallTick tick_ = footfall_default_tick();
  double owed_s_ = 0;  // Of frames that were too short to step.
  std::map<uint64_t, FootfallRig> sent_rigs_;
  std::map<uint64_t, ObjectId> shown_;  // Of each creature in view.
};

}  // namespace footfall::godot
