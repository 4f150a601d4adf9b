#nullable enable
using System;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// Seamless loops on the spot, for an engine's own blend tree: "idle", each gait, "backward",
  /// "strafe_left", "strafe_right", "turn_left" and "turn_right".
  /// </summary>
  public sealed unsafe class Cycles : FootfallHandle {
    /// <summary>Bakes them for a creature at that scale.</summary>
    /// <param name="rateHz">Frames a second, from 1 to 1,000.</param>
    public Cycles(Rig rig, float scale = 1, float rateHz = 30) {
      int count;
      Native.Check(Native.footfall_cycles_create(rig, scale, rateHz, out handle, &count));
      var loops = new Cycle[count];
      for (int i = 0; i < count; ++i) {
        var info = Native.CycleInfo.Default();
        Native.Check(Native.footfall_cycles_get_info(this, i, &info));
        loops[i] = new Cycle(info);
      }
      Loops = loops;
    }

    /// <summary>Each starts in the middle of the hindmost left foot's stance.</summary>
    public IReadOnlyList<Cycle> Loops { get; }

    /// <summary>A local transform for each of the rig's joints.</summary>
    public void CopyPose(int loop, int frame, Span<JointTransform> local) {
      fixed (JointTransform* to = local) {
        Native.Check(Native.footfall_cycles_copy_pose(this, loop, frame, to, local.Length));
      }
    }

    private protected override Status Destroy() => Native.footfall_cycles_destroy(handle);
  }

  /// <summary>One loop of <see cref="Cycles"/>.</summary>
  public sealed unsafe class Cycle {
    internal Cycle(Native.CycleInfo info) {
      Name = Native.ReadText(info.Name);
      (DurationSeconds, FrameCount) = (info.DurationSeconds, info.FrameCount);
      (Velocity, TurnRadiansPerSecond) = (info.Velocity, info.TurnRadps);
      Markers = Array.ConvertAll(
          Native.ReadArray(info.Markers, info.MarkerCount),
          marker => (marker.Leg, marker.Plants != 0, marker.TimeSeconds));
    }

    /// <summary>Such as "walk".</summary>
    public string Name { get; }

    /// <summary>From its first frame to its last.</summary>
    public float DurationSeconds { get; }

    /// <summary>They are evenly spaced, and the last is the first again.</summary>
    public int FrameCount { get; }

    /// <summary>Its feet hold under a root that moves so, in its own frame.</summary>
    public Vec3 Velocity { get; }

    /// <summary>And turns so.</summary>
    public float TurnRadiansPerSecond { get; }

    /// <summary>When each foot plants and lifts, in order.</summary>
    public IReadOnlyList<(int Leg, bool Plants, float TimeSeconds)> Markers { get; }
  }
}
