#nullable enable
using System;

namespace Footfall {
  /// <summary>
  /// A world and an id, through which one creature takes inputs. They wait for the next step, which
  /// checks their values.
  /// </summary>
  public readonly unsafe partial struct Creature {
    internal Creature(World world, ulong id) => (World, Id) = (world, id);

    /// <summary>The one that it is in.</summary>
    public World World { get; }

    /// <summary>Your own id for it.</summary>
    public ulong Id { get; }

    /// <summary>
    /// Where a placed creature is at the end of the tick, and until it is set again.
    /// </summary>
    public void SetRoot(Root root) =>
        Native.Check(Native.footfall_creature_set_root(World, Id, &root));

    /// <summary>Moves a creature of either mode, with no steps between.</summary>
    public void Teleport(Root root) =>
        Native.Check(Native.footfall_creature_teleport(World, Id, &root));

    /// <summary>For one tick, in place of the velocity that is measured from its roots.</summary>
    public void SetVelocity(Vec3 velocity) =>
        Native.Check(Native.footfall_creature_set_velocity(World, Id, &velocity));

    /// <summary>Whether it is off the ground, as in a jump.</summary>
    public void SetAirborne(bool airborne) =>
        Native.Check(Native.footfall_creature_set_airborne(World, Id, Native.ToByte(airborne)));

    /// <summary>
    /// Where a steered creature wants to go. With no yaw, it faces the way that it goes.
    /// </summary>
    public void SetIntent(Vec3 velocity, float? yawRadians = null) {
      float yaw = yawRadians.GetValueOrDefault();
      Native.Check(Native.footfall_creature_set_intent(
          World, Id, &velocity, yawRadians.HasValue ? &yaw : null));
    }

    /// <summary>
    /// Shoves it, in the world's axes and about its centre. A placed creature staggers, and comes
    /// back to its root.
    /// </summary>
    public void AddImpulse(Vec3 linear, Vec3 angular = default) =>
        Native.Check(Native.footfall_creature_add_impulse(World, Id, &linear, &angular));

    /// <summary>Shoves it at the joint of that name, where it flinches.</summary>
    public void AddBlow(string joint, Vec3 linear) {
      using var arguments = Arguments.Rent();
      Native.Check(Native.footfall_creature_add_blow(World, Id, arguments.Text(joint), &linear));
    }

    /// <summary>Aims its head. With null, its own attention aims it again.</summary>
    public void LookAt(Point? target) {
      Point point = target.GetValueOrDefault();
      Native.Check(Native.footfall_creature_look_at(World, Id, target.HasValue ? &point : null));
    }

    /// <summary>Brings its mouth to a point, as to eat or sniff. With null, it lets go.</summary>
    public void MouthAt(Point? target) {
      Point point = target.GetValueOrDefault();
      Native.Check(Native.footfall_creature_mouth_at(World, Id, target.HasValue ? &point : null));
    }

    /// <summary>
    /// Changes are eased. It gets up from sitting, lying or sleeping for as long as it moves.
    /// </summary>
    public void SetPosture(Posture posture) =>
        Native.Check(Native.footfall_creature_set_posture(World, Id, posture));

    /// <summary>
    /// Its feet take hold of walls and ceilings, and a steered body follows them. Without it, a
    /// tilted steered body drops and rights itself.
    /// </summary>
    public void SetClings(bool clings) =>
        Native.Check(Native.footfall_creature_set_clings(World, Id, Native.ToByte(clings)));

    /// <summary>
    /// A steered body works out its arc. A placed one is airborne between the two times, along your
    /// roots. They count from the start of the tick, and one that is left out suits its size.
    /// </summary>
    /// <param name="landing">Of the root. Local to the platform.</param>
    public void Leap(
        Point landing, float? takesOffInSeconds = null, float? landsInSeconds = null,
        uint platform = 0) {
      var leap = Native.Leap.Default();
      (leap.Landing, leap.Platform) = (landing, platform);
      leap.TakesOffInSeconds = takesOffInSeconds ?? leap.TakesOffInSeconds;
      leap.LandsInSeconds = landsInSeconds ?? leap.LandsInSeconds;
      Native.Check(Native.footfall_creature_leap(World, Id, &leap));
    }

    /// <summary>From the other creatures' eyes.</summary>
    public void SetHidden(bool hidden) =>
        Native.Check(Native.footfall_creature_set_hidden(World, Id, Native.ToByte(hidden)));

    /// <summary>How it carries itself. Changes are eased, and what is left out is reset.</summary>
    /// <param name="gait">One that does not suit the number of legs means the nearest.</param>
    /// <param name="height">Of the hips, from 0.3 to 1.2.</param>
    /// <param name="stride">From 0.3 to 2.</param>
    /// <param name="lift">From 0 to 4.</param>
    /// <param name="bob">From 0 to 4.</param>
    /// <param name="lameness">For each leg, from 0 to 1. Legs that are left out are sound.</param>
    public void SetStyle(
        Gait gait = Gait.Auto, float height = Native.Style.DefaultHeight,
        float stride = Native.Style.DefaultStride, float lift = Native.Style.DefaultLift,
        float bob = Native.Style.DefaultBob, ReadOnlySpan<float> lameness = default) {
      using var arguments = Arguments.Rent();
      var style = Native.Style.Default();
      (style.Gait, style.Height, style.Stride, style.Lift, style.Bob) =
          (gait, height, stride, lift, bob);
      style.Lameness = arguments.Copy(lameness);
      style.LamenessCount = lameness.Length;
      Native.Check(Native.footfall_creature_set_style(World, Id, &style));
    }

    /// <summary>How it moves without steps.</summary>
    public void SetGlide(Glide glide) =>
        Native.Check(Native.footfall_creature_set_glide(World, Id, glide));

    /// <summary>
    /// How much of it is solved. Changes are eased, and every level reports steps.
    /// </summary>
    public void SetDetail(Detail detail) =>
        Native.Check(Native.footfall_creature_set_detail(World, Id, detail));

    /// <summary>
    /// Takes hold of a control, moves it or lets it go. It stays as it was last set.
    /// </summary>
    /// <param name="rotation">A turn from the rest pose. In the world, it includes the yaw.</param>
    /// <param name="weight">Zero lets go.</param>
    /// <param name="inWorld">
    /// Otherwise it is in the root's frame, and rides with the creature.
    /// </param>
    /// <param name="easeSeconds">
    /// Without it, taking hold and letting go take 0.25 s, and moving none.
    /// </param>
    public void SetControl(
        string name, Point? position = null, Quat? rotation = null,
        float weight = Native.Control.DefaultWeight, bool inWorld = false,
        float? easeSeconds = null) {
      using var arguments = Arguments.Rent();
      var control = Native.Control.Default();
      control.Name = arguments.Text(name);
      (control.Weight, control.InWorld) = (weight, inWorld);
      (control.HasPosition, control.Position) = (position.HasValue, position ?? control.Position);
      (control.HasRotation, control.Rotation) = (rotation.HasValue, rotation ?? control.Rotation);
      (control.HasEase, control.EaseSeconds) = (easeSeconds.HasValue, easeSeconds ?? 0);
      Native.Check(Native.footfall_creature_set_control(World, Id, &control));
    }

    /// <summary>With null, the channel goes back to its default, or to the creature.</summary>
    public void SetChannel(string name, float? value) {
      using var arguments = Arguments.Rent();
      float given = value.GetValueOrDefault();
      Native.Check(Native.footfall_creature_set_channel(
          World, Id, arguments.Text(name), value.HasValue ? &given : null));
    }

    /// <summary>One step, of a rig whose stepping is reactive.</summary>
    /// <param name="position">
    /// Of the sole's middle. Local to the platform, as the rotation is.
    /// </param>
    /// <param name="rotation">From a sole that is level and points forward.</param>
    /// <param name="speed">Its mean over the way, or zero for the creature's own.</param>
    public void CommandStep(
        int leg, Point position, Quat? rotation = null, uint platform = 0, float speed = 0) {
      var step = Native.Step.Default();
      (step.Leg, step.Position, step.Rotation) = (leg, position, rotation ?? step.Rotation);
      (step.Platform, step.Speed) = (platform, speed);
      Native.Check(Native.footfall_creature_command_step(World, Id, &step));
    }

    /// <summary>
    /// Reads only. Copies a local transform for each joint, in the skeleton's order. Top joints are
    /// relative to the root.
    /// </summary>
    public void CopyPose(Span<JointTransform> local) {
      fixed (JointTransform* joints = local) {
        Native.Check(Native.footfall_world_copy_pose(World, Id, joints, local.Length));
      }
    }

    /// <summary>
    /// Reads only. Copies its pose at a time in the world's history, between two ticks too.
    /// </summary>
    /// <returns>Where it was, in the world. That has no gait or feet.</returns>
    public CreaturePose CopyPastPose(double timeSeconds, Span<JointTransform> local) {
      var pose = CreaturePose.Default();
      fixed (JointTransform* joints = local) {
        Native.Check(Native.footfall_world_copy_past_pose(
            World, Id, timeSeconds, &pose, joints, local.Length));
      }
      return pose;
    }

    /// <summary>
    /// For its player's <see cref="Predictor"/>. It lasts until the world's next such call.
    /// </summary>
    public CreatureState GetState() => World.GetState(Id);
  }
}
