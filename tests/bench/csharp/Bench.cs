// Times a tick through C#, with its inputs given and its probes and all its poses copied out,
// against the same in C and against World::Step alone. Three worlds walk one crowd over hills, in
// turns.
using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Footfall.Bench;

internal sealed unsafe class Bench : IDisposable {
  private const double Dt = 1 / 60.0;
  private const string Host = "host";

  // The later find their branches predicted and the earlier's data in the cache, so a round is a
  // tick in each order.
  private static readonly int[][] Orders = {
    [0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2],
  };

  private readonly World[] _worlds = { new(), new(), new() };
  private readonly Ground _hills = Hills();
  private readonly ulong[] _ids;
  private readonly Root[] _roots;
  private readonly Probe[] _probes;
  private readonly Sample[] _samples;
  private readonly JointTransform[] _posesOfC;
  private readonly JointTransform[] _posesOfCSharp;
  private int _sampleCount;
  private int _probeCount;
  private int _frame;

  private Bench(Rig rig, int creatures) {
    _ids = Enumerable.Range(1, creatures).Select(id => (ulong)id).ToArray();
    _roots = new Root[creatures];
    _probes = new Probe[64 * creatures];
    _samples = new Sample[_probes.Length];
    _posesOfC = new JointTransform[creatures * rig.Joints.Count];
    _posesOfCSharp = new JointTransform[_posesOfC.Length];
    PrepareInputs();
    foreach (World world in _worlds) {
      for (int i = 0; i < creatures; ++i) world.Spawn(_ids[i], rig, _roots[i]);
    }
  }

  public void Dispose() {
    foreach (World world in _worlds) world.Dispose();
    _hills.Dispose();
  }

  private static void Main(string[] args) {
    foreach (Type user in new[] { typeof(World), typeof(Bench) }) {
      NativeLibrary.SetDllImportResolver(
          user.Assembly, (_, _, _) => NativeLibrary.GetMainProgramHandle());
    }
    using Rig rig = Rig.Load(File.ReadAllBytes(args[0]));
    foreach (int creatures in new[] { 1, 100, 4096 }) {
      using var bench = new Bench(rig, creatures);
      bench.Compare(Math.Max(25, 20_000 / creatures));
    }
  }

  private void Compare(int rounds) {
    double[][] times = Enumerable.Range(0, rounds).Select(_ => TimeRound()).ToArray();
    if (_worlds.DistinctBy(world => world.GetStateHash()).Count() != 1 ||
        !_posesOfC.SequenceEqual(_posesOfCSharp)) {
      throw new InvalidOperationException("the three worlds differ");
    }
    double Median(Func<double[], double> of) => times.Select(of).Order().ElementAt(rounds / 2);
    Console.WriteLine(
        $"{_ids.Length,5} creatures: World::Step takes " +
        $"{Median(ns => ns[0]) / Orders.Length / _ids.Length:F0} ns each, " +
        $"C {Median(ns => ns[1] / ns[0]):F3} times that, " +
        $"and C# {Median(ns => ns[2] / ns[0]):F3}, or {Median(ns => ns[2] / ns[1]):F3} times C");
  }

  private double[] TimeRound() {
    var ns = new double[_worlds.Length];
    foreach (int[] order in Orders) {
      foreach (int way in order) {
        World world = _worlds[way];
        ns[way] += way switch { 0 => TimeStep(world), 1 => TimeC(world), _ => TimeCSharp(world) };
      }
      PrepareInputs();
    }
    return ns;
  }

  private double TimeStep(World world) {
    GiveInputs(world);
    return TimeWorldStep(world, Dt);
  }

  private double TimeC(World world) {
    fixed (void* ids = _ids, roots = _roots, samples = _samples, poses = _posesOfC) {
      return TimeTickInC(
          world, Dt, ids, roots, _ids.Length, samples, _sampleCount, poses, _posesOfC.Length);
    }
  }

  private double TimeCSharp(World world) {
    long start = Stopwatch.GetTimestamp();
    GiveInputs(world);
    ResultList<Probe> probes = world.Step(Dt).Probes;
    probes.CopyTo(_probes);
    _probeCount = probes.Count;
    world.CopyPoses(_posesOfCSharp);
    return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
  }

  private void GiveInputs(World world) {
    world.SetRoots(_ids, _roots);
    world.AddSamples(_samples.AsSpan(0, _sampleCount));
  }

  // Each walks round a circle of its own, at its own speed.
  private void PrepareInputs() {
    for (int i = 0; i < _roots.Length; ++i) {
      double angle = i + _frame * Dt * (0.3 + i % 7 * 0.1);
      double x = 8 + i % 64 * 3 - 3 * Math.Cos(angle), z = 8 + i / 64 * 3 + 3 * Math.Sin(angle);
      _roots[i] = new Root(new Point(x, HeightAt(x, z), z), (float)(angle % Math.Tau));
    }
    ++_frame;
    _sampleCount = _probeCount;
    for (int i = 0; i < _sampleCount; ++i) _samples[i] = _hills.Cast(_probes[i]);
  }

  private static double HeightAt(double x, double z) => 0.4 * Math.Sin(x / 3) * Math.Cos(z / 4);

  private static Ground Hills() {
    const int Side = 256;
    var heights = new float[Side * Side];
    for (int i = 0; i < heights.Length; ++i) heights[i] = (float)HeightAt(i % Side, i / Side);
    return new Ground([new Heightfield { Columns = Side, Rows = Side, Heights = heights }]);
  }

  [DllImport(Host)]
  private static extern double TimeWorldStep(World world, double dt);

  [DllImport(Host)]
  private static extern double TimeTickInC(
      World world, double dt, void* ids, void* roots, int count, void* samples, int sampleCount,
      void* poses, int capacity);
}
