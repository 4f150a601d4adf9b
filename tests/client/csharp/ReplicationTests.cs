namespace Footfall.Tests;

internal static class ReplicationTests {
  public static void FollowerShowsTheAuthoritysPastThroughLosses() {
    using var game = new ReplicatedGame { LosesEvery = 10 };
    var past = new JointTransform[Fox.Joints.Count];
    int steps = 0;
    for (int frame = 0; frame < 240; ++frame) {
      game.Frame();
      steps += game.Shown.Events.Count(step => step.Type == CreatureEventType.Plant);
    }
    Expect(steps > 20 * ReplicatedGame.Crowd, $"more steps than {steps}");
    game.LosesEvery = 0;
    game.Play(frames: 60);
    Point root = game.World.GetCreature(1).CopyPastPose(game.Shown.TimeSeconds, past).Root.Position;
    ExpectNear(game.Shown.Poses[0].Root.Position.Z, root.Z, 0.02);
    ExpectNear(HeadOf(game.Follower.PoseOf()).Y, HeadOf(past).Y, 0.02);
  }

  public static void InterestNarrowsTheView() {
    using var game = new ReplicatedGame();
    game.Replicator.Change(radius: 1.5, around: 1, creatures: new ulong[] { 5 });
    game.Play(frames: 30);
    ExpectEqual(string.Join(' ', game.Shown.Poses.Select(pose => pose.Creature)), "1 2 5");
    ExpectRefused(Status.InvalidArgument, "bytes_per_s",
                  () => game.Replicator.Change(bytesPerSecond: 1));
  }

  public static void FollowerTakesAnotherReplicatorOnlyAfterAReset() {
    using var game = new ReplicatedGame();
    game.Play(frames: 10);
    using var other = new Replicator(game.World);
    byte[] packet = other.Write()[0].ToArray();
    ExpectRefused(Status.WrongState, "another replicator", () => game.Follower.Receive(packet));
    Expect(!game.Follower.TryReceive(packet));
    game.Follower.Reset();
    Expect(game.Follower.TryReceive(packet));
    byte[] reply = game.Follower.Acknowledge().ToArray();
    Expect(other.TryReceive(reply) && !game.Replicator.TryReceive(reply));
  }

  public static void DamagedBytesAreRefused() {
    using var game = new ReplicatedGame();
    byte[] damaged = { 1, 2, 3 };
    Expect(!game.Follower.TryReceive(damaged) && !game.Replicator.TryReceive(damaged));
    Expect(!game.Follower.TryReceive(default) && !game.Replicator.TryReceive(default));
    ExpectThrows<FootfallException>(() => game.Follower.AddAsset(damaged));
    ExpectEqual(game.Follower.Acknowledge().Count, 0);
  }

  public static void AssetGivesItsRig() {
    // A rig's id, no clip's id, and a creature file.
    byte[] asset = BitConverter.GetBytes(Biped.Id).Concat(new byte[8])
        .Concat(File.ReadAllBytes("biped.creature")).ToArray();
    using var follower = new Follower();
    using Rig rig = follower.AddAsset(asset);
    ExpectEqual((rig.Id, rig.Joints.Count), (Biped.Id, Biped.Joints.Count));
  }

  public static void StateReachesThePredictor() {
    using var game = new ReplicatedGame();
    game.Play(frames: 10);
    CreatureState sent = game.World.GetCreature(2).GetState();
    byte[] snapshot = sent.Snapshot.ToArray();
    game.Replicator.SendState(sent);
    CreatureState state = default;
    for (int frame = 0; frame < 60 && !game.Follower.TryGetState(out state); ++frame) game.Frame();
    Expect(state.Snapshot.SequenceEqual(snapshot));
    using var predictor = new Predictor(Fox, Ramp.Cast);
    predictor.Correct(state);
    ExpectEqual(predictor.Step(Dt).Poses.Single().Creature, 2UL);
    game.Frame();
    ExpectThrows<InvalidOperationException>(() => state.Snapshot.ToArray());
  }

  public static void PacketsLastUntilTheNextWrite() {
    using var game = new ReplicatedGame();
    game.World.Step(Dt);
    PacketList packets = game.Replicator.Write();
    ResultList<byte> first = packets[0];
    game.Replicator.Write();
    ExpectThrows<InvalidOperationException>(() => first.ToArray(), "Write");
    ExpectThrows<InvalidOperationException>(() => _ = packets[0], "Write");
  }
}

// A world of walking foxes, and one viewer of it.
internal sealed class ReplicatedGame : IDisposable {
  public const int Crowd = 5;

  private readonly byte[] _buffer = new byte[Replicator.MaxPacketBytes];
  private int _sent;

  public ReplicatedGame() {
    Replicator = new Replicator(World);
    Follower.AddRig(Fox);
  }

  public World World { get; } = new World(historySeconds: 1).WithFoxes(Crowd);
  public Replicator Replicator { get; }
  public Follower Follower { get; } = new();
  public int LosesEvery { get; set; }
  public Tick Shown { get; private set; }

  public void Play(int frames) {
    for (int frame = 0; frame < frames; ++frame) Frame();
  }

  public void Frame() {
    double time = World.Step(Dt).TimeSeconds;
    for (ulong id = 1; id <= Crowd; ++id) World.GetCreature(id).SetRoot(RootAt(id, time));
    foreach (ResultList<byte> packet in Replicator.Write()) {
      if (LosesEvery != 0 && ++_sent % LosesEvery == 0) continue;
      Follower.Receive(Carry(packet));
    }
    ResultList<byte> reply = Follower.Acknowledge();
    if (reply.Count > 0) Replicator.Receive(Carry(reply));
    Shown = Follower.Step(Dt);
  }

  public void Dispose() {
    World.Dispose();
    Replicator.Dispose();
    Follower.Dispose();
  }

  private ReadOnlySpan<byte> Carry(ResultList<byte> bytes) {
    bytes.CopyTo(_buffer);
    return _buffer.AsSpan(0, bytes.Count);
  }
}
