#nullable enable
using System;

namespace Footfall {
  /// <summary>A joint of a skeleton.</summary>
  public sealed unsafe class RigJoint {
    /// <summary>A joint with no skin points.</summary>
    public RigJoint(string name, int parent, JointTransform restLocal) =>
        (Name, Parent, RestLocal) = (name, parent, restLocal);

    internal RigJoint(in Native.Joint joint)
        : this(Native.ReadText(joint.Name), joint.Parent, joint.RestLocal) {
      SkinLocal = Native.ReadArray(joint.SkinLocal, joint.SkinCount);
      SkinGive = Native.ReadArray(joint.SkinGive, joint.SkinCount);
    }

    /// <summary>By which specs, clips and masks know it.</summary>
    public string Name { get; }

    /// <summary>An index, before or after this joint's, or -1.</summary>
    public int Parent { get; }

    /// <summary>Its transform at rest, relative to its parent.</summary>
    public JointTransform RestLocal { get; }

    /// <summary>
    /// The outermost points of the skin that mostly follows this joint, in its own space. Soles
    /// and hitboxes are fitted to them. Up to 320, or none.
    /// </summary>
    public ReadOnlyMemory<Vec3> SkinLocal { get; set; }

    /// <summary>For each point, the weight of joints above or beside this. Or none.</summary>
    public ReadOnlyMemory<float> SkinGive { get; set; }

    internal static Native.Joint ToNative(RigJoint given, Arguments arguments) {
      var joint = Native.Joint.Default();
      joint.Name = arguments.Text(given.Name);
      joint.Parent = given.Parent;
      joint.RestLocal = given.RestLocal;
      joint.SkinCount = given.SkinLocal.Length;
      joint.SkinLocal = arguments.Copy(given.SkinLocal.Span);
      joint.SkinGive =
          arguments.CopyOptional(nameof(SkinGive), given.SkinGive.Span, joint.SkinCount);
      return joint;
    }
  }

  /// <summary>A skinned mesh, as a renderer has it. Only its skin points are kept.</summary>
  public sealed unsafe class Skin {
    /// <summary>Of its vertices.</summary>
    public ReadOnlyMemory<Vec3> Positions { get; set; }

    /// <summary>Four for each vertex, into <see cref="Joints"/>.</summary>
    public ReadOnlyMemory<ushort> Slots { get; set; }

    /// <summary>Four for each vertex.</summary>
    public ReadOnlyMemory<float> Weights { get; set; }

    /// <summary>The skeleton's joint for each slot.</summary>
    public ReadOnlyMemory<int> Joints { get; set; }

    /// <summary>From the mesh's space into each of those joints'.</summary>
    public ReadOnlyMemory<Matrix> InverseBinds { get; set; }

    internal static Native.Skin ToNative(Skin given, Arguments arguments) {
      var skin = Native.Skin.Default();
      skin.VertexCount = given.Positions.Length;
      skin.Positions = arguments.Copy(given.Positions.Span);
      skin.Slots = arguments.CopyExactly(nameof(Slots), given.Slots.Span, 4L * skin.VertexCount);
      skin.Weights =
          arguments.CopyExactly(nameof(Weights), given.Weights.Span, 4L * skin.VertexCount);
      skin.SlotCount = given.Joints.Length;
      skin.Joints = arguments.Copy(given.Joints.Span);
      skin.InverseBinds =
          arguments.CopyExactly(nameof(InverseBinds), given.InverseBinds.Span, skin.SlotCount);
      return skin;
    }
  }
}
