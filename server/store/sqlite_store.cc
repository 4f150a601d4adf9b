// A store in one SQLite file.
#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "server/store/store.h"

namespace footfall {
namespace {

constexpr int kApplicationId = 0x464f4f54;  // "FOOT"

// Unlike a write-ahead log, a rollback journal does not copy pages that were free. A checkpoint
// goes into those of an older one, so it is written once.
constexpr char kConnectionSetup[] = R"(
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = TRUNCATE;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = OFF;
    BEGIN EXCLUSIVE)";

constexpr char kSchema[] = R"(
    CREATE TABLE records (
      tenant TEXT NOT NULL, kind INTEGER NOT NULL, world TEXT NOT NULL, number INTEGER NOT NULL,
      bytes BLOB NOT NULL,
      UNIQUE (tenant, kind, world, number));)";

constexpr char kWhereKey[] = " WHERE tenant = ?1 AND kind = ?2 AND world = ?3 AND number = ?4";
// With the kinds named, the index finds a world's records without reading all of its tenant's.
constexpr char kWhereWorld[] = " WHERE tenant = ?1 AND kind IN (0, 3, 4) AND world = ?3";

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

std::string ColumnBytes(const Statement& row, int column) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(row.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(row.get(), column)};
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::string path) : path_(std::move(path)) {}
  SqliteStore(const SqliteStore&) = delete;
  SqliteStore& operator=(const SqliteStore&) = delete;
  ~SqliteStore() override { sqlite3_close(database_); }

  absl::Status Open() {
    FOOTFALL_RETURN_IF_ERROR(
        Check(sqlite3_open_v2(path_.c_str(), &database_, SQLITE_OPEN_READWRITE, nullptr)));
    FOOTFALL_RETURN_IF_ERROR(Execute(kConnectionSetup));
    FOOTFALL_ASSIGN_OR_RETURN(const int tables, NumberFrom("SELECT count(*) FROM sqlite_schema"));
    if (tables == 0) {
      return Execute(absl::StrCat(kSchema, "PRAGMA application_id = ", kApplicationId,
                                  "; PRAGMA user_version = ", kStoreFormat, "; COMMIT"));
    }
    FOOTFALL_ASSIGN_OR_RETURN(const int application, NumberFrom("PRAGMA application_id"));
    FOOTFALL_ASSIGN_OR_RETURN(const int format, NumberFrom("PRAGMA user_version"));
    if (application != kApplicationId)
      return absl::FailedPreconditionError(path_ + ": not a Footfall store");
    if (format == kStoreFormat) return Execute("COMMIT");
    return absl::FailedPreconditionError(absl::StrCat(path_, ": the store has format ", format,
                                                      ", and this release reads ", kStoreFormat));
  }

  absl::Status Write(const StoreChange& change) override {
    return Transact([&] { return Apply(change); });
  }

  absl::Status RemoveWorld(const WorldName& name, uint64_t /*lease_epoch*/) override {
    const RecordKey like = {.tenant = name.tenant, .world = name.world};
    return Transact([&] { return Step(absl::StrCat("DELETE FROM records", kWhereWorld), like); });
  }

  absl::Status CheckWritable() override {
    if (!failing_) return absl::OkStatus();
    return Transact([&] { return Execute(absl::StrCat("PRAGMA user_version = ", kStoreFormat)); });
  }

  absl::StatusOr<std::vector<RecordKey>> List(const std::optional<WorldName>& of) override {
    const std::lock_guard lock(mutex_);
    const std::string all = "SELECT tenant, kind, world, number FROM records";
    const RecordKey like = of ? RecordKey{.tenant = of->tenant, .world = of->world} : RecordKey();
    FOOTFALL_ASSIGN_OR_RETURN(const Statement rows,
                              of ? Prepare(all + kWhereWorld, like) : Prepare(all));
    std::vector<RecordKey> keys;
    int result = SQLITE_OK;
    while ((result = sqlite3_step(rows.get())) == SQLITE_ROW) {
      keys.push_back(
          {ColumnBytes(rows, 0), static_cast<RecordKind>(sqlite3_column_int(rows.get(), 1)),
           ColumnBytes(rows, 2), static_cast<uint64_t>(sqlite3_column_int64(rows.get(), 3))});
    }
    FOOTFALL_RETURN_IF_ERROR(Check(result));
    return keys;
  }

  absl::StatusOr<std::string> Read(const RecordKey& key) override {
    const std::lock_guard lock(mutex_);
    FOOTFALL_ASSIGN_OR_RETURN(const Statement row,
                              Prepare(absl::StrCat("SELECT bytes FROM records", kWhereKey), key));
    const int result = sqlite3_step(row.get());
    if (result == SQLITE_DONE) return absl::NotFoundError("the record is missing");
    FOOTFALL_RETURN_IF_ERROR(Check(result));
    return ColumnBytes(row, 0);
  }

 private:
  absl::Status Transact(absl::FunctionRef<absl::Status()> statements) {
    const std::lock_guard lock(mutex_);
    absl::Status status = Execute("BEGIN");
    if (status.ok()) status = statements();
    if (status.ok()) status = Execute("COMMIT");
    // Some faults roll the transaction back by themselves.
    if (sqlite3_get_autocommit(database_) == 0) status.Update(Execute("ROLLBACK"));
    failing_ = !status.ok();
    return status;
  }

  absl::Status Apply(const StoreChange& change) {
    for (const auto& [key, bytes] : change.puts) {
      FOOTFALL_ASSIGN_OR_RETURN(const Statement put,
                                Prepare("REPLACE INTO records VALUES (?1, ?2, ?3, ?4, ?5)", key));
      FOOTFALL_RETURN_IF_ERROR(
          Check(sqlite3_bind_blob64(put.get(), 5, bytes.data(), bytes.size(), SQLITE_STATIC)));
      FOOTFALL_RETURN_IF_ERROR(Check(sqlite3_step(put.get())));
    }
    for (const RecordKey& key : change.removals)
      FOOTFALL_RETURN_IF_ERROR(Step(absl::StrCat("DELETE FROM records", kWhereKey), key));
    return absl::OkStatus();
  }

  absl::Status Step(const std::string& sql, const RecordKey& key) {
    FOOTFALL_ASSIGN_OR_RETURN(const Statement statement, Prepare(sql, key));
    return Check(sqlite3_step(statement.get()));
  }

  absl::Status Execute(const std::string& sql) {
    return Check(sqlite3_exec(database_, sql.c_str(), nullptr, nullptr, nullptr));
  }

  absl::StatusOr<Statement> Prepare(const std::string& sql) {
    sqlite3_stmt* prepared = nullptr;
    FOOTFALL_RETURN_IF_ERROR(
        Check(sqlite3_prepare_v2(database_, sql.c_str(), -1, &prepared, nullptr)));
    return Statement(prepared, sqlite3_finalize);
  }

  // The key must outlive the statement.
  absl::StatusOr<Statement> Prepare(const std::string& sql, const RecordKey& key) {
    FOOTFALL_ASSIGN_OR_RETURN(Statement statement, Prepare(sql));
    sqlite3_bind_text(statement.get(), 1, key.tenant.c_str(), -1, SQLITE_STATIC);
    sqlite3_bind_int(statement.get(), 2, static_cast<int>(key.kind));
    sqlite3_bind_text(statement.get(), 3, key.world.c_str(), -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement.get(), 4, static_cast<int64_t>(key.number));
    return statement;
  }

  absl::StatusOr<int> NumberFrom(const std::string& sql) {
    FOOTFALL_ASSIGN_OR_RETURN(const Statement row, Prepare(sql));
    FOOTFALL_RETURN_IF_ERROR(Check(sqlite3_step(row.get())));
    return sqlite3_column_int(row.get(), 0);
  }

  absl::Status Check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
      return absl::OkStatus();
    const char* cause =
        result == SQLITE_BUSY ? "another program has it open" : sqlite3_errmsg(database_);
    const std::string message = absl::StrCat(path_, ": ", cause);
    if (result == SQLITE_FULL) return absl::ResourceExhaustedError(message);
    return result == SQLITE_CORRUPT ? absl::DataLossError(message)
                                    : absl::UnavailableError(message);
  }

  const std::string path_;
  std::mutex mutex_;
  sqlite3* database_ = nullptr;
  std::atomic<bool> failing_ = false;
};

}  // namespace

// It holds players' resume tokens, so only its owner may read it.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return absl::UnavailableError(absl::StrCat(folder, ": ", error.message()));
  const std::string path = std::filesystem::absolute(folder) / "footfall.db";
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0 && errno != EEXIST)
    return absl::UnavailableError(absl::StrCat(path, ": ", std::strerror(errno)));
  if (file >= 0) close(file);
  auto store = std::make_unique<SqliteStore>(path);
  FOOTFALL_RETURN_IF_ERROR(store->Open());
  return store;
}

}  // namespace footfall
