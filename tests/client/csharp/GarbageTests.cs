using System.Runtime.InteropServices;

namespace Footfall.Tests;

// Each plays twice, and counts the second time from its first tick: the first loads the code.
internal static class GarbageTests {
  public static void WalkGivesTheCProgramsBitsWithoutGarbage() {
    string[] wanted = File.ReadAllLines("bits.txt");
    ExpectEqual(wanted.Length, 300);
    var pose = new JointTransform[Biped.Joints.Count];
    for (int round = 0; round < 2; ++round) {
      using var world = new World();
      Creature walker = world.Spawn(1, Biped);
      for (int frame = 0; frame < wanted.Length; ++frame) {
        long garbage = GarbageOf(() => WalkUpRamp(walker, frame, pose));
        if (round == 1) ExpectEqual(garbage, 0);
        string bytes = Convert.ToHexString(MemoryMarshal.AsBytes(pose.AsSpan()));
        // The C program hashes the world before it answers the probes, which only wait.
        ExpectEqual($"{world.GetStateHash():X16} {bytes}", wanted[frame]);
      }
    }
  }

  public static void BusyTickLeavesNoGarbage() {
    for (int round = 0; round < 2; ++round) {
      using var game = new BusyGame();
      long garbage = GarbageOf(() => {
        for (int frame = 0; frame < 120; ++frame) game.Frame();
      });
      if (round == 1) ExpectEqual(garbage, 0);
      Expect(game.Events > 100 && game.Jobs > 100 && game.Casts > 0 && game.Hits > 100);
    }
  }

  public static void ReplicationLeavesNoGarbage() {
    for (int round = 0; round < 2; ++round) {
      using var game = new ReplicatedGame();
      using var predictor = new Predictor(Fox, Ramp.Cast);
      ulong[] alwaysInView = { 2 };
      byte[] damaged = { 1, 2, 3 };
      int states = 0;
      long garbage = GarbageOf(() => {
        for (int frame = 0; frame < 120; ++frame) {
          game.Frame();
          game.Replicator.Change(radius: 50, around: 1, creatures: alwaysInView);
          game.Replicator.SendState(game.World.GetCreature(1).GetState());
          game.Follower.TryReceive(damaged);
          if (!game.Follower.TryGetState(out CreatureState state)) continue;
          predictor.Correct(state);
          ++states;
        }
      });
      if (round == 1) ExpectEqual(garbage, 0);
      Expect(states > 0 && game.Shown.Poses.Count == ReplicatedGame.Crowd);
    }
  }

  public static void GarbageWouldBeSeen() => Expect(GarbageOf(() => GC.KeepAlive(new int[1])) > 0);

  private static void WalkUpRamp(Creature walker, int frame, JointTransform[] pose) {
    walker.SetRoot(new Root(new Point(0, frame / 600.0, frame / 60.0)));
    Tick tick = walker.World.Step(Dt);
    walker.CopyPose(pose);
    foreach (Probe probe in tick.Probes) {
      if (probe.Direction.Y > -0.9f) continue;
      var point = new Point(probe.Origin.X, probe.Origin.Z / 10, probe.Origin.Z);
      walker.World.AddSample(probe.Hit(point, new Vec3(0, 1, -0.1f)));
    }
  }
}

// Makes each call that a game might make in every frame.
internal sealed class BusyGame : IDisposable {
  private const int Crowd = 40;

  private readonly World _world;
  private readonly Predictor _predictor;
  private readonly PoseEncoder _encoder = new();
  private readonly PoseDecoder _decoder = new();
  private readonly PoseBinding _binding = new(Fox, Fox.Joints);
  private readonly JointTransform[] _poses = new JointTransform[(Crowd + 1) * Fox.Joints.Count];
  private readonly JointTransform[] _rest = Fox.Joints.Select(joint => joint.RestLocal).ToArray();
  private readonly Matrix[] _model = new Matrix[Fox.Joints.Count];
  private readonly byte[] _packet = new byte[1 << 16];
  private readonly Probe[] _probes = new Probe[256];
  private readonly Clip[] _clips = { Nod };
  private readonly JointMask _head = new(new[] { "head" });
  private readonly string _control = Fox.Controls.First(control => control.Moves).Name;

  public BusyGame() {
    _world = new World(historySeconds: 1, parallelFor: (count, work) => {
      for (int i = 0; i < count; ++i, ++Jobs) work(i);
    }).WithFoxes(Crowd);
    _world.Spawn(99, Fox, new Root(new Point(-5, 0, 0)), mode: BodyMode.Steered);
    _predictor = new Predictor(Fox, probe => {
      ++Casts;
      return Ramp.Cast(probe);
    });
    _decoder.AddRig(Fox);
    _world.Step(Dt);
  }

  public int Events { get; private set; }
  public int Jobs { get; private set; }
  public int Casts { get; private set; }
  public int Hits { get; private set; }

  public void Frame() {
    GiveInputs();
    Tick tick = _world.Walk(2);
    foreach (CreatureEvent _ in tick.Events) ++Events;
    _world.CopyPoses(_poses);
    Fox.LocalToModel(_poses, _model);
    _binding.Apply(_poses, _poses.AsSpan(Fox.Joints.Count));
    Shoot(tick);
    Send();
    Predict();
  }

  public void Dispose() {
    foreach (var handle in new IDisposable[] { _world, _predictor, _encoder, _decoder, _binding }) {
      handle.Dispose();
    }
  }

  private void GiveInputs() {
    _world.SetPlatform(1, default, Quat.Identity);
    _world.AddStimulus(1, new Point(0, 1, 5));
    _world.GetCreature(1).SetStyle(height: 0.9f, lameness: stackalloc[] { 0.5f });
    _world.GetCreature(1).LookAt(new Point(3, 1, 9));
    _world.GetCreature(2).SetControl(_control, new Point(0, 0.3, 0), weight: 0.5f);
    _world.GetCreature(2).SetChannel(Fox.Channels[0].Name, null);
    _world.GetCreature(3).Play(Nod, ending: Ending.Loop, mask: _head);
    _world.GetCreature(4).SetBase(_clips, mask: _head);
    _world.GetCreature(5).HandOver(_head);
    _world.GetCreature(5).SetPose(_rest);
    _world.GetCreature(6).SetPosture(Posture.Crouch);
    _world.GetCreature(6).MouthAt(new Point(5, 0, 9));
    _world.GetCreature(7).SetClings(true);
    _world.GetCreature(8).Leap(new Point(7, 0, 9), 0.2f, 0.6f);
    _world.GetCreature(99).SetIntent(new Vec3(0, 0, 1), 0);
  }

  private void Shoot(in Tick tick) {
    Point at = tick.Poses[0].Root.Position;
    if (_world.Raycast(tick.TimeSeconds, at, new Vec3(0, 1, 0), 5, out _, radius: 0.3f)) ++Hits;
    Hits += _world.OverlapSphere(tick.TimeSeconds, at, 1, stackalloc Hit[2]);
    _world.GetCreature(1).CopyPastPose(tick.TimeSeconds, _poses.AsSpan(_model.Length));
  }

  private void Send() {
    _encoder.Encode(_world);
    PoseRecords records = _encoder.GetRecords(0);
    records.Key.CopyTo(_packet);
    records.Delta.CopyTo(_packet.AsSpan(records.Key.Count));
    _decoder.Decode(_packet.AsSpan(0, records.Key.Count + records.Delta.Count));
    _decoder.CopyPoses(_poses);
  }

  private void Predict() {
    CreatureState state = _world.GetCreature(99).GetState();
    state.Snapshot.CopyTo(_packet);
    state.Probes.CopyTo(_probes);
    _predictor.Correct(state.Creature, state.TimeSeconds, _packet.AsSpan(0, state.Snapshot.Count),
                       _probes.AsSpan(0, state.Probes.Count));
    _predictor.Step(Dt);
  }
}
