using System.Numerics;

namespace Footfall.Tests;

internal static class CreatureTests {
  // An argument that the binding dropped, or mixed up with another, would make two hashes equal.
  public static void EachArgumentReachesTheWorld() {
    string moved = Fox.Controls.First(control => control.Moves && control.Turns).Name;
    ChannelInfo channel = Fox.Channels.First(channel => !channel.IsSwitch);
    var head = new JointMask(new[] { "head" });
    var point = new Point(0.1, 0.3, 0.2);
    Clip[] nod = { Nod };
    ExpectDistinct(BodyMode.Placed,
        fox => fox.Teleport(new Root(point)), fox => fox.SetRoot(new Root(point)),
        fox => fox.SetVelocity(new Vec3(3, 0, 0)), fox => fox.SetAirborne(true),
        fox => fox.LookAt(point), fox => fox.SetHidden(true),
        fox => fox.SetRoot(new Root(point, tilt: Nodded)), fox => fox.SetClings(true),
        fox => fox.SetPosture(Posture.Sit), fox => fox.SetPosture(Posture.Lie),
        fox => fox.MouthAt(point), fox => fox.Leap(point),
        fox => fox.Leap(point, takesOffInSeconds: 0.5f),
        fox => fox.Leap(point, landsInSeconds: 0.5f),
        fox => fox.SetGlide(Glide.Sliding), fox => fox.SetDetail(Detail.Legs),
        fox => fox.SetStyle(Gait.Gallop), fox => fox.SetStyle(height: 0.5f),
        fox => fox.SetStyle(stride: 0.5f), fox => fox.SetStyle(lift: 0.5f),
        fox => fox.SetStyle(bob: 0.5f), fox => fox.SetStyle(lameness: new[] { 0.5f }),
        fox => fox.SetChannel(channel.Name, (channel.Min + 3 * channel.Max) / 4),
        fox => fox.SetControl(moved, point), fox => fox.SetControl(moved, rotation: Nodded),
        fox => fox.SetControl(moved, point, weight: 0.5f),
        fox => fox.SetControl(moved, point, inWorld: true),
        fox => fox.SetControl(moved, point, easeSeconds: 2),
        fox => fox.SetBase(nod), fox => fox.SetBase(nod, new[] { 2f }),
        fox => fox.SetBase(nod, mask: head), fox => fox.SetBase(nod, blendSeconds: 2),
        fox => fox.SetBase(nod, rate: 2), fox => fox.SetBase(nod, locksFeet: false),
        fox => fox.SetBase(takesPoses: true),
        fox => fox.Play(Nod), fox => fox.Play(Nod, slot: 3),
        fox => fox.Play(Nod, ending: Ending.Hold),
        fox => fox.Play(Nod, mask: head), fox => fox.Play(Nod, mask: new(except: new[] { "head" })),
        fox => fox.Play(Nod, rate: 0.5f), fox => fox.Play(Nod, weight: 0.5f),
        fox => fox.Play(Nod, blendSeconds: 0.5f), fox => fox.Play(Nod, startSeconds: 0.1f),
        fox => fox.Play(Nod, additive: true), fox => fox.Play(Nod, letsGo: true),
        fox => fox.HandOver(), fox => fox.HandOver(head), fox => fox.HandOver(blendSeconds: 2));
    var push = new Vec3(1, 0.5f, 0);
    ExpectDistinct(BodyMode.Steered,
        fox => fox.SetIntent(push), fox => fox.SetIntent(push, -1),
        fox => fox.AddImpulse(push), fox => fox.AddImpulse(default, push),
        fox => fox.AddBlow("head", push));
  }

  public static void ActionGivesItsMarkerUntilItIsStopped() {
    using World world = new World().WithFoxes();
    Creature fox = world.GetCreature(1);
    static bool IsMarker(CreatureEvent happened) => happened.Type == CreatureEventType.Marker;
    fox.Play(Nod, slot: 2, Ending.Loop);
    CreatureEvent marker = world.EventsOf(30).Single(IsMarker);
    ExpectEqual((marker.Target, marker.Slot, marker.Marker), (Nod.Id, 2, 0));
    fox.Stop(slot: 2);
    Expect(!world.EventsOf(90).Any(IsMarker));
  }

  public static void HandedOverJointTakesTheGamesPose() {
    using World world = new World().WithFoxes();
    JointTransform[] pose = Fox.Joints.Select(joint => joint.RestLocal).ToArray();
    pose[Head].Rotation = Nodded;
    world.GetCreature(1).HandOver(blendSeconds: 0);
    world.GetCreature(1).SetPose(pose);
    world.Step(Dt);
    ExpectNear(world.PoseOf()[Head].Rotation.X, Nodded.X, 1e-4);
  }

  public static void ControlReportsHowFarItMissed() {
    using World world = new World().WithFoxes();
    ControlInfo control = Fox.Controls.First(control => control.Name.Contains("_ik"));
    world.GetCreature(1).SetControl(control.Name, new Point(0, 0, 10), easeSeconds: 0);
    ControlResult result = world.Walk(30).Controls.Single();
    ExpectEqual(Fox.Controls[result.Control], control);
    ExpectNear(result.MissedBy, 9, 1);
  }

  public static void CommandedFootLandsWhereItWasSent() {
    const string Spec = """{"stepping": {"mode": "STEPPING_MODE_REACTIVE"}}""";
    using Rig rig = Rig.Create(Biped.Joints, specJson: Spec);
    using var world = new World();
    Creature walker = world.Spawn(1, rig);
    world.Step(Dt);
    walker.CommandStep(1, new Point(rig.Legs[1].Ball.X, 0, 0.2));
    CreatureEvent plant = world.EventsOf(90).First(step => step.Type == CreatureEventType.Plant);
    ExpectEqual(plant.Leg, 1);
    ExpectNear(plant.Position.Z, 0.2, 0.01);
  }

  public static void MouthGoesDownUntilItIsLetGo() {
    using World world = new World().WithFoxes();
    float HeadHeightAfter(Point? target) {
      world.GetCreature(1).MouthAt(target);
      world.EventsOf(120);
      return HeadOf(world.PoseOf()).Y;
    }
    float standing = HeadHeightAfter(null);
    Expect(HeadHeightAfter(new Point(0, 0.05, 0.5)) < 0.7 * standing);
    ExpectNear(HeadHeightAfter(null), standing, 0.05);
  }

  public static void SteeredLeapLandsOnTimeAtAPlatformsPoint() {
    using World world = new World().WithFoxes(1, BodyMode.Steered);
    world.SetPlatform(4, new Point(1, 0, 0), Quat.Identity);
    world.EventsOf(30);
    world.GetCreature(1).Leap(new Point(0.5, 0, 0), 0.4f, 1, platform: 4);
    CreatureEvent land = world.EventsOf(120).Single(e => e.Type == CreatureEventType.Land);
    ExpectNear(land.TimeSeconds, 1.5, 0.1);
    ExpectNear(land.Position.X, 1.5, 0.15);
  }

  // The library's hitboxes are where GetRotation puts the model.
  public static void TiltedRootTurnsTheModelAndItsHitboxes() {
    foreach (Convention convention in Enum.GetValues<Convention>()) {
      using Rig rig = Rig.Load(File.ReadAllBytes("quadruped.creature"), convention);
      using var world = new World(convention, historySeconds: 1);
      Creature fox = world.Spawn(1, rig, new Root(default, 1, tilt: new(0.1f, 0.5f, 0.7f, 0.5f)));
      Tick tick = world.Step(Dt);
      var pose = new JointTransform[rig.Joints.Count];
      var model = new Matrix[pose.Length];
      fox.CopyPose(pose);
      rig.LocalToModel(pose, model);
      Root root = tick.Poses[0].Root;
      (Vec3 head, Quat turn) = (model[Head].Translation, root.GetRotation(convention));
      var shown = Vector3.Transform(
          new Vector3(head.X, head.Y, head.Z), new Quaternion(turn.X, turn.Y, turn.Z, turn.W));
      var hits = new Hit[1];
      var at = new Point(shown.X, shown.Y, shown.Z);
      ExpectEqual(world.OverlapSphere(tick.TimeSeconds, at, shown.Length() / 100, hits), 1);
      Expect(hits[0].Joint == Head || hits[0].Joint == rig.Joints[Head].Parent);
    }
    ExpectEqual(default(Root).GetRotation(), Quat.Identity);
  }

  private static void ExpectDistinct(BodyMode mode, params Action<Creature>[] inputs) {
    var seen = new Dictionary<ulong, int> { [HashAfter(mode, _ => { })] = -1 };
    for (int i = 0; i < inputs.Length; ++i) {
      ulong hash = HashAfter(mode, inputs[i]);
      Expect(seen.TryAdd(hash, i), $"input {i} to differ from input {seen[hash]}");
    }
  }

  private static ulong HashAfter(BodyMode mode, Action<Creature> input) {
    using World world = new World().WithFoxes(1, mode);
    world.Step(Dt);
    input(world.GetCreature(1));
    world.EventsOf(3);
    return world.GetStateHash();
  }
}
