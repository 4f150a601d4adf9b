#nullable enable
using System;

namespace Footfall {
  /// <summary>Reads the frames that a <see cref="PoseEncoder"/>, or a server, has made.</summary>
  public sealed unsafe class PoseDecoder : FootfallHandle {
    private readonly ResultMemory _memory;

    /// <summary>It gives poses in this convention, whichever the encoder's world had.</summary>
    public PoseDecoder(Convention convention = Convention.Gltf) {
      _memory = new ResultMemory(this, nameof(Decode));
      Native.Check(Native.footfall_decoder_create(convention, out handle));
    }

    /// <summary>
    /// Of the last frame's poses together: the room that <see cref="CopyPoses"/> needs.
    /// </summary>
    public int JointCount { get; private set; }

    /// <summary>A rig must come before the keys that name it.</summary>
    public void AddRig(Rig rig) => Native.Check(Native.footfall_decoder_add_rig(this, rig));

    /// <summary>
    /// Gives a pose for each delta, in the frame's order. They last until the next frame.
    /// </summary>
    public ResultList<CreaturePose> Decode(ReadOnlySpan<byte> frame) {
      var decoded = Native.Frame.Default();
      _memory.Expire();
      fixed (byte* bytes = frame) {
        Native.Check(Native.footfall_decoder_decode(this, bytes, (nuint)frame.Length, &decoded));
      }
      JointCount = decoded.JointCount;
      return _memory.List<CreaturePose>(decoded.Poses, decoded.PoseCount);
    }

    /// <summary>Reads only. As <see cref="World.CopyPoses"/>, for the last frame.</summary>
    public void CopyPoses(Span<JointTransform> local) {
      fixed (JointTransform* joints = local) {
        Native.Check(Native.footfall_decoder_copy_poses(this, joints, local.Length));
      }
    }

    /// <summary>Drops the key of a creature that has left.</summary>
    public void Forget(ulong id) => Native.Check(Native.footfall_decoder_forget(this, id));

    private protected override Status Destroy() => Native.footfall_decoder_destroy(handle);
  }
}
