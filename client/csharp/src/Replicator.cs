#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// Sends one viewer the creatures that it can see. You carry its packets to that viewer's
  /// <see cref="Follower"/>, and the acknowledgements back, by any way that may lose, delay, double
  /// or reorder them.
  /// </summary>
  public sealed unsafe class Replicator : FootfallHandle {
    /// <summary>No packet is longer.</summary>
    public const int MaxPacketBytes = Native.MaxPacketBytes;

    private readonly ResultMemory _memory;

    /// <summary>It has every creature in view, until <see cref="Change"/> says otherwise.</summary>
    public Replicator(World world) {
      _memory = new ResultMemory(this, nameof(Write));
      Native.Check(Native.footfall_replicator_create(world, null, out handle));
    }

    /// <summary>
    /// Replaces all the settings. With neither a radius nor creatures, every creature is in view.
    /// </summary>
    /// <param name="radius">A creature enters inside this, and leaves a tenth further out.</param>
    /// <param name="around">A creature that carries the centre, or zero.</param>
    /// <param name="centre">While <paramref name="around"/> is not in the world.</param>
    /// <param name="creatures">In view wherever they are.</param>
    /// <param name="rateHz">The most writes in a second that give packets. Zero for all.</param>
    /// <param name="bytesPerSecond">
    /// From 4,000 to 1,000,000. If it is too little, the far get only their roots.
    /// </param>
    public void Change(
        double radius = 0, ulong around = 0, Point centre = default,
        ReadOnlySpan<ulong> creatures = default,
        double rateHz = Native.ReplicatorDef.DefaultRateHz,
        double bytesPerSecond = Native.ReplicatorDef.DefaultBytesPerSeconds) {
      var def = Native.ReplicatorDef.Default();
      (def.Radius, def.Around, def.Centre) = (radius, around, centre);
      (def.RateHz, def.BytesPerSeconds) = (rateHz, bytesPerSecond);
      fixed (ulong* ids = creatures) {
        def.Creatures = ids;
        def.CreatureCount = creatures.Length;
        Native.Check(Native.footfall_replicator_change(this, &def));
      }
    }

    /// <summary>
    /// The packets that are due after the world's last step. They last until the next write. The
    /// replicators of one world may write on several threads at once, while it does not step.
    /// </summary>
    public PacketList Write() {
      Native.Bytes* packets;
      int count;
      _memory.Expire();
      Native.Check(Native.footfall_replicator_write(this, &packets, &count));
      return new PacketList(_memory, _memory.List<Native.Bytes>(packets, count));
    }

    /// <summary>Takes what <see cref="Follower.Acknowledge"/> gave.</summary>
    public void Receive(ReadOnlySpan<byte> acknowledgement) => Native.Check(Take(acknowledgement));

    /// <summary>
    /// As <see cref="Receive"/>, but gives false for bytes that it refuses, which change nothing.
    /// </summary>
    public bool TryReceive(ReadOnlySpan<byte> acknowledgement) =>
        Native.CheckUnlessBadBytes(Take(acknowledgement));

    /// <summary>
    /// Sends a state for the viewer's <see cref="Predictor"/>, in pieces. One that is on its way is
    /// finished first, and then only the newest follows.
    /// </summary>
    public void SendState(in CreatureState state) {
      using var arguments = Arguments.Rent();
      Native.CreatureState native = state.ToNative(arguments);
      Native.Check(Native.footfall_replicator_send_state(this, &native));
    }

    private protected override Status Destroy() => Native.footfall_replicator_destroy(handle);

    private Status Take(ReadOnlySpan<byte> acknowledgement) {
      fixed (byte* bytes = acknowledgement) {
        return Native.footfall_replicator_receive(this, bytes, (nuint)acknowledgement.Length);
      }
    }
  }

  /// <summary>The packets of one write. A <c>foreach</c> allocates nothing.</summary>
  public readonly struct PacketList : IReadOnlyList<ResultList<byte>> {
    private readonly ResultMemory _memory;
    private readonly ResultList<Native.Bytes> _packets;

    internal PacketList(ResultMemory memory, ResultList<Native.Bytes> packets) {
      _memory = memory;
      _packets = packets;
    }

    /// <inheritdoc/>
    public int Count => _packets.Count;

    /// <inheritdoc/>
    public unsafe ResultList<byte> this[int index] {
      get {
        Native.Bytes packet = _packets[index];
        return _memory.List<byte>(packet.Data, (int)packet.Count);
      }
    }

    /// <summary>For <c>foreach</c>.</summary>
    public Enumerator GetEnumerator() => new Enumerator(this);

    IEnumerator<ResultList<byte>> IEnumerable<ResultList<byte>>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>A place in the list.</summary>
    public struct Enumerator : IEnumerator<ResultList<byte>> {
      private readonly PacketList _list;
      private int _index;

      internal Enumerator(in PacketList list) {
        _list = list;
        _index = -1;
      }

      /// <inheritdoc/>
      public readonly ResultList<byte> Current => _list[_index];

      readonly object IEnumerator.Current => Current;

      /// <inheritdoc/>
      public bool MoveNext() => ++_index < _list.Count;

      /// <inheritdoc/>
      public void Reset() => _index = -1;

      /// <inheritdoc/>
      public readonly void Dispose() { }
    }
  }
}
