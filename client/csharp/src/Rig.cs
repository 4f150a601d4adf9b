#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Footfall {
  /// <summary>
  /// A skeleton, with what auto-rigging found in it. Its lengths are in the skeleton's units. It
  /// never changes, so worlds and threads may share it, and a world keeps what it needs of it.
  /// </summary>
  public sealed unsafe class Rig : FootfallHandle {
    /// <summary>The most joints that a rig may have.</summary>
    public const int MaxJoints = Native.MaxJoints;

    internal Rig(IntPtr created) {
      SetHandle(created);
      var info = Native.RigInfo.Default();
      Native.Check(Native.footfall_rig_get_info(this, &info));
      (Id, SpecJson) = (info.Id, Native.ReadText(info.SpecJson));
      (Height, LegLength, ClipCount) = (info.Height, info.LegLength, info.ClipCount);
      Joints = ReadAll(info.JointCount, ReadJoint);
      Legs = ReadAll(info.LegCount, ReadLeg);
      Controls = ReadAll(info.ControlCount, ReadControl);
      Channels = ReadAll(info.ChannelCount, ReadChannel);
      Hitboxes = ReadAll(info.HitboxCount, ReadHitbox);
      Doubts = ReadAll(info.DoubtCount, ReadDoubt);
    }

    /// <summary>A server gives the same rig the same id.</summary>
    public ulong Id { get; }

    /// <summary>Its spec, with every field filled in.</summary>
    public string SpecJson { get; }

    /// <summary>At rest.</summary>
    public float Height { get; }

    /// <summary>By which its strides are scaled.</summary>
    public float LegLength { get; }

    /// <summary>How many clips its creature file has.</summary>
    public int ClipCount { get; }

    /// <summary>In the order of a pose's transforms.</summary>
    public IReadOnlyList<RigJoint> Joints { get; }

    /// <summary>In the order in which events count them.</summary>
    public IReadOnlyList<Leg> Legs { get; }

    /// <summary>In the order in which a <see cref="ControlResult"/> counts them.</summary>
    public IReadOnlyList<ControlInfo> Controls { get; }

    /// <summary>Its switches and sliders.</summary>
    public IReadOnlyList<ChannelInfo> Channels { get; }

    /// <summary>What hit tests hit.</summary>
    public IReadOnlyList<Hitbox> Hitboxes { get; }

    /// <summary>What auto-rigging was not sure of, in words for the user.</summary>
    public IReadOnlyList<string> Doubts { get; }

    /// <summary>From the bytes of a creature file, which <c>footfall pack</c> writes.</summary>
    public static Rig Load(
        ReadOnlySpan<byte> creatureFile, Convention convention = Convention.Gltf) {
      fixed (byte* bytes = creatureFile) {
        Native.Check(Native.footfall_rig_load(
            bytes, (nuint)creatureFile.Length, convention, out IntPtr rig));
        return new Rig(rig);
      }
    }

    /// <summary>From a skeleton, whose joints may have any order, names and axes.</summary>
    /// <param name="skins">With any, the joints' skin points are measured from these.</param>
    /// <param name="specJson">What to take as given. Auto-rigging finds the rest.</param>
    public static Rig Create(
        IReadOnlyList<RigJoint> joints, Convention convention = Convention.Gltf,
        IReadOnlyList<Skin>? skins = null, string? specJson = null) {
      using var arguments = Arguments.Rent();
      var def = Native.RigDef.Default();
      def.Convention = convention;
      def.Joints = arguments.Convert(joints, RigJoint.ToNative, out def.JointCount);
      def.Skins = arguments.Convert(skins, Skin.ToNative, out def.SkinCount);
      def.SpecJson = arguments.Text(specJson);
      Native.Check(Native.footfall_rig_create(&def, out IntPtr rig));
      return new Rig(rig);
    }

    /// <summary>A new handle to a clip of its creature file.</summary>
    public Clip LoadClip(int index) {
      Native.Check(Native.footfall_rig_get_clip(this, index, out IntPtr clip));
      return new Clip(clip);
    }

    /// <inheritdoc cref="LoadClip(int)"/>
    public Clip LoadClip(string name) {
      using var arguments = Arguments.Rent();
      Native.Check(Native.footfall_rig_find_clip(this, arguments.Text(name), out IntPtr clip));
      return new Clip(clip);
    }

    /// <summary>
    /// Turns a pose's local transforms into each joint's transform to the root, before the
    /// creature's scale.
    /// </summary>
    public void LocalToModel(ReadOnlySpan<JointTransform> local, Span<Matrix> model) {
      int room = Math.Min(local.Length, model.Length);
      fixed (JointTransform* from = local)
      fixed (Matrix* to = model) {
        Native.Check(Native.footfall_rig_local_to_model(this, from, to, room));
      }
    }

    private protected override Status Destroy() => Native.footfall_rig_destroy(handle);

    private static T[] ReadAll<T>(int count, Func<int, T> read) =>
        Enumerable.Range(0, count).Select(read).ToArray();

    private RigJoint ReadJoint(int index) {
      var joint = Native.Joint.Default();
      Native.Check(Native.footfall_rig_get_joint(this, index, &joint));
      return new RigJoint(joint);
    }

    private Leg ReadLeg(int index) {
      var leg = Native.Leg.Default();
      Native.Check(Native.footfall_rig_get_leg(this, index, &leg));
      return new Leg(leg);
    }

    private ControlInfo ReadControl(int index) {
      var control = Native.ControlInfo.Default();
      Native.Check(Native.footfall_rig_get_control(this, index, &control));
      return new ControlInfo(control);
    }

    private ChannelInfo ReadChannel(int index) {
      var channel = Native.ChannelInfo.Default();
      Native.Check(Native.footfall_rig_get_channel(this, index, &channel));
      return new ChannelInfo(channel);
    }

    private Hitbox ReadHitbox(int index) {
      var hitbox = Hitbox.Default();
      Native.Check(Native.footfall_rig_get_hitbox(this, index, &hitbox));
      return hitbox;
    }

    private string ReadDoubt(int index) {
      byte* doubt;
      Native.Check(Native.footfall_rig_get_doubt(this, index, &doubt));
      return Native.ReadText(doubt);
    }
  }
}
