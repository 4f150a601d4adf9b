namespace Footfall.Tests;

internal static class WorldTests {
  public static void CallsForManyAreThoseForOne() {
    using World each = new World().WithFoxes(2), all = new World().WithFoxes(2);
    each.SetGround(null);
    all.SetGround(null);
    int answered = 0;
    for (int frame = 0; frame < 60; ++frame) {
      Root[] roots = { new(new Point(0, 0, frame * Dt)), new(new Point(1, 0, frame * Dt), 0.1f) };
      each.GetCreature(1).SetRoot(roots[0]);
      each.GetCreature(2).SetRoot(roots[1]);
      all.SetRoots(new ulong[] { 1, 2 }, roots);
      foreach (Probe probe in each.Step(Dt).Probes) each.AddSample(Ramp.Cast(probe));
      Sample[] samples = all.Step(Dt).Probes.Select(Ramp.Cast).ToArray();
      all.AddSamples(samples);
      answered += samples.Length;
    }
    Expect(answered > 10);
    var poses = new JointTransform[2 * Fox.Joints.Count];
    all.CopyPoses(poses);
    Expect(poses.SequenceEqual(each.PoseOf(1).Concat(each.PoseOf(2))));
    all.Despawn(1);
    ExpectEqual(all.Step(Dt).Poses.Single().Creature, 2UL);
  }

  public static void ProbesKeepToTheirBudget() {
    using World world = new World(maxProbes: 3).WithFoxes(9);
    world.SetGround(null);
    ExpectEqual(world.Step(Dt).Probes.Count, 3);
  }

  public static void PlatformCarriesARoot() {
    using var world = new World();
    world.SetPlatform(4, new Point(10, 20, 30), Quat.Identity);
    world.Spawn(1, Fox, new Root(new Point(1, 0, 0), platform: 4));
    ExpectEqual(world.LocateRoot(world.Step(Dt).Poses[0].Root).Position, new Point(11, 20, 30));
    ExpectEqual(world.GetPlatform(4).Position, new Point(10, 20, 30));
    world.RemovePlatform(4);
    ExpectEqual(world.Step(Dt).Poses[0].Root.Platform, 0U);
  }

  public static void StimulusDrawsTheGaze() {
    using World world = new World().WithFoxes();
    world.AddStimulus(8, new Point(0.5, 0.5, 2), lifetimeSeconds: 9, kind: 6, living: true);
    Expect(world.EventsOf(300).Any(
        gaze => gaze is { Type: CreatureEventType.Gaze, Target: 8, TargetKind: 6 }));
  }

  public static void RayHitsThePastPose() {
    using World world = new World(historySeconds: 1).WithFoxes();
    double then = world.Walk(30).TimeSeconds;
    world.Walk(40);
    var pose = new JointTransform[Rig.MaxJoints];
    Point root = world.GetCreature(1).CopyPastPose(then, pose).Root.Position;
    Vec3 head = HeadOf(pose);
    var beside = new Point(root.X + head.X + 5, root.Y + head.Y, root.Z + head.Z + 0.03);
    var left = new Vec3(-1, 0, 0);
    Expect(world.Raycast(then, beside, left, 10, out Hit hit));
    ExpectEqual((hit.Creature, hit.Joint, hit.Inside), (1UL, Head, false));
    Expect(!world.Raycast(then, beside, left, 10, out _, ignore: new ulong[] { 1 }));
    var hits = new Hit[4];
    ExpectEqual(world.OverlapSphere(then, hit.Point, 0.1f, hits), 1);
    ExpectEqual(hits[0].Creature, 1UL);
  }

  public static void RestoredWorldGoesOnToTheSameBits() {
    using World first = new World().WithFoxes(3), second = new World().WithFoxes(0);
    first.GetCreature(2).Play(Nod, ending: Ending.Loop);
    first.Walk(20);
    byte[] saved = first.Save();
    ExpectRefused(Status.NotFound, "clip", () => second.Restore(saved, new[] { Fox }));
    second.Restore(saved, new[] { Biped, Fox }, new[] { Nod });
    first.Walk(20);
    second.Walk(20);
    ExpectEqual(second.GetStateHash(), first.GetStateHash());
  }

  public static void DecodedPoseIsWithinAMillimetre() {
    using World world = new World().WithFoxes(2);
    using var encoder = new PoseEncoder();
    using var decoder = new PoseDecoder();
    world.Walk(40);
    encoder.Encode(world);
    decoder.AddRig(Fox);
    PoseRecords records = encoder.GetRecords(1);
    ExpectEqual(decoder.Decode(records.Key.Concat(records.Delta).ToArray()).Single().Creature, 2UL);
    var pose = new JointTransform[decoder.JointCount];
    decoder.CopyPoses(pose);
    ExpectNear(HeadOf(pose).Y, HeadOf(world.PoseOf(2)).Y, 0.001);
    decoder.Forget(2);
    ExpectThrows<FootfallException>(() => decoder.Decode(records.Delta.ToArray()), "key");
  }
}
