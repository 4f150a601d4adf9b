#include "proto/wire/convention.h"

#include <array>
#include <map>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/convention/convention_change.h"
#include "footfall/v1/geometry.pb.h"
#include "footfall/v1/solver_spec.pb.h"
#include "proto/wire/call.h"
#include "proto/wire/convention_fields.h"
#include "proto/wire/convention_ground.h"

namespace footfall {
namespace {

namespace pb = google::protobuf;

// The fields of one type of message that a change of convention touches.
struct ConversionPlan {
  struct Field {
    const pb::FieldDescriptor* descriptor;
    Measure measure;
    const ConversionPlan* parts;  // Null unless the measure is `kParts`.
    bool is_point;
  };

  std::vector<Field> fields;
  bool by_hand = false;
};

class ConversionPlans {
 public:
  const ConversionPlan& Of(const pb::Descriptor& type) {
    const std::lock_guard lock(mutex_);
    return FindOrBuild(type);
  }

 private:
  const ConversionPlan& FindOrBuild(const pb::Descriptor& type) {
    const auto [entry, is_new] = plans_.try_emplace(&type);
    ConversionPlan& plan = entry->second;
    for (int i = 0; is_new && i < type.field_count(); ++i) Add(*type.field(i), plan);
    return plan;
  }

  void Add(const pb::FieldDescriptor& field, ConversionPlan& plan) {
    const Measure measure = MeasureOf(field).value_or(Measure::kInvariant);
    plan.by_hand |= measure == Measure::kByHand;
    if (measure == Measure::kInvariant || measure == Measure::kByHand) return;
    const ConversionPlan* parts = nullptr;
    if (measure == Measure::kParts) {
      parts = &FindOrBuild(*field.message_type());
      if (parts->fields.empty() && !parts->by_hand) return;
    }
    plan.fields.push_back(
        {&field, measure, parts, field.message_type() == v1::Point::descriptor()});
  }

  std::mutex mutex_;
  std::map<const pb::Descriptor*, ConversionPlan> plans_;
};

class MessageConverter {
 public:
  explicit MessageConverter(const ConventionChange& change) : change_(change) {}

  void Convert(const ConversionPlan& plan, pb::Message& message) const {
    const pb::Reflection& reflection = *message.GetReflection();
    for (const ConversionPlan::Field& field : plan.fields) {
      if (field.descriptor->is_repeated()) {
        ConvertList(field, reflection, message);
      } else if (reflection.HasField(message, field.descriptor)) {
        ConvertSingle(field, reflection, message);
      }
    }
    if (plan.by_hand) ConvertByHand(message);
  }

 private:
  void ConvertSingle(const ConversionPlan::Field& field, const pb::Reflection& reflection,
                     pb::Message& message) const {
    const pb::FieldDescriptor* descriptor = field.descriptor;
    switch (descriptor->cpp_type()) {
      case pb::FieldDescriptor::CPPTYPE_FLOAT: {
        const float value = reflection.GetFloat(message, descriptor);
        return reflection.SetFloat(&message, descriptor, Number(field.measure, value));
      }
      case pb::FieldDescriptor::CPPTYPE_DOUBLE: {
        const double value = reflection.GetDouble(message, descriptor);
        return reflection.SetDouble(&message, descriptor, Number(field.measure, value));
      }
      default:
        return ConvertItem(field, *reflection.MutableMessage(&message, descriptor));
    }
  }

  void ConvertList(const ConversionPlan::Field& field, const pb::Reflection& reflection,
                   pb::Message& message) const {
    // What replaces these two costs a virtual call for each number.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    if (field.descriptor->cpp_type() == pb::FieldDescriptor::CPPTYPE_FLOAT) {
      auto& numbers = *reflection.MutableRepeatedField<float>(&message, field.descriptor);
      return ConvertPacked(field.measure, std::span(numbers.mutable_data(), numbers.size()));
    }
    auto& items = *reflection.MutableRepeatedPtrField<pb::Message>(&message, field.descriptor);
#pragma GCC diagnostic pop
    for (pb::Message& item : items) ConvertItem(field, item);
  }

  void ConvertItem(const ConversionPlan::Field& field, pb::Message& item) const {
    if (field.parts != nullptr) return Convert(*field.parts, item);
    if (field.is_point) {
      return EditXyz(static_cast<v1::Point&>(item), [&](double* xyz) { change_.Position(xyz); });
    }
    const auto edit = [&](float* xyz) { ConvertVector(field.measure, xyz); };
    if (field.measure == Measure::kRotation) return EditXyz(static_cast<v1::Quat&>(item), edit);
    EditXyz(static_cast<v1::Vec3&>(item), edit);
  }

  void ConvertPacked(Measure measure, std::span<float> numbers) const {
    if (measure == Measure::kJoints) return change_.Joints(numbers);
    const size_t width = measure == Measure::kRotation ? 4 : 3;
    for (size_t i = 0; i + width <= numbers.size(); i += width) ConvertVector(measure, &numbers[i]);
  }

  void ConvertVector(Measure measure, float* xyz) const {
    switch (measure) {
      case Measure::kPosition:
        return change_.Position(xyz);
      case Measure::kDirection:
        return change_.Direction(xyz);
      case Measure::kMoment:
        return change_.Moment(xyz);
      case Measure::kScale:
        return change_.Scale(xyz);
      default:
        return change_.Axis(xyz);
    }
  }

  void ConvertByHand(pb::Message& message) const {
    if (auto* field = dynamic_cast<v1::Heightfield*>(&message)) ConvertHeights(change_, *field);
    if (auto* mesh = dynamic_cast<v1::TriangleMesh*>(&message)) ReverseWinding(*mesh);
    if (auto* rule = dynamic_cast<v1::ConstraintSpec*>(&message); rule && rule->has_axis()) {
      // An aim points its axis, and the others turn about theirs.
      const Measure measure =
          rule->kind() == v1::CONSTRAINT_KIND_AIM ? Measure::kDirection : Measure::kAxis;
      EditXyz(*rule->mutable_axis(), [&](float* xyz) { ConvertVector(measure, xyz); });
    }
  }

  template <typename T>
  T Number(Measure measure, T value) const {
    return measure == Measure::kYaw ? ConventionChange::Yaw(value) : change_.Length(value);
  }

  template <typename Vector, typename Edit>
  static void EditXyz(Vector& vector, Edit edit) {
    std::array xyz = {vector.x(), vector.y(), vector.z()};
    edit(xyz.data());
    vector.set_x(xyz[0]);
    vector.set_y(xyz[1]);
    vector.set_z(xyz[2]);
  }

  ConventionChange change_;
};

void ChangeConvention(Convention engine, ConventionChange::Way way, pb::Message& message) {
  if (engine == Convention::kGltf) return;
  static auto& plans = *new ConversionPlans;  // Never freed, since threads may outlive `main`.
  MessageConverter({engine, way}).Convert(plans.Of(*message.GetDescriptor()), message);
}

}  // namespace

const char* NameOf(Convention convention) {
  if (convention == Convention::kUnreal) return "unreal";
  return convention == Convention::kUnity ? "unity" : "gltf";
}

absl::StatusOr<Convention> ConventionNamed(absl::string_view name) {
  for (const Convention convention : {Convention::kGltf, Convention::kUnreal, Convention::kUnity}) {
    if (name == NameOf(convention)) return convention;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("header ", kConventionHeader, ": must be gltf, unreal or unity"));
}

void ToCore(Convention convention, pb::Message& message) {
  ChangeConvention(convention, ConventionChange::kToCore, message);
}

void FromCore(Convention convention, pb::Message& message) {
  ChangeConvention(convention, ConventionChange::kFromCore, message);
}

}  // namespace footfall
