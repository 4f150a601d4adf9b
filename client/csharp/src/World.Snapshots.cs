#nullable enable
using System;

namespace Footfall {
  // The state of a whole world, and of one creature.
  public unsafe partial class World {
    /// <summary>
    /// Reads only. A hash of its whole state, which is the one that a server gives.
    /// </summary>
    public ulong GetStateHash() {
      ulong hash;
      Native.Check(Native.footfall_world_hash(this, &hash));
      return hash;
    }

    /// <summary>
    /// All that the world needs to go on to the same bits, with the samples that wait, but no other
    /// input, and no rig, clip or ground.
    /// </summary>
    public byte[] Save() {
      using var open = new HandleScope(this);
      void* bytes;
      nuint count;
      Native.Check(Native.footfall_world_save(this, &bytes, &count));
      return Native.ReadArray((byte*)bytes, checked((int)count));
    }

    /// <summary>
    /// Replaces the world's state, and drops its history and the inputs that wait. Poses come with
    /// the next step.
    /// </summary>
    /// <param name="rigs">Those that were in use.</param>
    /// <param name="clips">
    /// Those that were in use, beside those of the rigs' creature files.
    /// </param>
    public void Restore(
        ReadOnlySpan<byte> saved, ReadOnlySpan<Rig> rigs, ReadOnlySpan<Clip> clips = default) {
      using var arguments = Arguments.Rent();
      fixed (byte* bytes = saved) {
        Native.Check(Native.footfall_world_restore(
            this, bytes, (nuint)saved.Length, arguments.Handles(rigs), rigs.Length,
            arguments.Handles(clips), clips.Length));
      }
    }

    internal CreatureState GetState(ulong id) {
      var state = Native.CreatureState.Default();
      StateMemory.Expire();
      Native.Check(Native.footfall_world_get_creature_state(this, id, &state));
      return new CreatureState(state, StateMemory);
    }
  }
}
