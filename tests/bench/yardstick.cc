// The reference pass in plain Eigen, one creature at a time. It is a program of its own, because
// Eigen is vectorised here and nowhere else. reference_bench runs it and reads what it writes.
#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <vector>

#include "tests/bench/reference_scene.h"

namespace footfall::reference {
namespace {

using V = Eigen::Vector3f;
using Q = Eigen::Quaternionf;

struct Transform {
  Q q;
  V t;
};
using Pose = std::array<Transform, kJoints>;

struct Input {
  Pose local;
  std::array<V, kLegs> foot;
  std::array<V, kLegs> normal;
  V look;
};

Q Between(const V& a, const V& b) {
  const float w = 1 + a.dot(b);
  const V c = w < 1e-6f ? V(-a.y(), a.x() - a.z(), a.y()) : V(a.cross(b));
  return Q(w, c.x(), c.y(), c.z()).normalized();
}

Q Aim(const V& forward, const V& up, const V& to, const V& pole) {
  const Q swing = Between(forward, to);
  return Between((swing * up).cross(to).normalized(), pole.cross(to).normalized()) * swing;
}

void ToModel(const Pose& local, Pose& model) {
  model[0] = local[0];
  for (int j = 1; j < kJoints; ++j) {
    const Transform& parent = model[kParents[j]];
    model[j] = {parent.q * local[j].q, parent.t + parent.q * local[j].t};
  }
}

[[gnu::flatten]] void Solve(const Input& in, Pose& out) {
  const V x = V::UnitX(), y = V::UnitY();
  Pose l = in.local, m;
  ToModel(l, m);
  for (int leg = 0; leg < kLegs; ++leg) {
    const int h = kHips[leg];
    const V upper = m[h + 1].t - m[h].t, lower = m[h + 2].t - m[h + 1].t;
    const V to = in.foot[leg] - m[h].t, dir = to.normalized();
    const float a = upper.norm(), b = lower.norm();
    const float d = std::clamp(to.dot(dir), std::abs(a - b) + 1e-4f, a + b);
    const float along = (a * a - b * b + d * d) / (2 * d);
    const V knee = dir * along + (x - dir * dir.x()).normalized() *
                                     std::sqrt(std::max(a * a - along * along, 0.f));
    const Q swing = Between(upper / a, knee.normalized()), thigh = swing * m[h].q;
    const Q shin = Between(swing * lower / b, (dir * d - knee).normalized()) * swing * m[h + 1].q;
    const Q ankle = shin * l[h + 2].q;
    l[h].q = m[kParents[h]].q.conjugate() * thigh;
    l[h + 1].q = thigh.conjugate() * shin;
    l[h + 2].q = shin.conjugate() * Aim(ankle * y, ankle * x, in.normal[leg], x) * ankle;
  }
  V forward = m[kHead].q * x, eye = m[kHead].t;
  for (int j = kHead; j > kHead - 3; --j) {
    const V offset = eye - m[j].t, to = in.look - m[j].t;
    const float p = forward.dot(offset);
    const float s = std::sqrt(std::max(to.dot(to) - offset.dot(offset) + p * p, 0.f));
    Q turn = Aim((offset + forward * (s - p)).normalized(), m[j].q * y, to.normalized(), y);
    if (j != kHead - 2) turn = Q(turn.w() + 1, turn.x(), turn.y(), turn.z()).normalized();
    l[j].q = m[kParents[j]].q.conjugate() * turn * m[j].q;
    forward = turn * forward;
    eye = m[j].t + turn * offset;
  }
  ToModel(l, out);
}

Input InputOf(const Problem& problem) {
  const auto vector = [](const Float3& v) { return V(v.x, v.y, v.z); };
  Input input;
  for (int j = 0; j < kJoints; ++j) {
    const Float4& q = problem.rotations[j];
    input.local[j] = {Q(q.w, q.x, q.y, q.z), vector(kOffsets[j])};
  }
  std::ranges::transform(problem.feet, input.foot.begin(), vector);
  std::ranges::transform(problem.normals, input.normal.begin(), vector);
  input.look = vector(problem.look);
  return input;
}

void Run() {
  std::vector<Input> inputs(kCreatures);
  std::ranges::transform(MakeProblems(), inputs.begin(), InputOf);
  std::vector<Pose> outputs(kCreatures);
  std::array<double, 41> seconds;
  for (double& sample : seconds) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < kCreatures; ++i) Solve(inputs[i], outputs[i]);
    asm volatile("" : : "r"(outputs.data()) : "memory");
    sample = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(seconds);
  std::fwrite(&seconds[seconds.size() / 2], sizeof(double), 1, stdout);
  for (const Pose& pose : outputs) {
    for (const auto& [q, t] : pose) {
      const Solved solved = {{q.x(), q.y(), q.z(), q.w()}, {t.x(), t.y(), t.z()}};
      std::fwrite(&solved, sizeof solved, 1, stdout);
    }
  }
}

}  // namespace
}  // namespace footfall::reference

int main() { footfall::reference::Run(); }
