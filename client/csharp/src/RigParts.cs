#nullable enable
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// A leg. The points outline its sole, in the root's frame with the rig at rest.
  /// </summary>
  public sealed class Leg {
    internal unsafe Leg(in Native.Leg leg) {
      Joints = Native.ReadArray(leg.Joints, leg.JointCount);
      FootJoint = leg.FootJoint;
      (Heel, Ball, Toe, HalfWidth) = (leg.Heel, leg.Ball, leg.Toe, leg.HalfWidth);
    }

    /// <summary>From the hip to the foot.</summary>
    public IReadOnlyList<int> Joints { get; }

    /// <summary>The joint that carries the sole.</summary>
    public int FootJoint { get; }

    /// <summary>The back of the sole.</summary>
    public Vec3 Heel { get; }

    /// <summary>Where the sole bends.</summary>
    public Vec3 Ball { get; }

    /// <summary>The front of the sole.</summary>
    public Vec3 Toe { get; }

    /// <summary>From the sole's middle to its side.</summary>
    public float HalfWidth { get; }
  }

  /// <summary>What <see cref="Creature.SetControl"/> can take hold of.</summary>
  public sealed class ControlInfo {
    internal unsafe ControlInfo(in Native.ControlInfo control) {
      Name = Native.ReadText(control.Name);
      (Joint, RestPosition) = (control.Joint, control.RestPosition);
      (Moves, Turns) = (control.Moves, control.Turns);
    }

    /// <summary>By which it is set.</summary>
    public string Name { get; }

    /// <summary>On which it rides while nobody holds it, or -1.</summary>
    public int Joint { get; }

    /// <summary>In the root's frame.</summary>
    public Vec3 RestPosition { get; }

    /// <summary>Whether it takes a position.</summary>
    public bool Moves { get; }

    /// <summary>Whether it takes a rotation.</summary>
    public bool Turns { get; }
  }

  /// <summary>What <see cref="Creature.SetChannel"/> can set.</summary>
  public sealed class ChannelInfo {
    internal unsafe ChannelInfo(in Native.ChannelInfo channel) {
      Name = Native.ReadText(channel.Name);
      (IsSwitch, Min, Max) = (channel.IsSwitch, channel.Min, channel.Max);
    }

    /// <summary>By which it is set.</summary>
    public string Name { get; }

    /// <summary>Whether it takes only 0 and 1.</summary>
    public bool IsSwitch { get; }

    /// <summary>Its least value.</summary>
    public float Min { get; }

    /// <summary>Its greatest value.</summary>
    public float Max { get; }
  }
}
