// Each of these keeps the last record that it sent, and sends another when the truth has strayed
// from what followers make of that: dead reckoning.
#pragma once

#include "core/replication/encoding/encoding.h"
#include "core/replication/format/motion_records.h"

namespace footfall::replication {

class RootEncoder {
 public:
  void Encode(const Encoding& encoding, bool posed);

 private:
  void Measure(const Encoding& encoding, const Root& root);
  bool HasStrayed(const Encoding& encoding, const Root& root);

  RootRecord sent_;
  Stamp stamp_ = 0;
  Root root_;                      // A tick ago.
  Rates rates_ = Rates::Zero();    // Over the last tick,
  Rates changes_ = Rates::Zero();  // and how they changed in it.
  Rates steady_ = Rates::Zero();   // The part of that which is expected to go on.
  Rates felt_error_ = Rates::Zero();
};

class PlatformEncoder {
 public:
  void Encode(const Platform& platform, double time_s, float dt_s, RecordLog& log);

 private:
  std::optional<Platform> before_;
  PlatformRecord sent_;
  Stamp stamp_ = 0;
};

class GazeEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  GazeRecord sent_;
  Stamp stamp_ = -1;
  Focus focus_;
  Vec3 idle_point_ = Vec3::Zero();
};

}  // namespace footfall::replication
