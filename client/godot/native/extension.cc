// What Godot calls when it loads the library.
#include "client/godot/native/creature.h"
#include "client/godot/native/follower.h"
#include "client/godot/native/replicator.h"

namespace footfall::godot {
namespace {

GDExtensionClassCallVirtual FindCreatureOverride(void*, const void* name, uint32_t) {
  const void* const wanted = "_process_modification_with_delta"_name.interned;
  if (static_cast<const Name*>(name)->interned != wanted) return nullptr;
  return [](void* native, const void* const*, void*) {
    static_cast<const Creature*>(native)->WriteBones();
  };
}

void Initialize(void*, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  RegisterClass<Rig>();
  RegisterMethod<&Rig::Build>("_build");
  RegisterMethod<&Rig::Describe>("_describe");

  RegisterClass<World>();
  RegisterMethod<&World::Open>("_open");
  RegisterMethod<&World::Step>("_step");
  RegisterMethod<&World::EndTick>("_end_tick");
  RegisterMethod<&World::AddStimulus>("_add_stimulus");
  RegisterMethod<&World::Cast>("_cast");
  RegisterMethod<&World::Time>("_time");
  RegisterMethod<&World::ListNamedNodes>("_list_named_nodes");

  RegisterClass<Creature>(FindCreatureOverride);
  RegisterMethod<&Creature::Join>("_join");
  RegisterMethod<&Creature::Follow>("_follow_packets");
  RegisterMethod<&Creature::Leave>("_leave");
  RegisterMethod<&Creature::ReadSettings>("_read_settings");
  RegisterMethod<&Creature::Teleport>("_teleport");
  RegisterMethod<&Creature::SetBase>("_set_base");
  RegisterMethod<&Creature::SetControl>("_set_control");
  RegisterMethod<&Creature::SetChannel>("_set_channel");
  RegisterMethod<&Creature::Shove>("_shove");
  RegisterMethod<&Creature::Strike>("_strike");
  RegisterMethod<&Creature::Leap>("_leap");

  RegisterClass<Replicator>();
  RegisterMethod<&Replicator::Open>("_open");
  RegisterMethod<&Replicator::Change>("_change");
  RegisterMethod<&Replicator::Write>("_write");
  RegisterMethod<&Replicator::Receive>("_receive");

  RegisterClass<Follower>();
  RegisterMethod<&Follower::Open>("_open");
  RegisterMethod<&Follower::AddRig>("_add_rig");
  RegisterMethod<&Follower::AddAsset>("_add_asset");
  RegisterMethod<&Follower::Receive>("_receive");
  RegisterMethod<&Follower::Acknowledge>("_acknowledge");
  RegisterMethod<&Follower::Reset>("_reset");
  RegisterMethod<&Follower::Time>("_time");
  RegisterMethod<&Follower::Step>("_step");
}

void Deinitialize(void*, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  UnregisterClass<Follower>();
  UnregisterClass<Replicator>();
  UnregisterClass<Creature>();
  UnregisterClass<World>();
  UnregisterClass<Rig>();
}

}  // namespace

#ifdef _WIN32
#define FOOTFALL_GODOT_EXPORT __declspec(dllexport)
#else
#define FOOTFALL_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" FOOTFALL_GODOT_EXPORT GDExtensionBool
footfall_godot_load(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library, GDExtensionInitialization* initialization) {
  api = {get_address, library};
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, Initialize, Deinitialize};
  return true;
}

}  // namespace footfall::godot
