namespace Footfall.Tests;

// What the tests share. package-test leaves the files in the working folder.
internal static class Scene {
  public const double Dt = 1 / 60.0;

  public static readonly Rig Fox = Rig.Load(File.ReadAllBytes("quadruped.creature"));
  public static readonly Rig Biped = Rig.Load(File.ReadAllBytes("biped.creature"));
  public static readonly int Head = Fox.Joints.Select(joint => joint.Name).ToList().IndexOf("head");

  public static readonly Ground Ramp = new(new[] {
    new Heightfield {
      Origin = new Point(-100, 0, -100), CellSize = 200, Columns = 2, Rows = 2,
      Heights = new float[] { -10, -10, 10, 10 }, Surfaces = new uint[] { 7, 7, 7, 7 },
    },
  });

  public static readonly Quat Nodded = new(MathF.Sin(0.3f), 0, 0, MathF.Cos(0.3f));

  public static readonly Track[] Nodding = {
    new Track("head") {
      RotationTimesSeconds = new[] { 0, 0.25f, 0.5f },
      Rotations = new[] { Quat.Identity, Nodded, Quat.Identity },
    },
  };

  public static readonly Clip Nod =
      Clip.Create(Fox, Nodding, "nod", markers: new[] { new Marker("thère", 0.25f) });

  public static World WithFoxes(this World world, int count = 1, BodyMode mode = BodyMode.Placed) {
    world.SetGround(Ramp);
    for (ulong id = 1; id <= (ulong)count; ++id) world.Spawn(id, Fox, RootAt(id, 0), mode: mode);
    return world;
  }

  // Walks every creature up the ramp at 1 m/s.
  public static Tick Walk(this World world, int ticks) {
    Tick tick = world.Step(Dt);
    for (int i = 1; i < ticks; ++i) {
      foreach (CreaturePose pose in tick.Poses) {
        world.GetCreature(pose.Creature).SetRoot(RootAt(pose.Creature, tick.TimeSeconds));
      }
      tick = world.Step(Dt);
    }
    return tick;
  }

  public static List<CreatureEvent> EventsOf(this World world, int ticks) =>
      Enumerable.Range(0, ticks).SelectMany(_ => world.Step(Dt).Events).ToList();

  public static JointTransform[] PoseOf(this World world, ulong id = 1) {
    var pose = new JointTransform[Fox.Joints.Count];
    world.GetCreature(id).CopyPose(pose);
    return pose;
  }

  public static Vec3 HeadOf(ReadOnlySpan<JointTransform> pose) {
    var model = new Matrix[Fox.Joints.Count];
    Fox.LocalToModel(pose, model);
    return model[Head].Translation;
  }

  public static Root RootAt(ulong id, double time) => new(new Point(id - 1, time / 10, time));
}
