// Every method of the API, with the least role that may call it.
#pragma once

#include <array>
#include <cstdint>

#include "server/access/grant.h"

namespace footfall {

struct RpcMethod {
  enum class Subject : uint8_t {
    kTenant,
    kWorld,
    kSharedWorld
  };  // A call on the last holds no thread.

  const char* name;
  Role least_role;
  Subject subject;
};

namespace rpc {

using enum Role;
using enum RpcMethod::Subject;

inline constexpr RpcMethod kGetRig = {"GetRig", kWatcher, kTenant};
inline constexpr RpcMethod kListControls = {"ListControls", kWatcher, kTenant};
inline constexpr RpcMethod kGetClip = {"GetClip", kWatcher, kTenant};
inline constexpr RpcMethod kListWorlds = {"ListWorlds", kWatcher, kTenant};
inline constexpr RpcMethod kGetWorld = {"GetWorld", kWatcher, kWorld};
inline constexpr RpcMethod kQueryHits = {"QueryHits", kWatcher, kWorld};
inline constexpr RpcMethod kWatch = {"Watch", kWatcher, kSharedWorld};

inline constexpr RpcMethod kPlay = {"Play", kPlayer, kSharedWorld};

inline constexpr RpcMethod kRegisterRig = {"RegisterRig", kWriter, kTenant};
inline constexpr RpcMethod kRegisterClip = {"RegisterClip", kWriter, kTenant};
inline constexpr RpcMethod kCreateWorld = {"CreateWorld", kWriter, kWorld};
inline constexpr RpcMethod kDestroyWorld = {"DestroyWorld", kWriter, kWorld};
inline constexpr RpcMethod kUploadGround = {"UploadGround", kWriter, kWorld};
inline constexpr RpcMethod kClaimWorld = {"ClaimWorld", kWriter, kWorld};
inline constexpr RpcMethod kTick = {"Tick", kWriter, kWorld};
inline constexpr RpcMethod kDrive = {"Drive", kWriter, kWorld};
inline constexpr RpcMethod kSaveWorld = {"SaveWorld", kWriter, kWorld};
inline constexpr RpcMethod kLoadWorld = {"LoadWorld", kWriter, kWorld};
inline constexpr RpcMethod kRecordWorld = {"RecordWorld", kWriter, kWorld};

inline constexpr RpcMethod kGetUsage = {"GetUsage", kOperator, kTenant};

inline constexpr std::array kAll = {&kGetRig,       &kListControls, &kGetClip,     &kListWorlds,
                                    &kGetWorld,     &kQueryHits,    &kWatch,       &kPlay,
                                    &kRegisterRig,  &kRegisterClip, &kCreateWorld, &kDestroyWorld,
                                    &kUploadGround, &kClaimWorld,   &kTick,        &kDrive,
                                    &kSaveWorld,    &kLoadWorld,    &kRecordWorld, &kGetUsage};

}  // namespace rpc
}  // namespace footfall
