#include "core/binding/match_names.h"

#include <string>
#include <string_view>

#include "absl/strings/ascii.h"

namespace footfall::binding {
namespace {

struct Name {
  int joint = 0;
  std::string_view whole;
  std::string letters;  // In lower case, with its digits, and without any namespace.
};

std::vector<Name> NamesOf(const Skeleton& skeleton) {
  std::vector<Name> names;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    Name& name = names.emplace_back(Name{joint, skeleton.joints[joint].name});
    for (const unsigned char letter : name.whole.substr(name.whole.find_last_of(":|") + 1)) {
      if (absl::ascii_ispunct(letter) || absl::ascii_isspace(letter)) continue;
      name.letters += absl::ascii_tolower(letter);
    }
  }
  return names;
}

bool AreEqual(const Name& a, const Name& b) { return a.whole == b.whole; }
bool HaveEqualLetters(const Name& a, const Name& b) { return a.letters == b.letters; }
bool DifferByPrefix(const Name& a, const Name& b) {
  return a.letters.ends_with(b.letters) || b.letters.ends_with(a.letters);
}

// Pairs the names that are like each other and like no third, and takes them off both lists.
void PairNames(bool (*alike)(const Name&, const Name&), std::vector<Name>& ours,
               std::vector<Name>& theirs, std::vector<int>& matches) {
  std::vector<int> our_likes(kMaxJoints);
  std::vector<int> their_likes(kMaxJoints);
  for (const Name& our : ours) {
    for (const Name& their : theirs) {
      if (!alike(our, their)) continue;
      ++our_likes[our.joint];
      ++their_likes[their.joint];
      matches[our.joint] = their.joint;
    }
  }
  std::vector<bool> taken(kMaxJoints);
  for (const Name& our : ours) {
    int& match = matches[our.joint];
    if (our_likes[our.joint] == 1 && their_likes[match] == 1) {
      taken[match] = true;
    } else {
      match = kNoJoint;
    }
  }
  std::erase_if(ours, [&](const Name& our) { return matches[our.joint] != kNoJoint; });
  std::erase_if(theirs, [&](const Name& their) { return taken[their.joint]; });
}

}  // namespace

std::vector<int> MatchNames(const Skeleton& rig, const Skeleton& other) {
  std::vector<Name> ours = NamesOf(rig);
  std::vector<Name> theirs = NamesOf(other);
  std::vector<int> matches(rig.size(), kNoJoint);
  for (const auto alike : {AreEqual, HaveEqualLetters, DifferByPrefix}) {
    PairNames(alike, ours, theirs, matches);
  }
  return matches;
}

}  // namespace footfall::binding
