// What requests may cost a server in memory, and what it does when threads run out.
#include <fstream>
#include <functional>

#include "absl/strings/str_cat.h"
#include "footfall/v1/archive_service.pb.h"
#include "footfall/v1/world_service.pb.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/unknown_field_set.h"
#include "proto/wire/inputs.h"
#include "proto/wire/parse_budget.h"
#include "tests/operations/operation.h"
#include "tests/operations/raw_calls.h"

#ifdef __has_feature
#define FOOTFALL_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define FOOTFALL_SANITIZED false
#endif

namespace footfall {
namespace {

using absl::StatusCode;
using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

constexpr size_t kHollowBytes = 8 << 20;
constexpr char kTickPath[] = "/footfall.v1.WorldService/Tick";
constexpr char kDrivePath[] = "/footfall.v1.WorldService/Drive";
constexpr char kLoadPath[] = "/footfall.v1.ArchiveService/LoadWorld";

std::string AsField(int number, const std::string& bytes) {
  google::protobuf::UnknownFieldSet fields;
  fields.AddLengthDelimited(number, bytes);
  std::string field;
  fields.SerializeToString(&field);
  return field;
}

std::string EmptyItems(int number, size_t bytes = kHollowBytes) {
  std::string items = AsField(number, "");
  const size_t whole_bytes = bytes - bytes % items.size();
  while (items.size() < bytes) items += items;
  return items.substr(0, whole_bytes);
}

using HollowVisitor = std::function<void(const std::string& field, const std::string& message)>;

// Visits a message of empty items for each list of messages or strings, at any depth.
void ForEachHollow(const Descriptor& type, const HollowVisitor& visit) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (field.is_repeated() && !field.is_packable())
      visit(field.name(), EmptyItems(field.number()));
    if (field.message_type() == nullptr) continue;
    ForEachHollow(*field.message_type(), [&](const std::string& inner, const std::string& message) {
      visit(field.name() + "." + inner, AsField(field.number(), message));
    });
  }
}

std::string HollowTick(size_t bytes = kHollowBytes) {
  return AsField(1, EmptyItems(v1::TickInputs::kCreaturesFieldNumber, bytes));
}

std::string SnapshotHeader() {
  v1::LoadWorldRequest request;
  request.mutable_piece()->mutable_header()->set_format_version(1);
  request.mutable_piece()->mutable_header()->set_kind(v1::ARCHIVE_KIND_SNAPSHOT);
  return request.SerializeAsString();
}

absl::Status ChargeMessage(ParseBudget& budget, const google::protobuf::Message& message) {
  const std::string bytes = message.SerializeAsString();
  google::protobuf::io::ArrayInputStream stream(bytes.data(), static_cast<int>(bytes.size()));
  return budget.Charge(*message.GetDescriptor(), stream, bytes.size());
}

class Exhaustion : public Operation {
 protected:
  // `limits` are options of the shell's `ulimit`.
  Client StartWatched(const std::vector<std::string>& limits = {}) {
    std::string script = "echo $$ >'" + Path("pid") + "'";
    for (const std::string& limit : limits) script += " && ulimit " + limit;
    daemon_.emplace(
        Flags{"/bin/sh", "-c", script + R"( && exec "$0" "$@")", FOOTFALL_BIN_DIR "/footfalld"},
        Flags{"--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--threads", "2"});
    return Client(daemon_->address());
  }

  size_t PeakBytes() const {
    std::ifstream status(absl::StrCat("/proc/", std::stoi(Contents("pid")), "/status"));
    for (std::string word; status >> word && word != "VmHWM:";) continue;
    size_t kib = 0;
    EXPECT_TRUE(status >> kib);
    return kib << 10;
  }
};

TEST_F(Exhaustion, HollowRequestIsRefusedCheaply) {
  constexpr int kUnusedNumber = 100;
  const Client client = StartWatched();
  ASSERT_THAT(client.CreateWorld("w", {.rate_hz = 1}), Succeeds());
  const size_t idle_bytes = PeakBytes();
  int lists = 0;
  for (const RawMethod& method : EveryMethod()) {
    const std::string world = method.path == kLoadPath ? "new" : "w";
    const auto expect_refusal = [&](const std::string& field, const std::string& message) {
      EXPECT_THAT(SendRaw(client, method.path, {message}, world),
                  IsInvalid(field + ": too many items"))
          << method.path;
      ++lists;
    };
    expect_refusal("(unknown field)", EmptyItems(kUnusedNumber));
    ForEachHollow(*method.request, expect_refusal);
    EXPECT_THAT(SendRaw(client, method.path, {"\x0a\x05"}, world), IsInvalid("malformed"))
        << method.path;
    EXPECT_GE(
        daemon_->Metric(absl::StrCat(R"(footfall_rpcs_total{code="INVALID_ARGUMENT",method=")",
                                     method.path.substr(method.path.rfind('/') + 1), "\"}")),
        2);
  }
  EXPECT_GT(lists, 100);
  const std::string zeros(3 * kHollowBytes, '\0');
  EXPECT_THAT(SendRaw(client, kTickPath,
                      {AsField(1, AsField(v1::TickInputs::kDespawnsFieldNumber, zeros))}),
              IsInvalid("inputs.despawns: too many items"));
  for (const std::string path : {kTickPath, kDrivePath}) {
    EXPECT_THAT(SendRaw(client, path, {HollowTick(12 * kHollowBytes)}, "w", GRPC_COMPRESS_GZIP),
                FailsWith(StatusCode::kUnimplemented, "gzip"));
  }
  if (FOOTFALL_SANITIZED) GTEST_SKIP() << "the memory, of which a sanitizer takes its own";
  EXPECT_LT(PeakBytes() - idle_bytes, 10 * kHollowBytes);
}

TEST_F(Exhaustion, HollowRequestIsNotForwarded) {
  LocalFleet fleet(Path("fleet"));
  fleet.StartRedis();
  for (const int node : {1, 2}) fleet.StartNode(node);
  const Client first(fleet.AddressOf(1));
  ASSERT_THAT(first.CreateWorld("w"), Succeeds());
  const Client other(fleet.AddressOf(3 - fleet.NodeAt(first.GetWorld("w")->node)));
  for (const std::string path : {kTickPath, kDrivePath})
    EXPECT_THAT(SendRaw(other, path, {HollowTick()}), IsInvalid("inputs.creatures: too many"));
}

TEST_F(Exhaustion, HollowFragmentIsRefused) {
  v1::LoadWorldRequest hollow;
  v1::ArchiveFragment& fragment = *hollow.mutable_piece()->mutable_fragment();
  fragment.set_data(AsField(v1::ArchivePiece::kTickFieldNumber, HollowTick()));
  fragment.set_last(true);
  EXPECT_THAT(SendRaw(Start({}), kLoadPath, {SnapshotHeader(), hollow.SerializeAsString()}),
              FailsWith(StatusCode::kDataLoss, "tick.inputs.creatures: too many items"));
}

TEST_F(Exhaustion, RefusedTicksLeaveNoMemoryInTheirWorlds) {
  if (FOOTFALL_SANITIZED) GTEST_SKIP() << "a sanitizer has an allocator of its own";
  const Client client = StartWatched();
  size_t first_bytes = 0;
  for (const std::string world : {"a", "b", "c", "d", "e", "f"}) {
    ASSERT_THAT(client.CreateWorld(world), Succeeds());
    EXPECT_THAT(SendRaw(client, kTickPath, {HollowTick(size_t{2} * kMaxCreatures)}, world),
                IsInvalid("dt_s"));
    if (first_bytes == 0) first_bytes = PeakBytes();
  }
  EXPECT_LT(PeakBytes(), first_bytes * 3 / 2);
}

TEST_F(Exhaustion, MessagesOfAnUploadShareOneBudget) {
  std::vector<std::string> pieces(
      100, AsField(1, AsField(v1::ArchivePiece::kTickFieldNumber, HollowTick(100'000))));
  pieces.front() = SnapshotHeader();
  EXPECT_THAT(SendRaw(Start({}), kLoadPath, pieces),
              IsInvalid("piece.tick.inputs.creatures: too many items"));
}

TEST(ParseBudget, HoldsTheLongestListsThatTheManualAllows) {
  v1::TickRequest tick;
  v1::TickInputs& inputs = *tick.mutable_inputs();
  for (uint64_t id = 1; id <= kMaxCreatures; ++id) {
    inputs.add_despawns(id);
    v1::Spawn& spawn = *inputs.add_spawns();
    spawn.set_id(id);
    spawn.set_rig(1);
    spawn.mutable_root()->mutable_position_m();
    v1::CreatureInput& input = *inputs.add_creatures();
    input.set_id(id);
    input.mutable_root()->mutable_position_m();
  }
  ParseBudget for_creatures;
  EXPECT_THAT(ChargeMessage(for_creatures, tick), Succeeds());

  inputs.Clear();
  for (uint64_t i = 0; i < kMaxSamplesPerTick; ++i) {
    v1::Sample& miss = *inputs.add_samples();
    miss.set_creature(1 + i % 100);
    miss.set_probe(1 + i % 100);
    miss.set_contact(v1::CONTACT_MISS);
  }
  ParseBudget for_samples;
  EXPECT_THAT(ChargeMessage(for_samples, tick), Succeeds());

  v1::UploadGroundRequest rows;
  rows.mutable_chunk()->mutable_part()->mutable_heightfield()->mutable_surfaces()->Resize(1 << 20,
                                                                                          0);
  ParseBudget for_ground;
  for (int chunk = 0; chunk <= 64; ++chunk)
    EXPECT_THAT(ChargeMessage(for_ground, rows), Succeeds());
}

TEST_F(Exhaustion, MemoryStaysLevelAsMatchesComeAndGo) {
  if (FOOTFALL_SANITIZED) GTEST_SKIP() << "a sanitizer has an allocator of its own";
  const Client client = StartWatched();
  Crowd crowd(client.RegisterRig(skeleton_).value(), 3000);
  TickInputs spawns;
  crowd.NextTick(spawns);
  std::vector<TickStream> streams;  // Each keeps its thread, so that every match has another.
  size_t first_bytes = 0;
  for (int match = 0; match < 8; ++match) {
    ASSERT_THAT(client.CreateWorld("w"), Succeeds());
    TickResult result;
    ASSERT_THAT(streams.emplace_back(client.Drive("w").value()).Tick(spawns, result), Succeeds());
    ASSERT_THAT(client.DestroyWorld("w"), Succeeds());
    if (match == 0) first_bytes = PeakBytes();
  }
  EXPECT_LT(PeakBytes(), first_bytes * 3 / 2);
}

// Each thread's stack takes 256 MiB of an address space of 12 GiB.
TEST_F(Exhaustion, WorldWithoutAThreadIsRefused) {
  if (FOOTFALL_SANITIZED) GTEST_SKIP() << "a sanitizer needs the whole address space";
  const Client client = StartWatched({"-s 262144", "-v 12582912"});
  Driver driver = Driver::Connect(client, "driven", Patient()).value();
  const auto rig = driver.RegisterRig(skeleton_).value();
  TickAndWait(driver, {});
  // gRPC's own pool may be the one to find no thread, and then the call never reaches the service.
  const auto served = [](absl::FunctionRef<absl::Status()> call) {
    absl::Status status;
    Eventually([&] { return (status = call()).message() != "Server Threadpool Exhausted"; });
    return status;
  };
  int hosted = 0;
  const auto create = [&] { return client.CreateWorld(absl::StrCat(hosted), {.rate_hz = 1}); };
  absl::Status refusal;
  while (hosted < 50 && (refusal = served(create)).ok()) ++hosted;
  ASSERT_THAT(refusal, FailsWith(StatusCode::kResourceExhausted, "cannot start another thread"));
  EXPECT_EQ(daemon_->Metric("footfall_worlds"), hosted + 1);
  EXPECT_THAT(served([&] { return client.GetWorld(absl::StrCat(hosted)).status(); }),
              FailsWith(StatusCode::kNotFound, "no world"));

  Crowd crowd(rig, 100);  // Enough for a tick to be shared between threads.
  TickInputs spawns;
  crowd.NextTick(spawns);
  EXPECT_EQ(TickAndWait(driver, spawns)->poses.size(), 100);
  for (const char* name : {"0", "1", "2", "3"}) {  // That pool may take some of the room, too.
    ASSERT_THAT(served([&] { return client.DestroyWorld(name); }), Succeeds());
  }
  EXPECT_TRUE(Eventually([&] { return create().ok(); }));
}

}  // namespace
}  // namespace footfall
