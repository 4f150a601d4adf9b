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
    public Root(Point position, float yawRadians = 0, uint platform = 0) =>
        (Position, YawRadians, Platform) = (position, yawRadians, platform);
  }
}
