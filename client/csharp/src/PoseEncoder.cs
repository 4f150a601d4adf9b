#nullable enable

namespace Footfall {
  /// <summary>
  /// Makes compact poses, once for all viewers. A frame is any run of records. Use one encoder for
  /// each world.
  /// </summary>
  public sealed unsafe class PoseEncoder : FootfallHandle {
    private readonly ResultMemory _memory;

    /// <summary>An encoder with no keys yet.</summary>
    public PoseEncoder() {
      _memory = new ResultMemory(this, nameof(Encode));
      Native.Check(Native.footfall_encoder_create(out handle));
    }

    /// <summary>Encodes each pose of the world's last step.</summary>
    public void Encode(World world) {
      _memory.Expire();
      Status status = Native.footfall_encoder_encode(this, world);
      world.Callbacks?.Rethrow();
      Native.Check(status);
    }

    /// <summary>Reads only. The records last until the next <see cref="Encode"/>.</summary>
    /// <param name="pose">An index into that step's <see cref="Tick.Poses"/>.</param>
    public PoseRecords GetRecords(int pose) {
      var records = Native.Records.Default();
      Native.Check(Native.footfall_encoder_get_records(this, pose, &records));
      return new PoseRecords(records, _memory);
    }

    private protected override Status Destroy() => Native.footfall_encoder_destroy(handle);
  }

  /// <summary>
  /// One creature's pose. A delta needs only its key, so a viewer may miss deltas.
  /// </summary>
  public readonly struct PoseRecords {
    internal unsafe PoseRecords(in Native.Records records, ResultMemory memory) {
      KeyId = records.KeyId;
      Key = memory.List<byte>(records.Key, (int)records.KeyBytes);
      Delta = memory.List<byte>(records.Delta, (int)records.DeltaBytes);
    }

    /// <summary>It changes when the key does.</summary>
    public ulong KeyId { get; }

    /// <summary>Send it before the delta, to each viewer that lacks this one.</summary>
    public ResultList<byte> Key { get; }

    /// <summary>This step's pose, against the key.</summary>
    public ResultList<byte> Delta { get; }
  }
}
