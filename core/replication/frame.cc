#include "core/replication/frame.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "core/replication/format/bytes.h"

namespace footfall::replication {
namespace {

constexpr uint8_t kCurrentBit = kEveryone + 1;
constexpr size_t kMaxBodyBytes = kPieceBytes + 8;

void WriteSubject(const Subject& subject, Stamp now, std::string& bytes) {
  AppendVarint(subject.id, bytes);
  AppendVarint(subject.birth, bytes);
  AppendVarint(subject.last_serial, bytes);
  for (const double part : subject.position_m) AppendFixed(part, bytes);
  AppendFixed(subject.bytes_per_s, bytes);
  AppendVarint(subject.records->platforms.size(), bytes);
  for (const uint32_t platform : subject.records->platforms) AppendVarint(platform, bytes);
  AppendVarint(subject.records->list.size(), bytes);
  for (const Record& record : subject.records->list) {
    AppendVarint(subject.last_serial - record.serial, bytes);
    AppendVarint(now - record.stamp, bytes);
    AppendVarint(static_cast<uint64_t>(record.kind), bytes);
    AppendVarint(record.audience | (record.current ? kCurrentBit : 0), bytes);
    AppendSized(record.body(), bytes);
  }
}

Subject ReadSubject(Stamp now, ByteReader& reader) {
  Subject subject = {reader.Varint(), reader.Varint(), reader.Varint()};
  for (double& part : subject.position_m) part = reader.Fixed<double>();
  subject.bytes_per_s = reader.Fixed<float>();
  reader.Require(subject.position_m.allFinite() && std::isfinite(subject.bytes_per_s));
  Records records;
  records.platforms.resize(reader.Count());
  for (uint32_t& platform : records.platforms) {
    platform = static_cast<uint32_t>(reader.Varint(UINT32_MAX));
  }
  records.list.resize(reader.Count());
  for (Record& record : records.list) {
    record.serial = subject.last_serial - reader.Varint(subject.last_serial);
    record.stamp = now - static_cast<Stamp>(reader.Varint(now));
    record.kind = static_cast<Kind>(reader.Varint(static_cast<uint64_t>(kLastKind)));
    const uint64_t flags = reader.Varint();
    record.audience = flags & kEveryone;
    record.current = (flags & kCurrentBit) != 0;
    const std::string_view body = reader.Take(reader.Varint(kMaxBodyBytes));
    record.bytes.assign(body.begin(), body.end());
  }
  subject.rides = !records.platforms.empty();
  subject.records = std::make_shared<const Records>(std::move(records));
  return subject;
}

}  // namespace

std::string WriteFrame(const ReplicationFrame& frame) {
  std::string bytes(1, static_cast<char>(kFormatVersion));
  AppendVarint(frame.simulation, bytes);
  AppendFixed(frame.epoch, bytes);
  AppendVarint(frame.stamp, bytes);
  for (const std::vector<Subject>* list : {&frame.creatures, &frame.platforms}) {
    AppendVarint(list->size(), bytes);
    for (const Subject& subject : *list) WriteSubject(subject, frame.stamp, bytes);
  }
  return bytes;
}

absl::StatusOr<ReplicationFrame> ReadFrame(std::string_view bytes) {
  ByteReader reader(bytes);
  if (const int format = reader.Fixed<uint8_t>(); format != kFormatVersion) {
    return absl::FailedPreconditionError(absl::StrCat("replication: has format ", format,
                                                      ", and this release reads ", kFormatVersion));
  }
  ReplicationFrame frame = {reader.Varint(), reader.Fixed<uint64_t>(),
                            static_cast<Stamp>(reader.Varint(kLatestStamp))};
  for (std::vector<Subject>* list : {&frame.creatures, &frame.platforms}) {
    for (size_t left = reader.Count(); left > 0 && reader.ok(); --left) {
      list->push_back(ReadSubject(frame.stamp, reader));
      reader.Require(list->size() == 1 || list->end()[-2].id < list->back().id);
    }
  }
  if (!reader.ok()) return absl::DataLossError("replication: it is malformed");
  return frame;
}

}  // namespace footfall::replication
