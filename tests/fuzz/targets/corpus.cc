#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

std::map<std::string, std::string> ReadCorpus(std::string_view target) {
  std::map<std::string, std::string> inputs;
  const std::filesystem::path folder = std::filesystem::path(FOOTFALL_CORPUS_DIR) / target;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(entry.path(), std::ios::binary);
    inputs[entry.path().filename()].assign(std::istreambuf_iterator(file), {});
  }
  return inputs;
}

}  // namespace footfall::fuzz
