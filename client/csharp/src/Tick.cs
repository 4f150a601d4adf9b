#nullable enable
using System;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// What a step gives back. Its lists are ordered by creature, and last until the world's next
  /// step.
  /// </summary>
  public readonly unsafe struct Tick {
    private readonly Native.Tick _tick;
    private readonly ResultMemory _memory;
    private readonly long _version;
    private readonly Failure[]? _failures;

    internal Tick(in Native.Tick tick, ResultMemory memory) {
      _tick = tick;
      _memory = memory;
      _version = memory.Version;
      _failures = tick.FailureCount == 0 ? null : ReadFailures(tick, memory);
    }

    /// <summary>The first is 1.</summary>
    public ulong Number => _tick.Number;

    /// <summary>On the world's clock, at the end of the tick.</summary>
    public double TimeSeconds => _tick.TimeSeconds;

    /// <summary>
    /// Of all the poses together: the room that <see cref="World.CopyPoses"/> needs.
    /// </summary>
    public int JointCount => _tick.JointCount;

    /// <summary>Where each creature is. Its joints are copied out by themselves.</summary>
    public ResultList<CreaturePose> Poses => List(_tick.Poses, _tick.PoseCount);

    /// <summary>Steps, falls, glances and the like.</summary>
    public ResultList<CreatureEvent> Events => List(_tick.Events, _tick.EventCount);

    /// <summary>
    /// Sphere casts for you to answer with <see cref="World.AddSample"/>, up to a few ticks late.
    /// There are none if the world has a ground.
    /// </summary>
    public ResultList<Probe> Probes => List(_tick.Probes, _tick.ProbeCount);

    /// <summary>How each control that holds a position came out.</summary>
    public ResultList<ControlResult> Controls => List(_tick.Controls, _tick.ControlCount);

    /// <summary>How far each action's clip would have moved the root.</summary>
    public ResultList<RootMotion> RootMotions => List(_tick.RootMotions, _tick.RootMotionCount);

    /// <summary>
    /// The spawns, inputs and samples that were refused. This list is yours to keep.
    /// </summary>
    public IReadOnlyList<Failure> Failures => _failures ?? Array.Empty<Failure>();

    private static Failure[] ReadFailures(in Native.Tick tick, ResultMemory memory) {
      using (memory.Open(memory.Version)) {
        return Array.ConvertAll(
            Native.ReadArray(tick.Failures, tick.FailureCount), failure => new Failure(failure));
      }
    }

    private ResultList<T> List<T>(T* items, int count) where T : unmanaged =>
        new ResultList<T>(_memory, _version, items, count);
  }

  /// <summary>
  /// An input that was refused. The creature goes on as if it had not been given.
  /// </summary>
  public sealed class Failure {
    internal unsafe Failure(in Native.Failure failure) {
      (Status, Creature) = (failure.Status, failure.Creature);
      Message = Native.ReadText(failure.Message);
    }

    /// <summary>The kind of fault.</summary>
    public Status Status { get; }

    /// <summary>The id that the input named.</summary>
    public ulong Creature { get; }

    /// <summary>Such as "creatures[2].root.position_m: not finite".</summary>
    public string Message { get; }

    /// <inheritdoc/>
    public override string ToString() => Message;
  }
}
