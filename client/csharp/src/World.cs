#nullable enable
using System;

namespace Footfall {
  /// <summary>
  /// Creatures that step together. Inputs wait for the next <see cref="Step"/>. Any number of
  /// threads may make the calls that say "Reads only", while none makes another.
  /// </summary>
  public unsafe partial class World : FootfallHandle {
    private readonly ResultMemory _tickMemory;

    /// <summary>A world with no creatures and no ground.</summary>
    /// <param name="convention">Its rigs must have the same.</param>
    /// <param name="historySeconds">How far back hit tests reach, up to 10. Zero for none.</param>
    /// <param name="parallelFor">Your job system, or null to work on the calling thread.</param>
    /// <param name="maxProbes">In one tick, the most urgent first. Zero for any number.</param>
    /// <param name="instructionSet">
    /// Such as "SSE4", or null for the widest. All give the same bits.
    /// </param>
    public World(
        Convention convention = Convention.Gltf, double historySeconds = 0,
        ParallelFor? parallelFor = null, int maxProbes = 0, string? instructionSet = null)
        : this(parallelFor == null ? null : new Callbacks(parallelFor, cast: null)) {
      if (maxProbes < 0) throw new ArgumentOutOfRangeException(nameof(maxProbes));
      using var arguments = Arguments.Rent();
      var def = Native.WorldDef.Default();
      (def.Convention, def.HistorySeconds, def.MaxProbes) =
          (convention, historySeconds, (uint)maxProbes);
      def.InstructionSet = arguments.Text(instructionSet);
      if (Callbacks != null) {
        def.ParallelFor = Callbacks.ParallelFor;
        def.Context = Callbacks.Context;
      }
      Native.Check(Native.footfall_world_create(&def, out handle));
    }

    private protected World(Callbacks? callbacks) {
      Callbacks = callbacks;
      _tickMemory = new ResultMemory(this, nameof(Step));
      StateMemory = new ResultMemory(this, nameof(Creature.GetState));
    }

    internal Callbacks? Callbacks { get; }

    private protected ResultMemory StateMemory { get; }

    /// <summary>From the next step on, this ground answers the probes. With null, you do.</summary>
    public void SetGround(Ground? ground) =>
        Native.Check(Native.footfall_world_set_ground(this, ground ?? Ground.None));

    /// <summary>Adds a creature at the next step. It takes inputs at once.</summary>
    /// <param name="id">Your own id for it, which is not zero.</param>
    /// <param name="scale">One is the skeleton's own size.</param>
    public Creature Spawn(
        ulong id, Rig rig, Root root = default, float scale = Native.Spawn.DefaultScale,
        BodyMode mode = BodyMode.Placed) {
      using var arguments = Arguments.Rent();
      var spawn = Native.Spawn.Default();
      (spawn.Creature, spawn.Rig) = (id, arguments.Handle(rig));
      (spawn.Root, spawn.Scale, spawn.Mode) = (root, scale, mode);
      Native.Check(Native.footfall_world_spawn(this, &spawn));
      return GetCreature(id);
    }

    /// <summary>
    /// The creature of an id, such as an event's. It does not check that there is one.
    /// </summary>
    public Creature GetCreature(ulong id) => new Creature(this, id);

    /// <summary>Removes a creature at the next step.</summary>
    public void Despawn(ulong id) => Native.Check(Native.footfall_world_despawn(this, id));

    /// <summary><see cref="Creature.SetRoot"/> for many creatures, in one call.</summary>
    public void SetRoots(ReadOnlySpan<ulong> ids, ReadOnlySpan<Root> roots) {
      Native.CheckLength(nameof(roots), roots.Length, ids.Length);
      fixed (ulong* creatures = ids)
      fixed (Root* places = roots) {
        Native.Check(Native.footfall_world_set_roots(this, creatures, places, ids.Length));
      }
    }

    /// <summary>Answers a probe.</summary>
    public void AddSample(Sample sample) => AddSamples(new Span<Sample>(&sample, 1));

    /// <summary>Answers many probes, in one call.</summary>
    public void AddSamples(Span<Sample> samples) {
      if (samples.IsEmpty) return;
      samples[0].Size = (uint)sizeof(Sample); // The library takes it for the stride of all.
      fixed (Sample* first = samples) {
        Native.Check(Native.footfall_world_add_samples(this, first, samples.Length));
      }
    }

    /// <summary>Adds or moves a frame that carries creatures, such as a lift.</summary>
    /// <param name="id">Your own id for it, which is not zero.</param>
    public void SetPlatform(uint id, Point position, Quat rotation) {
      var platform = Native.Platform.Default();
      (platform.Id, platform.Position, platform.Rotation) = (id, position, rotation);
      Native.Check(Native.footfall_world_set_platform(this, &platform));
    }

    /// <summary>Removes a platform at the next step.</summary>
    public void RemovePlatform(uint id) =>
        Native.Check(Native.footfall_world_remove_platform(this, id));

    /// <summary>Something to look at. It replaces any other of its id.</summary>
    /// <param name="lifetimeSeconds">With zero, it lasts for one tick.</param>
    /// <param name="kind">Your own tag, which comes back in gaze events.</param>
    public void AddStimulus(
        ulong id, Point position, float lifetimeSeconds = 0, uint kind = 0, bool living = false,
        bool hidden = false) {
      var stimulus = Native.Stimulus.Default();
      (stimulus.Id, stimulus.Position, stimulus.LifetimeSeconds) = (id, position, lifetimeSeconds);
      (stimulus.Kind, stimulus.Living, stimulus.Hidden) = (kind, living, hidden);
      Native.Check(Native.footfall_world_add_stimulus(this, &stimulus));
    }

    /// <summary>Advances by 0.0001 to 1 s.</summary>
    /// <exception cref="InputsRefusedException">
    /// It has advanced, but without some inputs.
    /// </exception>
    public Tick Step(double deltaSeconds) {
      if (TryStep(deltaSeconds, out Tick tick)) return tick;
      throw new InputsRefusedException(Native.LastError(), tick);
    }

    /// <summary>
    /// As <see cref="Step"/>, but gives false if it advanced without some inputs, which are then in
    /// <see cref="Tick.Failures"/>. Other faults still throw.
    /// </summary>
    public bool TryStep(double deltaSeconds, out Tick tick) {
      var filled = Native.Tick.Default();
      _tickMemory.Expire();
      BeforeStep();
      Status status = Native.footfall_world_step(this, deltaSeconds, &filled);
      Callbacks?.Rethrow();
      if (status != Status.InputsRefused) Native.Check(status);
      tick = new Tick(filled, _tickMemory);
      return status == Status.Ok;
    }

    /// <summary>
    /// Reads only. <see cref="Creature.CopyPose"/> for every creature, each from its pose's
    /// <see cref="CreaturePose.FirstJoint"/>.
    /// </summary>
    public void CopyPoses(Span<JointTransform> local) {
      fixed (JointTransform* joints = local) {
        Native.Check(Native.footfall_world_copy_poses(this, joints, local.Length));
      }
    }

    /// <summary>
    /// Reads only. As of the last step. A follower has those that its creatures stand on.
    /// </summary>
    public (Point Position, Quat Rotation) GetPlatform(uint id) {
      var platform = Native.Platform.Default();
      Native.Check(Native.footfall_world_get_platform(this, id, &platform));
      return (platform.Position, platform.Rotation);
    }

    /// <summary>Reads only. Where a root that is local to a platform is in the world.</summary>
    public Root LocateRoot(Root root) {
      Root inWorld;
      Native.Check(Native.footfall_world_locate_root(this, &root, &inWorld));
      return inWorld;
    }

    /// <inheritdoc/>
    protected override void Dispose(bool disposing) {
      if (IsInvalid) Callbacks?.Free(); // Its constructor threw, so there is nothing to destroy.
      base.Dispose(disposing);
    }

    private protected virtual void BeforeStep() { }

    private protected sealed override Status Destroy() {
      Callbacks?.Free();
      return Native.footfall_world_destroy(handle);
    }
  }
}
