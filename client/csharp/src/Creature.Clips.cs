#nullable enable
using System;

namespace Footfall {
  // Clips, and poses that the game gives.
  public readonly unsafe partial struct Creature {
    /// <summary>
    /// Moves it by clips that loop, in place of its gait. With none, the gait takes over again.
    /// </summary>
    /// <param name="clips">Up to 16, which are blended by the creature's speed.</param>
    /// <param name="speeds">For each clip, in place of the one measured from its feet.</param>
    /// <param name="rate">
    /// Without it, clips play as fast as it moves, so that feet do not slide.
    /// </param>
    /// <param name="takesPoses">From <see cref="SetPose"/>, in place of clips.</param>
    public void SetBase(
        ReadOnlySpan<Clip> clips = default, ReadOnlySpan<float> speeds = default,
        JointMask mask = default, float blendSeconds = Native.Base.DefaultBlendSeconds,
        float? rate = null, bool locksFeet = Native.Base.DefaultLocksFeet,
        bool takesPoses = false) {
      using var arguments = Arguments.Rent();
      var layer = Native.Base.Default();
      layer.ClipCount = clips.Length;
      layer.Clips = arguments.Handles(clips);
      layer.Speeds = arguments.CopyOptional(nameof(speeds), speeds, clips.Length);
      (layer.Mask, layer.BlendSeconds) = (mask.ToNative(arguments), blendSeconds);
      (layer.HasRate, layer.Rate) = (rate.HasValue, rate ?? 0);
      (layer.LocksFeet, layer.TakesPoses) = (locksFeet, takesPoses);
      Native.Check(Native.footfall_creature_set_base(World, Id, &layer));
    }

    /// <summary>Plays a clip over the base, or over the gait.</summary>
    /// <param name="clip">Null stops the slot's action.</param>
    /// <param name="slot">From 0 to 15. Higher slots go over lower ones.</param>
    /// <param name="startSeconds">Without it, a clip that the slot is playing carries on.</param>
    /// <param name="additive">Its difference from the rest pose is added to the pose.</param>
    /// <param name="letsGo">Of the ground and the gaze, as in a death.</param>
    public void Play(
        Clip? clip, int slot = 0, Ending ending = Ending.Once, JointMask mask = default,
        float rate = Native.Action.DefaultRate, float weight = Native.Action.DefaultWeight,
        float blendSeconds = Native.Action.DefaultBlendSeconds, float? startSeconds = null,
        bool additive = false, bool letsGo = false) {
      using var arguments = Arguments.Rent();
      var action = Native.Action.Default();
      (action.Clip, action.Mask) = (arguments.Handle(clip), mask.ToNative(arguments));
      (action.Slot, action.Ending, action.Rate) = (slot, ending, rate);
      (action.Weight, action.BlendSeconds) = (weight, blendSeconds);
      (action.HasStart, action.StartSeconds) = (startSeconds.HasValue, startSeconds ?? 0);
      (action.Additive, action.LetsGo) = (additive, letsGo);
      Native.Check(Native.footfall_creature_play(World, Id, &action));
    }

    /// <summary>Fades a slot's action out.</summary>
    public void Stop(int slot = 0, float blendSeconds = Native.Action.DefaultBlendSeconds) =>
        Play(null, slot, blendSeconds: blendSeconds);

    /// <summary>Gives joints to you, as for a ragdoll or a cutscene, or takes them back.</summary>
    public void HandOver(
        JointMask mask = default, bool toGame = Native.Handover.DefaultToGame,
        float blendSeconds = Native.Handover.DefaultBlendSeconds) {
      using var arguments = Arguments.Rent();
      var handover = Native.Handover.Default();
      (handover.Mask, handover.ToGame, handover.BlendSeconds) =
          (mask.ToNative(arguments), toGame, blendSeconds);
      Native.Check(Native.footfall_creature_hand_over(World, Id, &handover));
    }

    /// <summary>
    /// Your own local transforms, for a base that takes poses or for joints that are handed over.
    /// Give them just after such a call. Their scales are not read.
    /// </summary>
    public void SetPose(ReadOnlySpan<JointTransform> local) {
      fixed (JointTransform* joints = local) {
        Native.Check(Native.footfall_creature_set_pose(World, Id, joints, local.Length));
      }
    }
  }

  /// <summary>A part of a skeleton. The default is all of it.</summary>
  public readonly struct JointMask {
    private readonly string[]? _joints;
    private readonly string[]? _except;

    /// <summary>
    /// The joints at and under <paramref name="joints"/>, or else all, without those at and under
    /// <paramref name="except"/>. A leg is in it only if its own hip is named, or no joint is.
    /// </summary>
    public JointMask(string[]? joints = null, string[]? except = null) =>
        (_joints, _except) = (joints, except);

    internal unsafe Native.Mask ToNative(Arguments arguments) => new Native.Mask {
      Joints = arguments.Texts(_joints),
      JointCount = _joints?.Length ?? 0,
      Except = arguments.Texts(_except),
      ExceptCount = _except?.Length ?? 0,
    };
  }
}
