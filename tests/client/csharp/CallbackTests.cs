namespace Footfall.Tests;

internal static class CallbackTests {
  public static void JobSystemGivesTheSameBits() {
    int calls = 0;
    ExpectEqual(HashWith((count, work) => {
      if (++calls % 10 == 0) GC.Collect();
      Parallel.For(0, count, work);
    }), HashWith(null));
    Expect(calls >= 30);
  }

  public static void FaultyJobSystemStillRunsEachJobOnce() {
    ulong wanted = HashWith(null);
    ExpectEqual(HashWith((_, _) => { }), wanted);
    ExpectEqual(HashWith((count, work) => Parallel.For(-count, 2 * count, work)), wanted);
    ExpectEqual(HashWith((count, work) => Task.Run(() => Parallel.For(0, count, work))), wanted);
  }

  public static void JobSystemsExceptionComesOutOfAWholeStep() {
    bool broken = true;
    using World world = new World(parallelFor: (_, _) => {
      if (broken) throw new TimeoutException("no workers");
    }).WithFoxes(40);
    using World plain = new World().WithFoxes(40);
    using var encoder = new PoseEncoder();
    ExpectThrows<TimeoutException>(() => world.Step(Dt), "no workers");
    plain.Step(Dt);
    ExpectThrows<TimeoutException>(() => encoder.Encode(world), "no workers");
    broken = false;
    world.Walk(10);
    plain.Walk(10);
    ExpectEqual(world.GetStateHash(), plain.GetStateHash());
  }

  public static void CallbackCannotChangeItsWorld() {
    World? world = null;
    using (world = new World(parallelFor: (_, _) => world!.Despawn(1)).WithFoxes(40)) {
      ExpectRefused(Status.WrongState, "middle of a step", () => world.Step(Dt));
    }
  }

  public static void PredictorRunsAheadToTheAuthoritysPose() {
    using World authority = new World().WithFoxes(1, BodyMode.Steered);
    using var predictor = new Predictor(Fox, Ramp.Cast);
    ExpectRefused(Status.WrongState, "", () => predictor.Step(Dt));
    Correct(predictor, authority);
    foreach (World world in new[] { predictor, authority }) {
      world.GetCreature(1).SetIntent(new Vec3(0, 0, 1.5f));
      world.EventsOf(60);
      Expect(world.Step(Dt).Poses[0].Root.Position.Y > 0.05);
    }
    ExpectNear(HeadOf(predictor.PoseOf()).Y, HeadOf(authority.PoseOf()).Y, 1e-5);
  }

  public static void CastersExceptionComesOutOfTheStep() {
    using World authority = new World().WithFoxes(1, BodyMode.Steered);
    using var predictor = new Predictor(Fox, _ => throw new TimeoutException("no physics"));
    Correct(predictor, authority);
    ExpectThrows<TimeoutException>(() => predictor.EventsOf(60), "no physics");
    predictor.SetGround(Ramp);
    ExpectEqual(predictor.Step(Dt).Poses.Count, 1);
  }

  private static ulong HashWith(ParallelFor? parallelFor) {
    using World world = new World(parallelFor: parallelFor).WithFoxes(100);
    world.Walk(30);
    return world.GetStateHash();
  }

  private static void Correct(Predictor predictor, World authority) {
    authority.Step(Dt);
    CreatureState state = authority.GetCreature(1).GetState();
    predictor.Correct(1, state.TimeSeconds, state.Snapshot.ToArray(), state.Probes.ToArray());
  }
}
