#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace footfall {

// A test with a folder of its own for the files that it reads.
class ScratchTest : public testing::Test {
 protected:
  ScratchTest() { std::filesystem::create_directories(folder_); }
  ~ScratchTest() override { std::filesystem::remove_all(folder_); }

  std::string PathOf(const std::string& name) const { return folder_ / name; }

  std::string Save(const std::string& name, const std::string& bytes) const {
    std::ofstream(PathOf(name), std::ios::binary) << bytes;
    return PathOf(name);
  }

 private:
  std::filesystem::path folder_ =
      testing::TempDir() + "footfall_import_" + std::to_string(getpid());
};

}  // namespace footfall
