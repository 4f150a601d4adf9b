// Reads frames with nothing but the decoder's library.
#include "core/codec/decoder.h"

int main() {
  footfall::PoseDecoder decoder;
  const bool takes_empty = decoder.Decode("").ok();
  const bool refuses_truncated = absl::IsDataLoss(decoder.Decode("\x7f").status());
  return takes_empty && refuses_truncated ? 0 : 1;
}
