#nullable enable

namespace Footfall {
  public partial struct Probe {
    /// <summary>The answer if the sphere touched nothing.</summary>
    public readonly Sample Miss() => new Sample { Creature = Creature, Probe = Id };

    /// <summary>The answer if the sphere touched the ground at this point.</summary>
    /// <param name="surface">Your own tag, which comes back in step events.</param>
    /// <param name="platform">To which the point and the normal are local, or zero.</param>
    public readonly Sample Hit(Point point, Vec3 normal, uint surface = 0, uint platform = 0) {
      Sample sample = Miss();
      sample.Contact = Contact.Hit;
      sample.Point = point;
      sample.Normal = normal;
      sample.Surface = surface;
      sample.Platform = platform;
      return sample;
    }
  }
}
