// What the programs here share. They must work out the same inputs on every platform, so they call
// no libm, and their random numbers do not depend on the order of evaluation.
#ifndef FOOTFALL_TESTS_SUPPORT_H_
#define FOOTFALL_TESTS_SUPPORT_H_

#include "footfall.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// Ends the program unless the call gives FOOTFALL_OK.
#define CHECK(call) check_status(call, #call)
void check_status(FootfallStatus status, const char* call);
void fail(const char* what, const char* why);

void mix_bytes(uint64_t* hash, const void* bytes, size_t count);
void mix_text(uint64_t* hash, const char* text);
#define MIX(hash, value) mix_bytes(hash, &(value), sizeof(value))
// The fields from `first` to `last`, which must have no padding or pointer among them.
#define MIX_FIELDS(hash, value, first, last) \
  mix_bytes(hash, &(value).first,            \
            (const char*)&(value).last - (const char*)&(value).first + sizeof((value).last))

// From -1 to 1.
float noise(int seed, int index);
// A triangle wave from -1 to 1, with a period of 4.
double wave(double x);
FootfallQuat rotation_of(float x, float y, float z);

// From metres along glTF's axes, which are left, up and forward.
FootfallPoint point_in(FootfallConvention convention, double x, double y, double z);
FootfallVec3 vector_in(FootfallConvention convention, double x, double y, double z);
float metre_in(FootfallConvention convention);

FootfallRig load_rig(const char* path, FootfallConvention convention);
FootfallRigInfo info_of(FootfallRig rig);

// Bumps, with stairs ahead of x = 0 and a wall across z = 4 at x = 10 and beyond.
FootfallGround make_ground(FootfallConvention convention);
FootfallRoot root_on(FootfallGround ground, FootfallConvention convention, double x, double z);

#endif  // FOOTFALL_TESTS_SUPPORT_H_
