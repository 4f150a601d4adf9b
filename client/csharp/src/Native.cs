#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Footfall {
  // The rest of this class is generated from footfall.h.
  internal static unsafe partial class Native {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
    private const string LibraryName = "__Internal"; // These link it into the player.
#else
    private const string LibraryName = "footfall";
#endif

    internal static void Check(Status status) {
      if (status != Status.Ok) throw new FootfallException(status, LastError());
    }

    // For bytes from a network, where a fault is no surprise and should leave no garbage.
    internal static bool CheckUnlessBadBytes(Status status) {
      if (status == Status.Damaged || status == Status.WrongState) return false;
      Check(status);
      return true;
    }

    // For lists that share one count in C, which would read past the end of a shorter one.
    internal static void CheckLength(string name, int length, long wanted) {
      if (length == wanted) return;
      throw new FootfallException(
          Status.InvalidArgument, $"{name}: {length} entries, but there must be {wanted}");
    }

    internal static string LastError() => ReadText(footfall_last_error());

    internal static string ReadText(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    internal static T[] ReadArray<T>(T* items, int count) where T : unmanaged =>
        items == null ? Array.Empty<T>() : new ReadOnlySpan<T>(items, count).ToArray();

    internal static byte ToByte(bool value) => value ? (byte)1 : (byte)0;
  }
}
