// footfall_encoder_* and footfall_decoder_*
#include "absl/cleanup/cleanup.h"
#include "core/capi/world.h"
#include "core/codec/decoder.h"
#include "core/codec/encoder.h"
#include "core/math/digest.h"

namespace footfall::capi {
namespace {

struct EncoderObject : Object {
  static constexpr char kKind[] = "encoder";

  EncoderObject() : Object(kKind) {}

  PoseEncoder encoder;
  FootfallWorld world = nullptr;  // The only one that it encodes.
  uint64_t step = 0;              // That world's, when it was last encoded.
  size_t pose_count = 0;
};

struct DecoderObject : Object {
  static constexpr char kKind[] = "decoder";

  explicit DecoderObject(Convention its_convention) : Object(kKind), convention(its_convention) {}

  const Convention convention;
  PoseDecoder decoder;
  std::vector<Pose> poses;
  OutputList<FootfallPose> list;
};

}  // namespace

extern "C" {

FootfallStatus footfall_encoder_create(FootfallEncoder* encoder) {
  return Guard([&] { return Create("encoder", std::make_unique<EncoderObject>(), encoder); });
}

FootfallStatus footfall_encoder_destroy(FootfallEncoder encoder) {
  return Destroy<EncoderObject>(encoder);
}

FootfallStatus footfall_encoder_encode(FootfallEncoder encoder, FootfallWorld world) {
  return WithSimulated(world, [&](SimulatedWorld& source) {
    FOOTFALL_ASSIGN_OR_RETURN(EncoderObject* const object, Find<EncoderObject>(encoder));
    if (object->world != nullptr && object->world != world) {
      return FieldError("world", "the encoder has been used for another");
    }
    object->world = world;
    object->pose_count = 0;
    const std::vector<CreaturePose> poses = source.PosesSince(object->step);
    source.stepping = true;
    const absl::Cleanup finish = [&] { source.stepping = false; };
    object->encoder.Encode(poses, [&](int count, absl::FunctionRef<void(int)> work) {
      source.RunInParallel(count, work);
    });
    object->pose_count = poses.size();
    if (!poses.empty()) object->step = source.steps();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_encoder_get_records(FootfallEncoder encoder, int32_t pose,
                                            FootfallRecords* records) {
  return With<EncoderObject>(encoder, [&](const EncoderObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("pose", pose, object.pose_count));
    const std::string& key = *object.encoder.key(pose);
    const std::string_view delta = object.encoder.delta(pose);
    return WriteStruct("records",
                       {.key_id = Digest(key),
                        .key = key.data(),
                        .key_bytes = key.size(),
                        .delta = delta.data(),
                        .delta_bytes = delta.size()},
                       records);
  });
}

FootfallStatus footfall_decoder_create(FootfallConvention convention, FootfallDecoder* decoder) {
  return Guard([&] {
    FOOTFALL_ASSIGN_OR_RETURN(const Convention callers, ReadConvention(convention));
    return Create("decoder", std::make_unique<DecoderObject>(callers), decoder);
  });
}

FootfallStatus footfall_decoder_destroy(FootfallDecoder decoder) {
  return Destroy<DecoderObject>(decoder);
}

FootfallStatus footfall_decoder_add_rig(FootfallDecoder decoder, FootfallRig rig) {
  return With<DecoderObject>(decoder, [&](DecoderObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const RigObject* found, Find<RigObject>(rig));
    object.decoder.AddRig(found->core_rig);
    return absl::OkStatus();
  });
}

FootfallStatus footfall_decoder_decode(FootfallDecoder decoder, const void* bytes,
                                       size_t byte_count, FootfallFrame* frame) {
  return With<DecoderObject>(decoder, [&](DecoderObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view records,
                              ReadBytes("bytes", bytes, byte_count));
    FOOTFALL_ASSIGN_OR_RETURN(FootfallFrame filled,
                              ReadStruct("frame", frame, footfall_default_frame()));
    FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallPose>("frame.poses", filled.pose_size));
    FOOTFALL_ASSIGN_OR_RETURN(object.poses, object.decoder.Decode(records));
    ListPoses(object.poses, object.convention, object.list, filled);
    return WriteStruct("frame", filled, frame);
  });
}

FootfallStatus footfall_decoder_copy_poses(FootfallDecoder decoder, FootfallTransform* local,
                                           int32_t capacity) {
  return With<DecoderObject>(decoder, [&](const DecoderObject& object) {
    return CopyPoses<Pose>(object.poses, std::nullopt, object.convention, local, capacity);
  });
}

FootfallStatus footfall_decoder_forget(FootfallDecoder decoder, uint64_t creature) {
  return With<DecoderObject>(decoder, [&](DecoderObject& object) {
    object.decoder.Forget(creature);
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace footfall::capi
