using System.Runtime.InteropServices;

namespace Footfall.Tests;

internal static class DisposalTests {
  public static void DisposingTwiceIsHarmlessAndLaterCallsThrow() {
    World world = new World().WithFoxes();
    Tick tick = world.Step(Dt);
    Expect(IsAlive(world.DangerousGetHandle()));
    world.Dispose();
    world.Dispose();
    Expect(!IsAlive(world.DangerousGetHandle()));
    ExpectThrows<ObjectDisposedException>(() => _ = tick.Poses[0]);
    ExpectThrows<ObjectDisposedException>(() => world.Step(Dt));
    ExpectThrows<ObjectDisposedException>(() => world.GetCreature(1).SetRoot(default));
  }

  public static void WorldOutlivesItsRigClipAndGround() {
    using var world = new World();
    Rig rig = Rig.Create(Fox.Joints);
    Clip clip = Clip.Create(rig, Nodding);
    var ground = Floor();
    world.SetGround(ground);
    world.Spawn(1, rig).Play(clip);
    foreach (var handle in new IDisposable[] { rig, clip, ground }) handle.Dispose();
    Expect(world.EventsOf(60).Any(happened => happened.Type == CreatureEventType.ActionEnd));
    ExpectThrows<ObjectDisposedException>(() => world.Spawn(2, rig));
    ExpectThrows<ObjectDisposedException>(() => world.GetCreature(1).SetBase(new[] { Nod, clip }));
    ExpectThrows<ObjectDisposedException>(() => world.SetGround(ground));
  }

  public static void DisposalWaitsForTheStep() {
    World? world = null;
    world = new World(parallelFor: (count, work) => {
      Task.Run(world!.Dispose).Wait();
      Expect(IsAlive(world.DangerousGetHandle()));
      Parallel.For(0, count, work);
    }).WithFoxes(40);
    ExpectEqual(world.Step(Dt).Number, 1UL);
    Expect(!IsAlive(world.DangerousGetHandle()));
  }

  public static void AnotherThreadMayDisposeAtAnyTime() {
    for (int round = 0; round < 200; ++round) {
      World world = new World().WithFoxes(3);
      using var started = new ManualResetEventSlim();
      Task walking = Task.Run(() => ExpectThrows<ObjectDisposedException>(() => {
        started.Set();
        world.Walk(int.MaxValue);
      }));
      started.Wait();
      Thread.SpinWait(50 * round);
      world.Dispose();
      walking.Wait();
      Expect(!IsAlive(world.DangerousGetHandle()));
    }
  }

  public static void ForgottenWorldIsFinalisedThoughItsCallbackHoldsIt() {
    IntPtr handle = Forget(world => world.DangerousGetHandle());
    Collect();
    Expect(!IsAlive(handle));
  }

  public static void TickKeepsItsWorldAlive() {
    Tick tick = Forget(world => world.Step(Dt));
    Collect();
    ExpectEqual(tick.Poses[39].Creature, 40UL);
  }

  // The library has room for 65,536 handles, of which this leaves one free.
  public static void EveryKindOfHandleIsGivenBack() {
    Func<IDisposable>[] makers = {
      () => new World(), () => new PoseEncoder(), () => new PoseDecoder(),
      () => new Predictor(Fox), () => new PoseBinding(Fox, Fox.Joints),
      () => Rig.Create(Fox.Joints), Floor,
      () => Clip.Create(Fox, Nodding),
    };
    void MakeEach() => Array.ForEach(makers, make => make().Dispose());
    MakeEach();
    var others = new List<PoseDecoder>();
    Collect();
    ExpectRefused(Status.Limit, "handles are alive", () => {
      while (true) others.Add(new PoseDecoder());
    });
    others[0].Dispose();
    try {
      MakeEach();
      MakeEach();
    } finally {
      others.ForEach(other => other.Dispose());
    }
  }

  // On a thread of its own, so that no stack is left with a reference to the world.
  private static T Forget<T>(Func<World, T> keep) {
    T kept = default!;
    var thread = new Thread(() => {
      World? world = null;
      world = new World(parallelFor: (_, _) => GC.KeepAlive(world)).WithFoxes(40);
      kept = keep(world);
    });
    thread.Start();
    thread.Join();
    return kept;
  }

  private static Ground Floor() =>
      new(new[] { new Heightfield { Columns = 2, Rows = 2, Heights = new float[4] } });

  private static void Collect() {
    GC.Collect();
    GC.WaitForPendingFinalizers();
  }

  private static bool IsAlive(IntPtr world) =>
      footfall_world_hash(world, out _) != Status.InvalidHandle;

  [DllImport("footfall")]
  private static extern Status footfall_world_hash(IntPtr world, out ulong hash);
}
