// What the first release stored opens whole. Most of it is in ../shared/released.
#include <google/protobuf/util/message_differencer.h>
#include <sqlite3.h>
#include <zstd.h>

#include <nlohmann/json.hpp>

#include "client/sdk/archive.h"
#include "client/sdk/watch_stream.h"
#include "core/rig/spec/spec_json.h"
#include "footfall/store/v1/store.pb.h"
#include "proto/wire/fields.h"
#include "server/fleet/redis.h"
#include "server/server.h"
#include "tests/operations/operation.h"
#include "tests/operations/stored_world.h"

namespace footfall {
namespace {

constexpr char kReleasedFolder[] = FOOTFALL_SOURCE_DIR "/../shared/released/";
constexpr size_t kReleasedCreatures = 13;

// A later release may add fields.
void ExpectFieldsKept(const google::protobuf::Message& stored,
                      const google::protobuf::Message& now) {
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_scope(google::protobuf::util::MessageDifferencer::PARTIAL);
  differencer.ReportDifferencesToString(&differences);
  EXPECT_TRUE(differencer.Compare(stored, now)) << differences.substr(0, 1000);
}

StoredWorld SavedFrom(const Client& client) {
  std::ostringstream bytes;
  EXPECT_THAT(SaveWorld(client, "kept", bytes), Succeeds());
  return StoredWorld::From(PiecesOf(bytes.str(), v1::ARCHIVE_KIND_SNAPSHOT));
}

WatchedFrame FrameFrom(const Client& client) {
  const WatchOptions options = {.interest = {.overlays = {.footholds = true}},
                                .packed_floats = true};
  return WatchStream::Open(client, "kept", options).value().Receive().value();
}

void ExpectAssetsKept(const StoredWorld& stored, const Client& client) {
  const StoredWorld now = SavedFrom(client);
  EXPECT_EQ(now.header.rate_hz(), stored.header.rate_hz());
  EXPECT_EQ(now.header.allows_shoves(), stored.header.allows_shoves());
  EXPECT_EQ(now.header.history_s(), stored.header.history_s());
  EXPECT_EQ(now.rigs.size(), stored.rigs.size());
  for (const auto& [id, rig] : stored.rigs) {
    EXPECT_EQ(client.GetRig(id).value()->id, id);
    ExpectFieldsKept(rig, now.rigs.at(id));
  }
  EXPECT_EQ(now.clips, stored.clips);
  for (const uint64_t id : stored.clips) EXPECT_THAT(client.GetClip(id), Succeeds());
  EXPECT_GT(stored.ground.parts_size(), 0);
  ExpectFieldsKept(stored.ground, now.ground);
}

// Each is as near to its stored root as the ticks since then allow.
void ExpectCreaturesKept(const StoredWorld& stored, const WatchedFrame& frame) {
  constexpr double kFastestMps = 5;
  const double since_s = frame.time_s - stored.state()["time"].As<double>();
  EXPECT_GE(since_s, 0);
  const std::vector<StoredValue> creatures = stored.state()["creatures"].Items();
  ASSERT_EQ(frame.poses.size(), creatures.size());
  for (size_t i = 0; const StoredValue& creature : creatures) {
    const Pose& pose = frame.poses[i++];
    EXPECT_EQ(pose.id, creature["id"].As<uint64_t>());
    EXPECT_EQ(pose.rig->id, creature["rig"].As<uint64_t>());
    EXPECT_EQ(pose.scale, creature["scale"].As<float>());
    EXPECT_LE((pose.root.position_m - creature["state"]["root_position"].As<Point>()).norm(),
              0.001 + kFastestMps * since_s)
        << "creature " << pose.id;
  }
}

// Of a world that has not ticked since it was opened.
void ExpectStancesKept(const StoredWorld& stored, const WatchedFrame& frame) {
  constexpr uint8_t kPlantedMode = 0;
  EXPECT_EQ(frame.tick, stored.state()["tick"].As<uint64_t>());
  int planted_feet = 0;
  for (size_t i = 0; const StoredValue& creature : stored.state()["creatures"].Items()) {
    const Pose& pose = frame.poses.at(i);
    const Inspection& inspection = frame.overlays.at(i++).inspection;
    SCOPED_TRACE(absl::StrCat("creature ", pose.id));
    EXPECT_NEAR(pose.root.yaw_rad, creature["state"]["root_yaw"].As<float>(), 0.01);
    EXPECT_LT(pose.missed_by_m, 0.01) << "the pose has a foot off its foothold";
    for (size_t leg = 0; const StoredValue& foot : creature["state"]["walker"]["feet"].Items()) {
      const Inspection::Foot& now = inspection.feet.at(leg++);
      if (foot["mode"].As<uint8_t>() != kPlantedMode) continue;
      EXPECT_TRUE(now.planted);
      EXPECT_LT((now.foothold_m - foot["hold"]["point"].As<Point>()).norm(), 0.01);
      ++planted_feet;
    }
  }
  EXPECT_GE(planted_feet, std::ssize(frame.poses));
}

// No call gives these back, but a snapshot has them, under names that are part of its format.
void ExpectHeldInputsKept(const StoredWorld& stored, const StoredWorld& now) {
  const std::vector<StoredValue> saved = now.state()["creatures"].Items();
  for (size_t i = 0; const StoredValue& creature : stored.state()["creatures"].Items()) {
    const StoredValue held = creature["state"]["orders"];
    const StoredValue held_now = saved.at(i++)["state"]["orders"];
    for (const char* input :
         {"mode", "airborne", "intent_velocity", "intent_yaw", "height", "stride", "lift", "bob",
          "gait", "lameness", "look_at", "glide", "hidden"}) {
      EXPECT_EQ(held_now[input].bytes(), held[input].bytes())
          << input << " of creature " << creature["id"].As<uint64_t>();
    }
  }
  EXPECT_EQ(now.state()["stimuli"].Items().size(), stored.state()["stimuli"].Items().size());
}

template <typename Message>
Message Decompressed(const std::string& record) {
  std::string plain(ZSTD_getFrameContentSize(record.data(), record.size()), '\0');
  ZSTD_decompress(plain.data(), plain.size(), record.data(), record.size());
  Message message;
  EXPECT_TRUE(message.ParseFromString(plain));
  return message;
}

// `records` go by "tenant/world/kind/number".
StoredWorld NewestCheckpointIn(const std::map<std::string, std::string>& records) {
  // The numbers of these checkpoints have one digit, so the last name is the newest's.
  const auto checkpoint = Decompressed<store::v1::Checkpoint>(records.rbegin()->second);
  StoredWorld world = {.header = checkpoint.header(),
                       .clips = {checkpoint.clips().begin(), checkpoint.clips().end()},
                       .ground = Decompressed<v1::Ground>(
                           records.at(absl::StrCat("default/kept/3/", checkpoint.ground()))),
                       .snapshot = checkpoint.state().snapshot()};
  for (const uint64_t id : checkpoint.rigs()) {
    world.rigs[id] = Decompressed<v1::ArchivedRig>(records.at(absl::StrCat("default//1/", id)));
  }
  return world;
}

std::map<std::string, std::string> RecordsInSqlite(const std::string& file) {
  sqlite3* database = nullptr;
  sqlite3_stmt* rows = nullptr;
  sqlite3_open(file.c_str(), &database);
  sqlite3_prepare_v2(
      database, "SELECT printf('%s/%s/%d/%llu', tenant, world, kind, number), bytes FROM records",
      -1, &rows, nullptr);
  const auto column = [&](int index) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(rows, index));
    return std::string(bytes, sqlite3_column_bytes(rows, index));
  };
  std::map<std::string, std::string> records;
  while (sqlite3_step(rows) == SQLITE_ROW) records[column(0)] = column(1);
  sqlite3_finalize(rows);
  sqlite3_close(database);
  return records;
}

std::map<std::string, std::string> RecordsInRedis(const FleetOptions& options) {
  Redis redis(RedisAddress::From(options).value(), kPatience);
  const Redis::Reply words = redis.Command({"HGETALL", "footfall:records"}).value();
  std::map<std::string, std::string> records;
  for (size_t i = 0; i < words.size(); i += 2) records[words[i]] = words.at(i + 1);
  return records;
}

// A hosted world ticks as soon as footfalld has it. So each file is opened twice: by a server in
// this process whose clock stands still, to compare it exactly, and then by footfalld.
class FirstRelease : public Operation {
 protected:
  using Opener = absl::FunctionRef<void(const Client&)>;

  static void AwaitWorld(const Client& client) {
    ASSERT_TRUE(Eventually([&] { return client.GetWorld("kept").ok(); }));
  }

  static void ExpectWhole(const StoredWorld& stored, ServerOptions options, Opener open) {
    options.tick_hosted_worlds = false;
    const std::unique_ptr<Server> server = Server::Start(options).value();
    const Client client(server->address());
    open(client);
    const WatchedFrame frame = FrameFrom(client);
    ExpectAssetsKept(stored, client);
    ExpectCreaturesKept(stored, frame);
    ExpectStancesKept(stored, frame);
    ExpectHeldInputsKept(stored, SavedFrom(client));
  }

  void ExpectToGoOn(const StoredWorld& stored, const Flags& flags, Opener open) {
    const Client client = Start(flags);
    open(client);
    const uint64_t later = stored.state()["tick"].As<uint64_t>() + 10;
    ASSERT_TRUE(Eventually([&] { return client.GetWorld("kept").value().tick >= later; }));
    const WatchedFrame frame = FrameFrom(client);
    EXPECT_EQ(frame.poses.size(), kReleasedCreatures);
    ExpectCreaturesKept(stored, frame);
    ExpectAssetsKept(stored, client);
  }

  // A copy that can be written to.
  std::string CopyOf(const std::string& file, const std::string& folder, const std::string& name) {
    std::filesystem::create_directory(Path(folder));
    return Save(folder + "/" + name, Contents(kReleasedFolder + file));
  }

  void CheckSqlite() {
    SCOPED_TRACE("footfall.db");
    const StoredWorld stored =
        NewestCheckpointIn(RecordsInSqlite(CopyOf("footfall.db", "still", "footfall.db")));
    ExpectWhole(stored, {.data = Path("still")}, AwaitWorld);
    CopyOf("footfall.db", "running", "footfall.db");
    ExpectToGoOn(stored, {"--data", Path("running")}, AwaitWorld);
  }

  void CheckRedis() {
    SCOPED_TRACE("redis.rdb");
    const auto start_redis = [&](const std::string& folder) {
      CopyOf("redis.rdb", folder, "appendonly.aof");  // A log may start with a dump.
      fleet_.emplace(Path(folder));
      return FleetOptions{.store = fleet_->store_url(), .store_password = fleet_->password_file()};
    };
    const FleetOptions still = start_redis("still-fleet");
    const StoredWorld stored = NewestCheckpointIn(RecordsInRedis(still));
    ExpectWhole(stored, {.fleet = still}, AwaitWorld);
    const FleetOptions running = start_redis("running-fleet");
    ExpectToGoOn(stored,
                 {"--store", running.store, "--store-password-file", running.store_password},
                 AwaitWorld);
  }

  void CheckSnapshot(const std::string& bytes) {
    const StoredWorld stored = StoredWorld::From(PiecesOf(bytes, v1::ARCHIVE_KIND_SNAPSHOT));
    const auto load = [&](const Client& client) {
      std::istringstream in(bytes);
      EXPECT_EQ(LoadWorld(client, "kept", in).value().same_bits, kSimulationVersion == 1);
    };
    ExpectWhole(stored, {}, load);
    if (stored.header.rate_hz() > 0) ExpectToGoOn(stored, {}, load);
  }

  void CheckRecording() {
    SCOPED_TRACE("demo.rec");
    const std::string file = absl::StrCat(kReleasedFolder, "demo.rec");
    EXPECT_THAT(OutputOf("replay '" + file + "'"),
                testing::AllOf(testing::HasSubstr("Played 120 ticks"),
                               testing::HasSubstr(kSimulationVersion == 1 ? "Every hash matches"
                                                                          : "are not compared")));
    const Pieces pieces = PiecesOf(Contents(file), v1::ARCHIVE_KIND_RECORDING);
    Pieces start(pieces.begin(), std::ranges::find_if(pieces, &v1::ArchivePiece::has_tick));
    start[0].mutable_header()->set_kind(v1::ARCHIVE_KIND_SNAPSHOT);
    start.push_back(pieces.back());
    CheckSnapshot(BytesOf(start));
    ExpectIntentsFollowed(pieces);
  }

  // Under any simulation, each creature ends about where its recorded intents lead.
  static void ExpectIntentsFollowed(const Pieces& recording) {
    struct Course {
      Point end_m;
      Vec3 velocity_mps;
      double length_m = 0;
    };
    const StoredWorld stored = StoredWorld::From(recording);
    std::map<CreatureId, Course> courses;
    for (const StoredValue& creature : stored.state()["creatures"].Items()) {
      courses[creature["id"].As<uint64_t>()] = {
          creature["state"]["root_position"].As<Point>(),
          creature["state"]["orders"]["intent_velocity"].As<Vec3>()};
    }
    for (const v1::ArchivePiece& piece : recording) {
      const v1::TickInputs& inputs = piece.tick().inputs();
      for (const v1::CreatureInput& input : inputs.creatures()) {
        if (!input.has_intent()) continue;
        courses.at(input.id()).velocity_mps = FromProto(input.intent().velocity_mps());
      }
      for (auto& [id, course] : courses) {
        course.end_m += course.velocity_mps.cast<double>() * inputs.dt_s();
        course.length_m += course.velocity_mps.norm() * inputs.dt_s();
      }
    }
    const Replayed replayed = ReplayAll(BytesOf(recording)).value();
    ASSERT_EQ(replayed.session.outputs().poses.size(), kReleasedCreatures);
    for (const CreaturePose& pose : replayed.session.outputs().poses) {
      const Course& course = courses.at(pose.id);
      const Point off_m = pose.root.position_m - course.end_m;
      EXPECT_LT(std::hypot(off_m.x(), off_m.z()), 0.1 + 0.25 * course.length_m) << pose.id;
    }
  }

  void CheckSpecs() {
    const Client client = Start({});
    for (const std::string name : {"biped", "duck", "quadruped", "walker"}) {
      const std::string text = Contents(kReleasedFolder + name + ".spec.json");
      const auto rig = client.RegisterRig(LoadModel(name)->skeleton, ReadSpecJson(text).value());
      ASSERT_THAT(rig, Succeeds()) << name;
      const nlohmann::json given = nlohmann::json::parse(text).flatten();
      nlohmann::json kept = nlohmann::json::parse(WriteSpecJson((*rig)->spec)).flatten();
      for (const auto& field : given.items()) {
        EXPECT_EQ(kept[field.key()], field.value()) << name << field.key();
      }
    }
  }

  std::optional<LocalFleet> fleet_;
};

TEST_F(FirstRelease, ReleasedDataOpensWhole) {
  if (!std::filesystem::exists(kReleasedFolder)) GTEST_SKIP() << "there is no " << kReleasedFolder;
  CheckSqlite();
  CheckRedis();
  CheckSnapshot(Contents(absl::StrCat(kReleasedFolder, "demo.snapshot")));
  CheckRecording();
  CheckSpecs();
}

// The demo's world has no clip, and this one has.
TEST_F(FirstRelease, SnapshotWithAClipOpensWhole) {
  const std::string bytes = Contents(kStoredSnapshot);
  ASSERT_EQ(StoredWorld::From(PiecesOf(bytes, v1::ARCHIVE_KIND_SNAPSHOT)).clips.size(), 1);
  CheckSnapshot(bytes);
}

}  // namespace
}  // namespace footfall
