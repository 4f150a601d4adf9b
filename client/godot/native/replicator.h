// Writes the packets of a world for one peer.
#pragma once

#include "client/godot/native/classes.h"

namespace footfall::godot {

class Replicator : public NativeClass {
 public:
  static constexpr char kName[] = "FootfallNativeReplicator";
  static constexpr char kBase[] = "RefCounted";
  using NativeClass::NativeClass;
  ~Replicator() { footfall_replicator_destroy(handle_); }

  void Open(const Variant& world);
  // With a radius of zero, every creature is in view.
  void Change(const Variant& around, const Variant& centre, const Variant& radius,
              const Variant& rate_hz, const Variant& bytes_per_s);
  // The packets that are due.
  Variant Write();
  // A bad one changes nothing, and is not reported, since any peer could fill the log with those.
  void Receive(const Variant& acknowledgement);

 private:
  FootfallReplicator handle_ = nullptr;
};

}  // namespace footfall::godot
