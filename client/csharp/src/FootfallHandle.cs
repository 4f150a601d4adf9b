#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Footfall {
  /// <summary>
  /// An object of the native library. Any thread may dispose it, at any time: calls that are under
  /// way finish first. After that, calls throw <see cref="ObjectDisposedException"/>.
  /// </summary>
  public abstract class FootfallHandle : SafeHandle {
    private protected FootfallHandle() : base(IntPtr.Zero, ownsHandle: true) { }

    /// <inheritdoc/>
    public sealed override bool IsInvalid => handle == IntPtr.Zero;

    /// <inheritdoc/>
    protected sealed override bool ReleaseHandle() => Destroy() == Status.Ok;

    private protected abstract Status Destroy();
  }

  // Keeps a handle open, and with that the memory that the library has given out for it.
  internal readonly ref struct HandleScope {
    private readonly SafeHandle _handle;

    public HandleScope(SafeHandle handle) {
      bool added = false;
      handle.DangerousAddRef(ref added);
      _handle = handle;
    }

    public void Dispose() => _handle.DangerousRelease();
  }
}
