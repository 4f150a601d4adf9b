#nullable enable
using System;

namespace Footfall {
  /// <summary>A direction or an offset. It is laid out as Unity's <c>Vector3</c>.</summary>
  public partial struct Vec3 {
    /// <summary>From its parts.</summary>
    public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
  }

  public partial struct Point {
    /// <summary>From its parts.</summary>
    public Point(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
  }

  /// <summary>A rotation. It is laid out as Unity's <c>Quaternion</c>.</summary>
  public partial struct Quat {
    /// <summary>From its parts.</summary>
    public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

    /// <summary>No rotation.</summary>
    public static Quat Identity => new Quat(0, 0, 0, 1);

    /// <inheritdoc/>
    public override readonly string ToString() =>
        FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
  }

  public partial struct JointTransform {
    /// <summary>With no scale, it is one.</summary>
    public JointTransform(Vec3 translation, Quat rotation, Vec3? scale = null) =>
        (Translation, Rotation, Scale) = (translation, rotation, scale ?? new Vec3(1, 1, 1));

    /// <summary>The transform that changes nothing.</summary>
    public static JointTransform Identity => new JointTransform(default, Quat.Identity);
  }

  public unsafe partial struct Matrix {
    /// <summary>Rows and columns are from 0 to 3, and column 3 is the translation.</summary>
    public float this[int row, int column] {
      readonly get => M[IndexOf(row, column)];
      set => M[IndexOf(row, column)] = value;
    }

    /// <summary>Where it puts the origin.</summary>
    public readonly Vec3 Translation => new Vec3(M[12], M[13], M[14]);

    private static int IndexOf(int row, int column) {
      if ((uint)row > 3) throw new ArgumentOutOfRangeException(nameof(row));
      if ((uint)column > 3) throw new ArgumentOutOfRangeException(nameof(column));
      return 4 * column + row;
    }
  }

  public partial struct Root {
    /// <summary>In the world or, with a platform's id, local to that.</summary>
    /// <param name="tilt">Turns it after its yaw, as on a wall. Without one, it is upright.</param>
    public Root(Point position, float yawRadians = 0, uint platform = 0, Quat? tilt = null) =>
        (Position, YawRadians, Platform, Tilt) =
            (position, yawRadians, platform, tilt ?? Quat.Identity);

    /// <summary>Its yaw and then its tilt, as one rotation for the model.</summary>
    public readonly Quat GetRotation(Convention convention = Convention.Gltf) {
      Quat q = Tilt is { X: 0, Y: 0, Z: 0, W: 0 } ? Quat.Identity : Tilt;
      (float s, float c) = (MathF.Sin(YawRadians / 2), MathF.Cos(YawRadians / 2));
      return convention == Convention.Unreal
          ? new Quat(q.X * c + q.Y * s, q.Y * c - q.X * s, q.Z * c + q.W * s, q.W * c - q.Z * s)
          : new Quat(q.X * c - q.Z * s, q.Y * c + q.W * s, q.Z * c + q.X * s, q.W * c - q.Y * s);
    }
  }
}
