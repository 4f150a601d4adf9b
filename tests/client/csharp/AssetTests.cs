namespace Footfall.Tests;

internal static class AssetTests {
  public static void RigTellsWhatItFoundAndIsMadeAgainFromThat() {
    ExpectEqual(Fox.Legs.Count, 4);
    Expect(Fox.Legs.All(leg => leg.Joints.Contains(leg.FootJoint) && leg.Toe.Z > leg.Heel.Z));
    Expect(Fox.Hitboxes.Any(box => box.Joint == Head && box.Radius > 0));
    Expect(Fox.Height > Fox.LegLength && Fox.LegLength > 0);
    using Rig again = Rig.Create(Fox.Joints, specJson: Fox.SpecJson);
    ExpectEqual(again.Id, Fox.Id);
    ExpectRefused(Status.InvalidArgument, "index", () => Fox.LoadClip(Fox.ClipCount));
  }

  public static void SkinGivesSkinPointsAndALoneJointADoubt() {
    var identity = new Matrix();
    for (int i = 0; i < 4; ++i) identity[i, i] = 1;
    var skin = new Skin {
      Positions = new[] { new Vec3(1, 2, 3) },
      Slots = new ushort[4],
      Weights = new float[] { 1, 0, 0, 0 },
      Joints = new[] { 0 },
      InverseBinds = new[] { identity },
    };
    var joints = new[] {
      new RigJoint("bödy", -1, JointTransform.Identity),
      new RigJoint("top", 0, new JointTransform(new Vec3(0, 1, 0), Quat.Identity)),
    };
    using Rig rig = Rig.Create(joints, skins: new[] { skin });
    ExpectEqual(rig.Joints[0].Name, "bödy");
    ExpectEqual(rig.Joints[0].SkinLocal.Span[0], new Vec3(1, 2, 3));
    Expect(rig.Doubts.Any(doubt => doubt.Contains("leg")));
  }

  public static void FileLoadsInUnitysConvention() {
    using Rig rig = Rig.Load(File.ReadAllBytes("quadruped.creature"), Convention.Unity);
    ExpectNear(rig.Legs[0].Toe.X, -Fox.Legs[0].Toe.X, 1e-6);
    using var world = new World(Convention.Unity);
    ExpectRefused(Status.InvalidArgument, "convention", () => world.Spawn(1, Fox));
    world.Spawn(1, rig, scale: 2);
    ExpectEqual(world.Step(Dt).Poses[0].Scale, 2);
  }

  public static void FilesClipIsFoundByIndexAndName() {
    using Rig rig = Rig.Load(File.ReadAllBytes("animated.creature"));
    using Clip last = rig.LoadClip(rig.ClipCount - 1), named = rig.LoadClip(last.Name);
    Expect(named.Id == last.Id && named.DurationSeconds > 1);
  }

  public static void CyclesEndAsTheyBegin() {
    using var cycles = new Cycles(Fox);
    Cycle walk = cycles.Loops[1];
    ExpectEqual((walk.Name, walk.Markers.Count), ("walk", 8));
    Expect(walk.Velocity.Z > 0);
    JointTransform[] first = new JointTransform[Fox.Joints.Count], last = [.. first];
    cycles.CopyPose(1, 0, first);
    cycles.CopyPose(1, walk.FrameCount - 1, last);
    Expect(first.SequenceEqual(last) && first[0].Scale.X > 0);
    ExpectRefused(Status.InvalidArgument, "frame", () => cycles.CopyPose(1, walk.FrameCount, last));
  }

  public static void ClipTellsWhatItWasGiven() {
    ExpectEqual((Nod.Name, Nod.DurationSeconds), ("nod", 0.5f));
    ExpectEqual(Nod.Markers.Single(), new Marker("thère", 0.25f));
  }

  public static void BindingFollowsJointsInAnotherOrder() {
    int last = Fox.Joints.Count - 1;
    RigJoint[] reversed = Fox.Joints.Reverse().Select(joint => new RigJoint(
        joint.Name, joint.Parent < 0 ? -1 : last - joint.Parent, joint.RestLocal)).ToArray();
    using var binding = new PoseBinding(Fox, reversed);
    ExpectEqual(binding.GetJoint(Head), last - Head);
    using World world = new World().WithFoxes();
    world.Walk(20);
    var bound = new JointTransform[reversed.Length];
    binding.Apply(world.PoseOf(), bound);
    ExpectNear(HeadOf(bound.Reverse().ToArray()).Y, HeadOf(world.PoseOf()).Y, 1e-4);
  }

  public static void GroundAnswersAProbe() {
    using var floor = new Ground(meshes: new[] {
      new GroundMesh {
        Origin = new Point(0, 2, 0), Indices = new[] { 0, 1, 2 }, Surfaces = new uint[] { 5 },
        Vertices = new[] { new Vec3(-9, 0, -9), new Vec3(9, 0, -9), new Vec3(0, 0, 9) },
      },
    });
    var probe =
        new Probe { Origin = new Point(0, 5, 1), Direction = new Vec3(0, -1, 0), Length = 9 };
    Sample sample = floor.Cast(probe);
    ExpectEqual((sample.Contact, sample.Surface), (Contact.Hit, 5U));
    ExpectNear(sample.Point.Y, 2, 1e-5);
    ExpectNear(Ramp.Cast(probe).Point.Y, 0.1, 1e-4);
  }
}
