#nullable enable
using System;

namespace Footfall {
  /// <summary>
  /// A world that runs a player's own creature ahead of the authority. It takes inputs, steps and
  /// gives poses as any other, with corrections eased, and has no hit tests or snapshots.
  /// </summary>
  public sealed unsafe class Predictor : World {
    /// <summary>A predictor in the rig's convention. Correct it before its first step.</summary>
    /// <param name="cast">Answers probes while the predictor has no ground.</param>
    /// <param name="clips">Any that it plays, beside those of the rig's creature file.</param>
    /// <param name="halfLifeSeconds">Of what is left of a correction. From 0.001 to 10.</param>
    /// <param name="cutPastMeters">A longer correction is a cut.</param>
    public Predictor(
        Rig rig, ProbeCaster? cast = null, ReadOnlySpan<Clip> clips = default,
        float halfLifeSeconds = Native.PredictorDef.DefaultHalfLifeSeconds,
        float cutPastMeters = Native.PredictorDef.DefaultCutPast)
        : base(cast == null ? null : new Callbacks(parallelFor: null, cast)) {
      using var arguments = Arguments.Rent();
      var def = Native.PredictorDef.Default();
      (def.Rig, def.HalfLifeSeconds, def.CutPast) =
          (arguments.Handle(rig), halfLifeSeconds, cutPastMeters);
      def.Clips = arguments.Handles(clips);
      def.ClipCount = clips.Length;
      if (Callbacks != null) {
        def.Cast = Callbacks.Cast;
        def.Context = Callbacks.Context;
      }
      Native.Check(Native.footfall_predictor_create(&def, out handle));
    }

    /// <summary>
    /// Takes the parts of a <see cref="CreatureState"/>. The next step starts from it, and first
    /// plays again up to 256 ticks that were predicted past it.
    /// </summary>
    public void Correct(
        ulong id, double timeSeconds, ReadOnlySpan<byte> snapshot, ReadOnlySpan<Probe> probes) {
      using var arguments = Arguments.Rent();
      var state = Native.CreatureState.Default();
      (state.Creature, state.TimeSeconds) = (id, timeSeconds);
      state.Snapshot = arguments.Copy(snapshot);
      state.SnapshotBytes = (nuint)snapshot.Length;
      state.Probes = arguments.Copy(probes);
      state.ProbeCount = probes.Length;
      if (!probes.IsEmpty) state.Probes->Size = (uint)sizeof(Probe);
      Native.Check(Native.footfall_predictor_correct(this, &state));
    }

    /// <summary>The same, from a state as a <see cref="Follower"/> gives it.</summary>
    public void Correct(in CreatureState state) {
      using var arguments = Arguments.Rent();
      Native.CreatureState native = state.ToNative(arguments);
      Native.Check(Native.footfall_predictor_correct(this, &native));
    }

    /// <summary>
    /// With the next correction, the tick that ended at that time is played again with this root.
    /// </summary>
    public void ReviseRoot(double timeSeconds, Root root) =>
        Native.Check(Native.footfall_predictor_revise_root(this, timeSeconds, &root));
  }

  /// <summary>All that one creature was at the end of a tick, for the authority to send.</summary>
  public readonly struct CreatureState {
    internal unsafe CreatureState(in Native.CreatureState state, ResultMemory memory) {
      (Creature, TimeSeconds) = (state.Creature, state.TimeSeconds);
      Snapshot = memory.List<byte>(state.Snapshot, (int)state.SnapshotBytes);
      Probes = memory.List<Probe>(state.Probes, state.ProbeCount);
    }

    /// <summary>Its id.</summary>
    public ulong Creature { get; }

    /// <summary>On the world's clock.</summary>
    public double TimeSeconds { get; }

    /// <summary>Its state, which only the library reads.</summary>
    public ResultList<byte> Snapshot { get; }

    /// <summary>Those that it asked in that tick.</summary>
    public ResultList<Probe> Probes { get; }

    internal unsafe Native.CreatureState ToNative(Arguments arguments) {
      var state = Native.CreatureState.Default();
      (state.Creature, state.TimeSeconds) = (Creature, TimeSeconds);
      state.Snapshot = arguments.Copy(Snapshot);
      state.SnapshotBytes = (nuint)Snapshot.Count;
      state.Probes = arguments.Copy(Probes);
      state.ProbeCount = Probes.Count;
      return state;
    }
  }
}
