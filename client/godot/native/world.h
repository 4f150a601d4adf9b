// Steps all the creatures of one World3D together. footfall_world.gd extends it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "client/godot/native/classes.h"
#include "client/godot/native/ground.h"

namespace footfall::godot {

class Creature;

inline constexpr double kShortestStepS = 0.0001;
inline constexpr double kLongestStepS = 1;

struct Frame {
  double dt_s;
  float tick_fraction;  // How far it is from the last physics tick to the next.
  std::optional<Vec3> camera;
};

// Prints the library's error, if that is one.
bool Check(FootfallStatus status);

class World : public NativeClass {
 public:
  static constexpr char kName[] = "FootfallWorldBase";
  static constexpr char kBase[] = "Node";
  using NativeClass::NativeClass;
  ~World();

  void Open(const Variant& history_s);
  void Step(const Variant& dt_s, const Variant& tick_fraction, const Variant& camera_position);
  void EndTick(const Variant& space, const Variant& ray);
  void AddStimulus(const Variant& node, const Variant& position, const Variant& living);
  Variant Cast(const Variant& from, const Variant& to, const Variant& radius,
               const Variant& seconds_ago, const Variant& ignored);
  Variant Time() { return tick_.time_s; }
  // The nodes that the last step's poses and events name: gaze targets by their instance ids, and
  // colliders by the negatives of their tags.
  Variant ListNamedNodes();

  void Add(Creature& creature);
  void Remove(const Creature& creature);
  FootfallWorld handle() const { return handle_; }
  Ground& ground() { return *ground_; }

 private:
  Creature* Find(ObjectId id) const;
  void Announce(const FootfallEvent& event);

  FootfallWorld handle_ = nullptr;
  FootfallTick tick_ = footfall_default_tick();
  double owed_s_ = 0;  // Of frames that were too short to step, as in slow motion.
  std::optional<Ground> ground_;
  std::map<ObjectId, Creature*> creatures_;
  std::map<ObjectId, FootfallStimulus> stimuli_;  // Of this frame.
  std::vector<FootfallProbe> probes_;             // They wait for a physics tick.
};

}  // namespace footfall::godot
