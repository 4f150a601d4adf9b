#nullable enable
using System;
using System.Collections.Generic;

namespace Footfall {
  /// <summary>
  /// Ground that answers probes, for a game without physics of its own. It never changes, so worlds
  /// and threads may share it.
  /// </summary>
  public sealed unsafe class Ground : FootfallHandle {
    // The runtime refuses to pass null for a SafeHandle.
    internal static readonly Ground None = new Ground();

    /// <summary>From 1 to 256 parts in all.</summary>
    public Ground(
        IReadOnlyList<Heightfield>? heightfields = null, IReadOnlyList<GroundMesh>? meshes = null,
        Convention convention = Convention.Gltf) {
      using var arguments = Arguments.Rent();
      var def = Native.GroundDef.Default();
      def.Convention = convention;
      def.Heightfields =
          arguments.Convert(heightfields, Heightfield.ToNative, out def.HeightfieldCount);
      def.Meshes = arguments.Convert(meshes, GroundMesh.ToNative, out def.MeshCount);
      Native.Check(Native.footfall_ground_create(&def, out handle));
    }

    private Ground() { }

    /// <summary>The answer to a probe.</summary>
    public Sample Cast(Probe probe) {
      probe.Size = (uint)sizeof(Probe);
      var sample = Sample.Default();
      Native.Check(Native.footfall_ground_cast(this, &probe, &sample));
      return sample;
    }

    private protected override Status Destroy() => Native.footfall_ground_destroy(handle);
  }

  /// <summary>
  /// Heights on a square grid. It is solid below, and past its border there is nothing.
  /// </summary>
  public sealed unsafe class Heightfield {
    /// <summary>Of the first height.</summary>
    public Point Origin { get; set; }

    /// <summary>From one height to the next.</summary>
    public float CellSize { get; set; } = Native.Heightfield.DefaultCell;

    /// <summary>Along +X.</summary>
    public int Columns { get; set; }

    /// <summary>Along the other level axis.</summary>
    public int Rows { get; set; }

    /// <summary>Row by row, above the origin.</summary>
    public ReadOnlyMemory<float> Heights { get; set; }

    /// <summary>Your own tag for each height, or none.</summary>
    public ReadOnlyMemory<uint> Surfaces { get; set; }

    internal static Native.Heightfield ToNative(Heightfield given, Arguments arguments) {
      var field = Native.Heightfield.Default();
      (field.Origin, field.Cell) = (given.Origin, given.CellSize);
      (field.Columns, field.Rows) = (given.Columns, given.Rows);
      long count = (long)field.Columns * field.Rows;
      field.Heights = arguments.CopyExactly(nameof(Heights), given.Heights.Span, count);
      field.Surfaces = arguments.CopyOptional(nameof(Surfaces), given.Surfaces.Span, count);
      return field;
    }
  }

  /// <summary>Triangles of either winding.</summary>
  public sealed unsafe class GroundMesh {
    /// <summary>In the world.</summary>
    public Point Origin { get; set; }

    /// <summary>From the origin.</summary>
    public ReadOnlyMemory<Vec3> Vertices { get; set; }

    /// <summary>Three for each triangle.</summary>
    public ReadOnlyMemory<int> Indices { get; set; }

    /// <summary>Your own tag for each triangle, or none.</summary>
    public ReadOnlyMemory<uint> Surfaces { get; set; }

    internal static Native.Mesh ToNative(GroundMesh given, Arguments arguments) {
      var mesh = Native.Mesh.Default();
      mesh.Origin = given.Origin;
      mesh.VertexCount = given.Vertices.Length;
      mesh.Vertices = arguments.Copy(given.Vertices.Span);
      mesh.TriangleCount = given.Indices.Length / 3;
      mesh.Indices = (uint*)arguments.CopyExactly(
          nameof(Indices), given.Indices.Span, 3L * mesh.TriangleCount);
      mesh.Surfaces =
          arguments.CopyOptional(nameof(Surfaces), given.Surfaces.Span, mesh.TriangleCount);
      return mesh;
    }
  }
}
