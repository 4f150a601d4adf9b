// footfall bake: walks a model along a route, and writes the motion as a clip.
#include <algorithm>
#include <iostream>
#include <memory>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/cli/bake/event_lines.h"
#include "client/cli/bake/loops.h"
#include "client/cli/bake/walk.h"
#include "client/cli/commands/commands.h"
#include "client/cli/endpoint.h"
#include "client/cli/rigged_model.h"
#include "client/cli/terminal.h"
#include "client/sdk/internal/output_file.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

constexpr double kMaxBakeRateHz = 1000;
constexpr int kMaxProbeDelayTicks = 1000;

struct BakeFlags {
  std::string model;
  std::string spec_path;
  std::string out;
  std::string events;
  std::string ground;
  std::string route;
  std::string cues;
  ServerFlags server;
  std::vector<std::string> clips;
  bool steered = false;
  bool cycles = false;
  std::optional<float> height_m;
  double rate_hz = 60;
  std::string look_at;
  std::optional<int> probe_delay;
};

std::optional<Point> ParsePoint(const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(text, ',');
  if (parts.size() != 3) return std::nullopt;
  Point point_m;
  for (int axis = 0; axis < 3; ++axis) {
    if (!absl::SimpleAtod(parts[axis], &point_m[axis])) return std::nullopt;
  }
  return OptionalIf((point_m.array().abs() <= kMaxCoordinateM).all(), point_m);
}

std::string CheckPoint(const std::string& text) {
  if (ParsePoint(text)) return "";
  return absl::StrFormat("\"%s\" is not three coordinates in metres, as in 0,1.5,4", text);
}

absl::Status CheckOutputs(const BakeFlags& flags) {
  for (const char* other_format : {".gltf", ".fbx", ".bvh", ".obj"}) {
    if (absl::EndsWithIgnoreCase(flags.out, other_format)) {
      return FieldError(flags.out, "a clip is written as GLB, so end its name in .glb");
    }
  }
  FOOTFALL_RETURN_IF_ERROR(CheckOutput(
      "--out", flags.out, {flags.model, flags.spec_path, flags.ground, flags.route, flags.cues}));
  if (flags.events.empty()) return absl::OkStatus();
  return CheckOutput(
      "--events", flags.events,
      {flags.model, flags.spec_path, flags.ground, flags.route, flags.cues, flags.out});
}

absl::StatusOr<WalkSettings> SettingsFor(const BakeFlags& flags, std::shared_ptr<const Rig> rig,
                                         const ClipsByName& clips, std::vector<ControlCue> cues) {
  FOOTFALL_ASSIGN_OR_RETURN(const float scale, ScaleFor(flags.model, *rig, flags.height_m));
  BaseLayer base;
  for (const std::string& name : flags.clips) base.clips.push_back({clips.at(name)});
  ForEachClip(cues, [&](auto& clip) { clip = clips.at(clip->name); });
  return WalkSettings{.rig = std::move(rig),
                      .scale = scale,
                      .rate_hz = flags.rate_hz,
                      .look_at_m = ParsePoint(flags.look_at),
                      .mode = flags.steered ? BodyMode::kSteered : BodyMode::kPlaced,
                      .base = OptionalIf(!base.clips.empty(), base),
                      .probe_delay = flags.probe_delay,
                      .cues = std::move(cues)};
}

void WarnOfWhatIsLost(const Model& model) {
  for (const std::string& part : std::set(model.not_baked.begin(), model.not_baked.end())) {
    std::cerr << "warning: not carried over: " << Printable(part) << "\n";
  }
}

absl::Status SaveLoops(const BakeFlags& flags, const RiggedModel& rigged) {
  FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(flags.model, *rigged.rig));
  FOOTFALL_ASSIGN_OR_RETURN(const float scale, ScaleFor(flags.model, *rigged.rig, flags.height_m));
  const absl::StatusOr<std::vector<BakedClip>> loops = BakeLoops(*rigged.rig, scale, flags.rate_hz);
  if (!loops.ok()) return WithPrefix(flags.model + ": ", loops.status());
  const absl::StatusOr<std::string> glb = EncodeGlbOfClips(rigged.model, *loops);
  if (!glb.ok()) return WithPrefix(flags.model + ": ", glb.status());
  FOOTFALL_RETURN_IF_ERROR(WriteFiles(std::vector{FileOfBytes(flags.out, *glb)}));
  WarnOfWhatIsLost(rigged.model);
  std::cerr << absl::StrFormat("%s: %d loops, %.3g m high\n", flags.out, loops->size(),
                               scale * rigged.rig->height);
  for (const BakedClip& loop : *loops) {
    std::cerr << absl::StrFormat("  %-12s %6.2f s\n", loop.name, loop.frames.back().time_s);
  }
  return absl::OkStatus();
}

absl::Status SaveWalk(const BakeFlags& flags, const RiggedModel& rigged, const ClipsByName& clips,
                      const Walk& walk) {
  const absl::StatusOr<std::string> glb = EncodeGlb(rigged.model, walk.clip);
  if (!glb.ok()) return WithPrefix(flags.model + ": ", glb.status());
  const std::string lines = EventLines(walk.events, *rigged.rig, clips);
  std::vector<OutputFile> files = {FileOfBytes(flags.out, *glb)};
  if (!flags.events.empty()) files.push_back(FileOfBytes(flags.events, lines));
  FOOTFALL_RETURN_IF_ERROR(WriteFiles(files));
  WarnOfWhatIsLost(rigged.model);
  std::cerr << absl::StrFormat("%s: %.2f s, %d frames, %d steps, %.3g m high\n", flags.out,
                               walk.clip.frames.back().time_s, walk.clip.frames.size(),
                               std::ranges::count(walk.events, EventType::kPlant, &Event::type),
                               walk.clip.scale * rigged.rig->height);
  for (const auto& [control, missed_by_m] : walk.least_misses_m) {
    std::cerr << absl::StrFormat("  %s came within %.3f m of its target\n",
                                 Printable(rigged.rig->controls.at(control).name), missed_by_m);
  }
  return absl::OkStatus();
}

absl::Status RunBake(const BakeFlags& flags) {
  FOOTFALL_RETURN_IF_ERROR(CheckOutputs(flags));
  if (flags.clips.size() > kMaxBaseClips) {
    return FieldError("--clip", "at most ", kMaxBaseClips, " can be blended");
  }
  std::vector<ControlCue> cues;
  if (!flags.cues.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(cues, LoadCues(flags.cues));
  }
  std::vector<std::string> clip_names = flags.clips;
  ForEachClip(cues, [&](const auto& clip) { clip_names.push_back(clip->name); });

  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  FOOTFALL_ASSIGN_OR_RETURN(const RiggedModel rigged,
                            LoadAndRig(endpoint.client, flags.model, flags.spec_path, clip_names));
  if (flags.cycles) return SaveLoops(flags, rigged);
  FOOTFALL_ASSIGN_OR_RETURN(const ClipsByName clips,
                            RegisterClips(endpoint.client, rigged, clip_names));
  FOOTFALL_ASSIGN_OR_RETURN(const WalkSettings settings,
                            SettingsFor(flags, rigged.rig, clips, std::move(cues)));
  FOOTFALL_ASSIGN_OR_RETURN(const Course course,
                            LoadCourse(flags.route, flags.ground, flags.rate_hz,
                                       settings.scale * rigged.rig->leg_length));
  if (course.Travels()) FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(flags.model, *rigged.rig));
  FOOTFALL_ASSIGN_OR_RETURN(const Walk walk, WalkCourse(endpoint.client, course, settings));
  return SaveWalk(flags, rigged, clips, walk);
}

}  // namespace

Subcommand BakeCommand(CLI::App& app) {
  const auto flags = std::make_shared<BakeFlags>();
  CLI::App* command = app.add_subcommand("bake", "Walk a model along a route, and save the motion");
  const auto add = [&](const char* name, const char* form, auto& value, const char* help) {
    return command->add_option(name, value, help)->type_name(form);
  };
  AddModelFlags(*command, flags->model, flags->spec_path);
  add("--out", "CLIP.glb", flags->out, "The model, with the motion as its first animation")
      ->required();
  add("--events", "STEPS.jsonl", flags->events, "Every step, glance and touch, one a line");
  add("--height", "METRES", flags->height_m, "Scales the skeleton; otherwise its unit is the metre")
      ->check(Within(kMinLegM, kMaxLegM));
  add("--ground", "MESH", flags->ground,
      "An OBJ or model file, or \"hills\"; otherwise it is flat");
  add("--path", "ROUTE.csv", flags->route,
      "Columns time,x,y,z,yaw, and for walls tilt_x,tilt_y,tilt_z,tilt_w; otherwise a short walk");
  add("--rate", "HZ", flags->rate_hz, "Ticks and frames a second")
      ->check(Within(1 / kMaxTickS, kMaxBakeRateHz))
      ->capture_default_str();
  add("--look-at", "X,Y,Z", flags->look_at, "A point for the head to follow")
      ->check(CLI::Validator(CheckPoint, ""));
  add("--cues", "CUES.jsonl", flags->cues, "Controls, actions, postures, leaps and more, and when");
  add("--clip", "NAME", flags->clips, "A clip of the model's to walk by; several blend by speed")
      ->allow_extra_args(false);
  command->add_flag("--steered", flags->steered, "Make it a physical body that chases the route");
  add("--probe-delay", "TICKS", flags->probe_delay, "Keep the ground here, and answer probes late")
      ->check(Within(0, kMaxProbeDelayTicks));
  command->add_flag("--cycles", flags->cycles, "Write loops on the spot, for a blend tree")
      ->excludes("--events", "--ground", "--path", "--look-at", "--cues", "--clip", "--steered",
                 "--probe-delay");
  AddServerFlags(*command, flags->server);
  return {command, [flags] { return RunBake(*flags); }};
}

}  // namespace footfall
