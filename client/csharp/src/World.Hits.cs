#nullable enable
using System;

namespace Footfall {
  // Hit tests, which need a world with history.
  public unsafe partial class World {
    /// <summary>
    /// Reads only. Finds the first hitbox in the way of a ray, or of a swept sphere.
    /// </summary>
    /// <param name="timeSeconds">On the world's clock, within its history.</param>
    /// <param name="ignore">Up to 256 creatures, such as the shooter.</param>
    public bool Raycast(
        double timeSeconds, Point origin, Vec3 direction, float length, out Hit hit,
        float radius = 0, ReadOnlySpan<ulong> ignore = default) {
      var found = Hit.Default();
      fixed (ulong* ignored = ignore) {
        Native.HitQuery query = SphereQuery(timeSeconds, origin, radius, ignored, ignore.Length);
        (query.Direction, query.Length) = (direction, length);
        Native.Check(Native.footfall_world_cast(this, &query, &found));
      }
      hit = found;
      return hit.Creature != 0;
    }

    /// <summary>
    /// Reads only. Finds the nearest hitbox of each creature that a sphere touches, nearest first.
    /// </summary>
    /// <returns>How many it wrote, which is no more than fit.</returns>
    public int OverlapSphere(
        double timeSeconds, Point center, float radius, Span<Hit> hits,
        ReadOnlySpan<ulong> ignore = default) {
      if (!hits.IsEmpty) hits[0] = Hit.Default();
      int count;
      fixed (ulong* ignored = ignore)
      fixed (Hit* found = hits) {
        Native.HitQuery query = SphereQuery(timeSeconds, center, radius, ignored, ignore.Length);
        Native.Check(Native.footfall_world_overlap(this, &query, found, hits.Length, &count));
      }
      return count;
    }

    private static Native.HitQuery SphereQuery(
        double timeSeconds, Point origin, float radius, ulong* ignore, int ignoreCount) {
      var query = Native.HitQuery.Default();
      (query.TimeSeconds, query.Origin, query.Radius) = (timeSeconds, origin, radius);
      query.Ignore = ignore;
      query.IgnoreCount = ignoreCount;
      return query;
    }
  }
}
