#nullable enable
using System;

namespace Footfall {
  /// <summary>
  /// A world that shows what one <see cref="Replicator"/> sends. Step it once for each drawn frame,
  /// and read its poses and events as any other's. Its tick's time is the authority's, to which a
  /// shot is rewound. It takes no inputs or ground.
  /// </summary>
  public sealed unsafe class Follower : World {
    private readonly ResultMemory _replyMemory;

    /// <summary>It belongs to the first replicator that it hears.</summary>
    /// <param name="convention">Of its rigs and poses, whichever the authority has.</param>
    /// <param name="delaySeconds">How far behind the newest packet it plays, from 0 to 1.</param>
    /// <param name="parallelFor">Your job system, or null to work on the calling thread.</param>
    public Follower(
        Convention convention = Convention.Gltf,
        float delaySeconds = Native.FollowerDef.DefaultDelaySeconds,
        ParallelFor? parallelFor = null)
        : base(parallelFor == null ? null : new Callbacks(parallelFor, cast: null)) {
      _replyMemory = new ResultMemory(this, nameof(Acknowledge));
      var def = Native.FollowerDef.Default();
      (def.Convention, def.DelaySeconds) = (convention, delaySeconds);
      if (Callbacks != null) {
        def.ParallelFor = Callbacks.ParallelFor;
        def.Context = Callbacks.Context;
      }
      Native.Check(Native.footfall_follower_create(&def, out handle));
    }

    /// <summary>
    /// A creature waits for its rig, and an action for its clip. One step's
    /// <see cref="Tick.Failures"/> say which is missing.
    /// </summary>
    /// <param name="clips">Any that it plays, beside those of the rig's creature file.</param>
    public void AddRig(Rig rig, ReadOnlySpan<Clip> clips = default) {
      using var arguments = Arguments.Rent();
      Native.Check(
          Native.footfall_follower_add_rig(this, rig, arguments.Handles(clips), clips.Length));
    }

    /// <summary>
    /// Takes a rig or a clip as a server's Watch sends it. Gives a new handle to the rig, which is
    /// the clip's if it is a clip.
    /// </summary>
    public Rig AddAsset(ReadOnlySpan<byte> asset) {
      fixed (byte* bytes = asset) {
        Native.Check(
            Native.footfall_follower_add_asset(this, bytes, (nuint)asset.Length, out IntPtr rig));
        return new Rig(rig);
      }
    }

    /// <summary>Takes a packet, in any order.</summary>
    public void Receive(ReadOnlySpan<byte> packet) => Native.Check(Take(packet));

    /// <summary>
    /// As <see cref="Receive"/>, but gives false for a packet that is damaged or from another
    /// replicator, which changes nothing.
    /// </summary>
    public bool TryReceive(ReadOnlySpan<byte> packet) => Native.CheckUnlessBadBytes(Take(packet));

    /// <summary>
    /// The reply to send, which is empty if no packet has come. It lasts until the next.
    /// </summary>
    public ResultList<byte> Acknowledge() {
      Native.Bytes reply;
      _replyMemory.Expire();
      Native.Check(Native.footfall_follower_acknowledge(this, &reply));
      return _replyMemory.List<byte>(reply.Data, (int)reply.Count);
    }

    /// <summary>
    /// For a new connection: the next packet may be from any replicator. Rigs and clips are kept.
    /// </summary>
    public void Reset() => Native.Check(Native.footfall_follower_reset(this));

    /// <summary>
    /// Whether the last step brought a state for a <see cref="Predictor"/>. It lasts until the next
    /// step, or the next such call.
    /// </summary>
    public bool TryGetState(out CreatureState state) {
      var filled = Native.CreatureState.Default();
      StateMemory.Expire();
      Native.Check(Native.footfall_follower_get_state(this, &filled));
      state = new CreatureState(filled, StateMemory);
      return state.Creature != 0;
    }

    private protected override void BeforeStep() => StateMemory.Expire();

    private Status Take(ReadOnlySpan<byte> packet) {
      fixed (byte* bytes = packet) {
        return Native.footfall_follower_receive(this, bytes, (nuint)packet.Length);
      }
    }
  }
}
