#nullable enable
using System;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// An animation of one rig. It never changes, and a world keeps what it needs of it.
  /// </summary>
  public sealed unsafe class Clip : FootfallHandle {
    internal Clip(IntPtr created) {
      SetHandle(created);
      var info = Native.ClipInfo.Default();
      Native.Check(Native.footfall_clip_get_info(this, &info));
      (Id, Name) = (info.Id, Native.ReadText(info.Name));
      (DurationSeconds, Speed) = (info.DurationSeconds, info.Speed);
      Markers = Array.ConvertAll(
          Native.ReadArray(info.Markers, info.MarkerCount),
          marker => new Marker(Native.ReadText(marker.Name), marker.TimeSeconds));
    }

    /// <summary>The target of its marker events.</summary>
    public ulong Id { get; }

    /// <summary>As its model, or its creator, gave it.</summary>
    public string Name { get; }

    /// <summary>At a rate of one.</summary>
    public float DurationSeconds { get; }

    /// <summary>At which its feet do not slide, in the skeleton's units each second.</summary>
    public float Speed { get; }

    /// <summary>In the order in which events count them.</summary>
    public IReadOnlyList<Marker> Markers { get; }

    /// <summary>
    /// From keys in the rig's convention. A joint that they move, and the rig only turns, must be
    /// in the spec's <c>layers.translating_joints</c>.
    /// </summary>
    /// <param name="durationSeconds">Zero for the time of the last key.</param>
    public static Clip Create(
        Rig rig, IReadOnlyList<Track> tracks, string? name = null, float durationSeconds = 0,
        IReadOnlyList<Marker>? markers = null) {
      using var arguments = Arguments.Rent();
      var def = Native.ClipDef.Default();
      def.Name = arguments.Text(name);
      def.DurationSeconds = durationSeconds;
      def.Tracks = arguments.Convert(tracks, Track.ToNative, out def.TrackCount);
      def.Markers = arguments.Convert(markers, Marker.ToNative, out def.MarkerCount);
      Native.Check(Native.footfall_clip_create(rig, &def, out IntPtr clip));
      return new Clip(clip);
    }

    private protected override Status Destroy() => Native.footfall_clip_destroy(handle);
  }

  /// <summary>
  /// One joint's local keys, joined by straight lines. What has no key stays at rest.
  /// </summary>
  public sealed unsafe class Track {
    /// <summary>A track with no keys yet.</summary>
    public Track(string joint) => Joint = joint;

    /// <summary>The joint's name.</summary>
    public string Joint { get; }

    /// <summary>They rise strictly.</summary>
    public ReadOnlyMemory<float> RotationTimesSeconds { get; set; }

    /// <summary>One for each of their times.</summary>
    public ReadOnlyMemory<Quat> Rotations { get; set; }

    /// <summary>They rise strictly.</summary>
    public ReadOnlyMemory<float> TranslationTimesSeconds { get; set; }

    /// <summary>One for each of their times.</summary>
    public ReadOnlyMemory<Vec3> Translations { get; set; }

    internal static Native.Track ToNative(Track given, Arguments arguments) {
      var track = Native.Track.Default();
      track.Joint = arguments.Text(given.Joint);
      track.RotationCount = given.RotationTimesSeconds.Length;
      track.RotationTimesSeconds = arguments.Copy(given.RotationTimesSeconds.Span);
      track.Rotations =
          arguments.CopyExactly(nameof(Rotations), given.Rotations.Span, track.RotationCount);
      track.TranslationCount = given.TranslationTimesSeconds.Length;
      track.TranslationTimesSeconds = arguments.Copy(given.TranslationTimesSeconds.Span);
      track.Translations = arguments.CopyExactly(
          nameof(Translations), given.Translations.Span, track.TranslationCount);
      return track;
    }
  }

  /// <summary>A time in a clip, which gives an event when an action passes it.</summary>
  public readonly struct Marker {
    /// <summary>From its parts.</summary>
    public Marker(string name, float timeSeconds) => (Name, TimeSeconds) = (name, timeSeconds);

    /// <summary>Your own name for it.</summary>
    public string Name { get; }

    /// <summary>From the clip's start.</summary>
    public float TimeSeconds { get; }

    internal static unsafe Native.Marker ToNative(Marker given, Arguments arguments) =>
        new Native.Marker { Name = arguments.Text(given.Name), TimeSeconds = given.TimeSeconds };
  }
}
