#nullable enable
using System;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>Puts a rig's poses on another import of the same model.</summary>
  public sealed unsafe class PoseBinding : FootfallHandle {
    /// <summary>Matches the joints of the two.</summary>
    /// <param name="joints">
    /// The other import's, in the rig's convention. They may have other names, order, axes and
    /// units, and may lack leaves and wrapper nodes.
    /// </param>
    public PoseBinding(Rig rig, IReadOnlyList<RigJoint> joints) {
      using var arguments = Arguments.Rent();
      Native.Joint* given = arguments.Convert(joints, RigJoint.ToNative, out int count);
      Native.Check(Native.footfall_binding_create(rig, given, count, out handle));
    }

    /// <summary>
    /// From a local transform for each of the rig's joints, to one for each of the other import's.
    /// </summary>
    public void Apply(ReadOnlySpan<JointTransform> pose, Span<JointTransform> bound) {
      fixed (JointTransform* from = pose, to = bound) {
        Native.Check(Native.footfall_binding_apply(this, from, pose.Length, to, bound.Length));
      }
    }

    /// <summary>The other import's joint for one of the rig's, or -1 if it has none.</summary>
    public int GetJoint(int rigJoint) {
      int joint;
      Native.Check(Native.footfall_binding_get_joint(this, rigJoint, &joint));
      return joint;
    }

    private protected override Status Destroy() => Native.footfall_binding_destroy(handle);
  }
}
