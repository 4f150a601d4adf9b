// A tick's outputs, to and from the wire.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "core/world/outputs.h"
#include "footfall/v1/tick.pb.h"

namespace footfall {

void ToProto(const CreaturePose& pose, v1::PoseFormat format, Convention convention,
             v1::CreaturePose& out);
void ToProto(const Event& event, v1::Event& out);
void ToProto(const Probe& probe, v1::Probe& out);
void ToProto(const RootMotion& motion, v1::RootMotion& out);
void ToProto(const Failure& failure, v1::Failure& out);

Gait ReadGait(v1::Gait gait);  // Unspecified, for one that this release lacks.
absl::StatusOr<Event> FromProto(const v1::Event& event);
Probe FromProto(const v1::Probe& probe);
RootMotion FromProto(const v1::RootMotion& motion);
Failure FromProto(const v1::Failure& failure);

// Gives `send` the outputs in pieces of about `piece_bytes`, with whether another follows. Merging
// them all in order gives the whole again.
void SplitOutputs(const v1::TickOutputs& outputs, size_t piece_bytes,
                  absl::FunctionRef<void(const v1::TickOutputs& piece, bool more)> send);

}  // namespace footfall
