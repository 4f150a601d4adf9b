// What one tick takes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/math/types.h"
#include "core/rig/gait.h"
#include "core/rig/rig.h"
#include "core/world/layer_inputs.h"
#include "core/world/probe.h"

namespace footfall {

inline constexpr double kMinTickS = 1e-4;
inline constexpr double kMaxTickS = 1;
inline constexpr double kMaxCoordinateM = 1e9;
inline constexpr float kMaxSpeedMps = 1000;
inline constexpr float kMinLegM = 0.001f;  // A rig's leg length times its creature's scale.
inline constexpr float kMaxLegM = 1000;
inline constexpr int kMaxCreatures = 100'000;
inline constexpr int kMaxPlatforms = 4096;
inline constexpr int kMaxStimuli = 4096;  // In one tick, and alive at once.
inline constexpr float kMaxLifetimeS = 86'400;
inline constexpr int kMaxSettings = 1024;  // Of controls, and of channels, in one creature's input.
inline constexpr int kMaxHandovers = 64;   // In one creature's input.
inline constexpr float kMaxEaseS = 60;
inline constexpr float kMaxLeapS = 60;

// The point on the ground under a creature, and the way that it faces.
struct Root {
  bool tilted() const { return !tilt.vec().isZero(0); }

  Point position_m = Point::Zero();  // Local to `platform`, as the yaw is.
  float yaw_rad = 0;                 // About +Y, from +Z towards +X.
  PlatformId platform = kNoPlatform;
  Quat tilt = Quat::Identity();  // Turns the whole root after its yaw, as on a wall.
};

enum class BodyMode : uint8_t {
  kPlaced,   // The caller gives the root.
  kSteered,  // A physical body, which intents, impulses and collisions push, and which hovers.
};

// Where a steered body wants to go: in the world's axes, and relative to what it stands on. The
// tilt of a body that clings turns it too, so going on towards a wall is going up it.
struct Intent {
  Vec3 velocity_mps = Vec3::Zero();  // Level, and clamped to the creature's top speed.
  std::optional<float> yaw_rad;      // Without it, the body faces the way that it goes.
};

// How a creature carries itself. Changes are eased.
struct Style {
  float height = 1;             // Of the hips, from 0.3 to 1.2.
  float stride = 1;             // From 0.3 to 2.
  float lift = 1;               // From 0 to 4.
  float bob = 1;                // From 0 to 4.
  Gait gait = Gait::kAuto;      // One that does not suit the number of legs means the nearest.
  std::vector<float> lameness;  // Per leg, from 0 to 1. Legs left out are sound.
};

struct Spawn {
  CreatureId id = 0;  // Chosen by the caller, and not zero.
  std::shared_ptr<const Rig> rig;
  Root root;
  float scale = 1;  // Metres per unit of the skeleton.
  BodyMode mode = BodyMode::kPlaced;
};

// Whether the head is aimed by the caller or by the creature's own attention.
struct LookAt {
  std::optional<Point> target_m;
};

// A body that moves without steps looks along its motion, whatever else there is to see.
enum class Glide : uint8_t { kNone, kSliding, kSledding };

enum class Space : uint8_t {
  kModel,  // In metres from the root, along its axes, so that it rides with the creature.
  kWorld,
};

// Takes hold of a control, moves it or lets it go. It stays as it was last set.
struct ControlInput {
  std::string name;
  Space space = Space::kModel;
  std::optional<Point> position_m;
  std::optional<Quat> rotation;  // A turn from the rest pose. In the world, it includes the yaw.
  float weight = 1;              // Zero lets go.
  // How long the change takes. Without it, taking hold and letting go take a quarter of a second,
  // and moving a control that is held takes no time.
  std::optional<float> ease_s;
};

struct ChannelInput {
  std::string name;
  std::optional<float> value;  // Without one it goes back to its default, or to the creature.
};

// A shove to the whole body, in the world's axes. A placed one staggers, and comes back to its
// root.
struct Impulse {
  Vec3 linear_ns = Vec3::Zero();
  Vec3 angular_nms = Vec3::Zero();  // About its centre.
};

// An impulse on one joint's bone, in the world's axes. The body also bends there.
struct Blow {
  std::string joint;
  Vec3 linear_ns = Vec3::Zero();
};

// Changes are eased. A creature gets up from sitting, lying or sleeping for as long as it moves.
enum class Posture : uint8_t {
  kStand,
  kCrouch,  // It can walk so.
  kSit,
  kLie,
  kSleep,
  kCollapse,  // It falls away from its last blow or impulse, and stays down.
};

// A creature gathers, pushes off, reaches for the ground and absorbs the landing. A steered body
// works out its arc. A placed one is airborne between the two times, along the caller's roots.
struct Leap {
  Point landing_m = Point::Zero();  // Of the root. Local to `platform`.
  PlatformId platform = kNoPlatform;
  // From the start of this tick. Without them, it takes the time that suits its size and the way.
  std::optional<float> takes_off_in_s;
  std::optional<float> lands_in_s;
};

// Where the mouth goes, as to eat or sniff. One that is out of reach is no error.
struct MouthAt {
  std::optional<Point> target_m;
};

// One step that the caller asks for. The foot stays there until it has a reason to step again.
struct CommandedStep {
  int leg = 0;
  Point position_m = Point::Zero();  // Of the sole's middle. Local to `platform`, as the next is.
  Quat rotation = Quat::Identity();  // From a sole that is level and points along +Z.
  PlatformId platform = kNoPlatform;
  std::optional<float> speed_mps;  // Its mean over the way.
};

// How much of a creature is solved. Changes are eased, and every level reports steps.
enum class DetailLevel : uint8_t {
  kFull,
  kLegs,   // The trunk and the legs.
  kSteps,  // Only where and when the feet land.
};

// Gives joints to the caller, as for a ragdoll or a cutscene, or takes them back. Either way the
// creature's `pose` says where the caller has them.
struct Handover {
  JointMask mask;
  bool to_game = true;
  float blend_s = 0.25f;
};

// What is absent keeps its last value, apart from `velocity_mps`, `teleport`, `impulse`,
// `blows`, `steps` and `leap`.
struct CreatureInput {
  CreatureId id = 0;
  std::optional<Root> root;          // A steered body takes it only as a teleport.
  std::optional<Vec3> velocity_mps;  // Otherwise measured from the roots.
  std::optional<bool> airborne;
  bool teleport = false;  // A jump of the root that no creature could make counts as one too.
  std::optional<Intent> intent;
  std::optional<Style> style;
  std::optional<LookAt> look_at;
  std::optional<Glide> glide;
  std::optional<bool> hidden;          // From the other creatures.
  std::vector<ChannelInput> channels;  // Applied before the controls.
  std::vector<ControlInput> controls;
  std::optional<Impulse> impulse;
  std::vector<CommandedStep> steps;
  std::optional<BaseLayer> base;
  // Seven floats a joint, as in a PoseView. Handed joints read it as relative to the root, and a
  // base as in the skeleton's own space. Neither reads where a joint is that the rig only turns.
  std::vector<float> pose;
  std::vector<Action> actions;
  std::optional<DetailLevel> detail;
  std::vector<Handover> handovers;  // Applied in order.
  std::vector<Blow> blows;          // As many as a skeleton may have joints.
  std::optional<Posture> posture;
  // Its feet take hold of walls and ceilings, and a steered body follows them. Without it, a tilted
  // steered body drops and rights itself.
  std::optional<bool> clings;
  std::optional<Leap> leap;
  std::optional<MouthAt> mouth_at;
};

// A moving frame. One that a tick leaves out stays where it was.
struct Platform {
  PlatformId id = kNoPlatform;
  Point position_m = Point::Zero();
  Quat rotation = Quat::Identity();
};

// Something to look at. It replaces any other of its id.
struct Stimulus {
  uint64_t id = 0;
  Point position_m = Point::Zero();
  uint32_t kind = 0;  // The caller's own tag, handed back in gaze events.
  bool living = false;
  bool hidden = false;
  std::optional<float> lifetime_s;  // Without one, it lasts for the tick that carries it.
};

// Applied in this order.
struct TickInputs {
  double dt_s = 1.0 / 60;
  std::vector<Platform> platforms;
  std::vector<PlatformId> removed_platforms;  // What stood on one stays where it is in the world.
  std::vector<CreatureId> despawns;
  std::vector<Spawn> spawns;
  std::vector<CreatureInput> creatures;
  std::vector<Sample> samples;
  std::vector<Stimulus> stimuli;
  uint32_t max_probes = 0;  // The most that this tick may ask, the most urgent first. 0 for any.
};

}  // namespace footfall
