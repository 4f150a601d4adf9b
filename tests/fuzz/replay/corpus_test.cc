#include <gtest/gtest.h>

#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

using Corpus = testing::TestWithParam<Target>;

TEST_P(Corpus, SoundInputIsTakenAndBadInputIsRefused) {
  const Target& target = GetParam();
  const auto files = ReadCorpus(target.name);
  ASSERT_FALSE(files.empty());
  for (const auto& [name, input] : files) {
    absl::Status status;
    ASSERT_NO_THROW(status = target.run(input)) << name;
    EXPECT_NE(status.ok(), IsNamedBad(name)) << name << ": " << status;
  }
  for (const std::string& seed : target.make_seeds()) EXPECT_EQ(target.run(seed), absl::OkStatus());
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Corpus, testing::ValuesIn(kTargets));

}  // namespace
}  // namespace footfall::fuzz
