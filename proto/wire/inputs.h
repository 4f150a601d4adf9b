// A tick's inputs, to and from the wire. Sizes and enums are checked here, and values by the world.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "core/world/inputs.h"
#include "core/world/outputs.h"
#include "footfall/v1/tick.pb.h"
#include "proto/wire/layers.h"

namespace footfall {

inline constexpr int kMaxSamplesPerTick = 1'000'000;

using FindRig = absl::FunctionRef<absl::StatusOr<std::shared_ptr<const Rig>>(uint64_t id)>;

void ToProto(const Root& root, v1::Root& out);
void ToProto(const Spawn& spawn, v1::Spawn& out);
void ToProto(const CreatureInput& input, v1::CreatureInput& out);
void ToProto(const Platform& platform, v1::Platform& out);
void ToProto(const Stimulus& stimulus, v1::Stimulus& out);
void ToProto(const Sample& sample, v1::Sample& out);

// Leaves the tick's number, epoch and wishes to the caller.
void ToProto(const TickInputs& inputs, v1::TickInputs& out);

Root FromProto(const v1::Root& root);
Platform FromProto(const v1::Platform& platform);
Stimulus FromProto(const v1::Stimulus& stimulus);
absl::StatusOr<Spawn> FromProto(const v1::Spawn& spawn, FindRig find_rig);
absl::StatusOr<CreatureInput> FromProto(const v1::CreatureInput& message, FindClip find_clip);
absl::StatusOr<Sample> FromProto(const v1::Sample& sample);

// The two halves of reading a creature's input. Its settings are its channels and controls.
absl::StatusOr<CreatureInput> WithoutSettings(const v1::CreatureInput& message, FindClip find_clip);
absl::Status ReadSettings(const v1::CreatureInput& message, CreatureInput& input);

// Overwrites `inputs` and `unreadable`, and reuses their memory. A spawn, creature input or sample
// that cannot be read goes to `unreadable`. A blank one, for creature zero, keeps its place, so
// that the world's own failures count the items as the caller does. The message is in `convention`,
// and `inputs` in the core's.
absl::Status FromProto(const v1::TickInputs& message, FindRig find_rig, FindClip find_clip,
                       TickInputs& inputs, std::vector<Failure>& unreadable,
                       Convention convention = Convention::kGltf);

// As reading its message would.
absl::Status CheckListSizes(const TickInputs& inputs);

}  // namespace footfall
