// Every method of the API, with the least role that may call it.
#pragma once

#include <array>
#include <cstdint>

#include "server/auth/grant.h"

namespace footfall {

struct RpcMethod {
  // A call on the last holds no thread.
  enum class Subject : uint8_t { kTenant, kWorld, kSharedWorld };

  const char* service;
  const char* name;
  Role least_role;
  Subject subject;
};

namespace rpc {

using enum Role;
using enum RpcMethod::Subject;

inline constexpr RpcMethod kGetRig = {"RigService", "GetRig", kWatcher, kTenant};
inline constexpr RpcMethod kListControls = {"RigService", "ListControls", kWatcher, kTenant};
inline constexpr RpcMethod kGetClip = {"RigService", "GetClip", kWatcher, kTenant};
inline constexpr RpcMethod kListWorlds = {"WorldService", "ListWorlds", kWatcher, kTenant};
inline constexpr RpcMethod kGetWorld = {"WorldService", "GetWorld", kWatcher, kWorld};
inline constexpr RpcMethod kQueryHits = {"HitService", "QueryHits", kWatcher, kWorld};
inline constexpr RpcMethod kWatch = {"WatchService", "Watch", kWatcher, kSharedWorld};

inline constexpr RpcMethod kPlay = {"PlayService", "Play", kPlayer, kSharedWorld};

inline constexpr RpcMethod kRegisterRig = {"RigService", "RegisterRig", kWriter, kTenant};
inline constexpr RpcMethod kRegisterClip = {"RigService", "RegisterClip", kWriter, kTenant};
inline constexpr RpcMethod kRegisterCreature = {"RigService", "RegisterCreature", kWriter, kTenant};
inline constexpr RpcMethod kCreateWorld = {"WorldService", "CreateWorld", kWriter, kWorld};
inline constexpr RpcMethod kDestroyWorld = {"WorldService", "DestroyWorld", kWriter, kWorld};
inline constexpr RpcMethod kUploadGround = {"WorldService", "UploadGround", kWriter, kWorld};
inline constexpr RpcMethod kClaimWorld = {"WorldService", "ClaimWorld", kWriter, kWorld};
inline constexpr RpcMethod kTick = {"WorldService", "Tick", kWriter, kWorld};
inline constexpr RpcMethod kDrive = {"WorldService", "Drive", kWriter, kWorld};
inline constexpr RpcMethod kSaveWorld = {"ArchiveService", "SaveWorld", kWriter, kWorld};
inline constexpr RpcMethod kLoadWorld = {"ArchiveService", "LoadWorld", kWriter, kWorld};
inline constexpr RpcMethod kRecordWorld = {"ArchiveService", "RecordWorld", kWriter, kWorld};

inline constexpr RpcMethod kGetUsage = {"UsageService", "GetUsage", kOperator, kTenant};

inline constexpr std::array kAll = {&kGetRig,
                                    &kListControls,
                                    &kGetClip,
                                    &kListWorlds,
                                    &kGetWorld,
                                    &kQueryHits,
                                    &kWatch,
                                    &kPlay,
                                    &kRegisterRig,
                                    &kRegisterClip,
                                    &kRegisterCreature,
                                    &kCreateWorld,
                                    &kDestroyWorld,
                                    &kUploadGround,
                                    &kClaimWorld,
                                    &kTick,
                                    &kDrive,
                                    &kSaveWorld,
                                    &kLoadWorld,
                                    &kRecordWorld,
                                    &kGetUsage};

}  // namespace rpc
}  // namespace footfall
