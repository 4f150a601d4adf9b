// Puts right the checksums of bytes that have been changed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "footfall/v1/archive.pb.h"

namespace footfall::fuzz {

std::string MendFrame(std::string_view frame);
std::string MendSnapshot(std::string_view snapshot);  // Or whatever else is in an `Envelope`.
std::string MendSavedWorld(std::string_view saved);

// The pieces that parse, whatever their checksums say.
std::vector<v1::ArchivePiece> SalvagePieces(std::string_view archive);

// Mends the snapshots within them too.
std::string JoinPieces(std::vector<v1::ArchivePiece> pieces);

}  // namespace footfall::fuzz
