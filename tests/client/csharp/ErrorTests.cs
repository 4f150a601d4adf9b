namespace Footfall.Tests;

internal static class ErrorTests {
  public static void RefusalHasTheLibrarysMessage() {
    byte[] file = File.ReadAllBytes("quadruped.creature");
    file[file.Length / 2] ^= 1;
    ExpectRefused(Status.Damaged, "", () => Rig.Load(file));
    ExpectRefused(Status.NotFound, "no clip \"größe\"", () => Fox.LoadClip("größe"));
    ExpectRefused(Status.InvalidArgument, "spec_json", () => Rig.Create(Fox.Joints, specJson: "{"));
    ExpectRefused(Status.InvalidArgument, "history_s", () => _ = new World(historySeconds: -1));
    ExpectRefused(Status.InvalidArgument, "instruction_set",
                  () => _ = new World(instructionSet: "?"));

    using World world = new World().WithFoxes();
    ExpectRefused(Status.InvalidArgument, "dt_s", () => world.Step(0));
    world.Step(Dt);
    ExpectRefused(Status.ShortBuffer, "room for 3", () => world.CopyPoses(new JointTransform[3]));
    ExpectRefused(Status.WrongState, "history_s",
                  () => world.Raycast(0, default, default, 1, out _));
  }

  public static void NullsAreRefused() {
    using var world = new World();
    ExpectRefused(Status.InvalidHandle, "rig: is null", () => world.Spawn(1, null!));
    ExpectRefused(Status.InvalidArgument, "name", () => world.GetCreature(1).SetChannel(null!, 1));
    ExpectRefused(Status.InvalidArgument, "zero character", () => Fox.LoadClip("a\0b"));
    ExpectThrows<ArgumentNullException>(() => default(Creature).SetHidden(true));
    ExpectEqual(default(Tick).Events.ToArray().Length, 0);
  }

  public static void ListsThatShareACountMustAgree() {
    using var world = new World();
    static void Refused(string field, Action call) =>
        ExpectRefused(Status.InvalidArgument, $"{field}: ", call);
    Refused("roots", () => world.SetRoots(new ulong[2], new Root[1]));
    Refused("speeds", () => world.GetCreature(1).SetBase(new[] { Nod, Nod }, new float[1]));
    Refused("Heights", () => _ = new Ground(new[] { new Heightfield { Columns = 9, Rows = 9 } }));
    Refused("Indices", () => _ = new Ground(
        meshes: new[] { new GroundMesh { Indices = new int[4] } }));
    Refused("Slots", () => Rig.Create(
        Fox.Joints, skins: new[] { new Skin { Positions = new Vec3[9] } }));
    Refused("Rotations", () => Clip.Create(
        Fox, new[] { new Track("head") { RotationTimesSeconds = new float[2] } }));
    ExpectRefused(Status.ShortBuffer, "room for 1", () => Fox.LocalToModel(
        new JointTransform[Rig.MaxJoints], new Matrix[1]));
  }

  public static void RefusedInputStillGivesTheTick() {
    using World world = new World().WithFoxes(2);
    var nowhere = new Root(new Point(double.NaN, 0, 0));
    world.GetCreature(2).SetRoot(nowhere);
    Tick tick = ExpectThrows<InputsRefusedException>(() => world.Step(Dt), "position_m").Tick;
    ExpectEqual((tick.Number, tick.Poses.Count), (1UL, 2));

    world.GetCreature(2).SetRoot(nowhere);
    Expect(!world.TryStep(Dt, out tick));
    Expect(world.TryStep(Dt, out Tick next) && next.Failures.Count == 0);
    Failure failure = tick.Failures.Single();
    ExpectEqual((failure.Creature, failure.Status), (2UL, Status.InvalidArgument));
    Expect(failure.Message.Contains("not finite"));
  }

  public static void StaleListThrows() {
    using World world = new World().WithFoxes();
    Tick first = world.Step(Dt);
    ExpectThrows<ArgumentOutOfRangeException>(() => _ = first.Poses[1]);
    CreatureState state = world.GetCreature(1).GetState();
    world.GetCreature(1).GetState();
    ExpectThrows<InvalidOperationException>(() => state.Snapshot.ToArray(), "next GetState");
    using var encoder = new PoseEncoder();
    encoder.Encode(world);
    PoseRecords records = encoder.GetRecords(0);
    encoder.Encode(world);
    ExpectThrows<InvalidOperationException>(() => records.Delta.ToArray(), "next Encode");
    world.Step(Dt);
    ExpectThrows<InvalidOperationException>(() => _ = first.Poses[0], "next Step");
  }
}
