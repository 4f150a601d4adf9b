#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Footfall {
  // The texts, lists and handles that one call's structs point at. A thread reuses its instance, so
  // that a call leaves no garbage.
  internal sealed unsafe class Arguments : IDisposable {
    [ThreadStatic] private static Arguments? _spare;

    private readonly List<IntPtr> _blocks = new List<IntPtr>(64);
    private readonly List<SafeHandle> _handles = new List<SafeHandle>(64);

    public static Arguments Rent() {
      Arguments arguments = _spare ?? new Arguments();
      _spare = null;
      return arguments;
    }

    public void Dispose() {
      foreach (IntPtr block in _blocks) Marshal.FreeHGlobal(block);
      foreach (SafeHandle handle in _handles) handle.DangerousRelease();
      _blocks.Clear();
      _handles.Clear();
      _spare = this;
    }

    public byte* Text(string? text) {
      if (text == null) return null;
      if (text.Contains('\0')) {
        throw new FootfallException(Status.InvalidArgument, "a text has a zero character in it");
      }
      int room = Encoding.UTF8.GetByteCount(text) + 1;
      byte* bytes = Allocate<byte>(room);
      bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, room))] = 0;
      return bytes;
    }

    public byte** Texts(ReadOnlySpan<string> texts) {
      var pointers = (byte**)Allocate<IntPtr>(texts.Length);
      for (int i = 0; i < texts.Length; ++i) pointers[i] = Text(texts[i]);
      return pointers;
    }

    public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged {
      T* copy = Allocate<T>(items.Length);
      items.CopyTo(new Span<T>(copy, items.Length));
      return copy;
    }

    public T* Copy<T>(in ResultList<T> items) where T : unmanaged {
      T* copy = Allocate<T>(items.Count);
      items.CopyTo(new Span<T>(copy, items.Count));
      return copy;
    }

    public T* CopyExactly<T>(string name, ReadOnlySpan<T> items, long length) where T : unmanaged {
      Native.CheckLength(name, items.Length, length);
      return Copy(items);
    }

    public T* CopyOptional<T>(string name, ReadOnlySpan<T> items, long length)
        where T : unmanaged => items.IsEmpty ? null : CopyExactly(name, items, length);

    public TNative* Convert<T, TNative>(
        IReadOnlyList<T>? items, Func<T, Arguments, TNative> convert, out int count)
        where TNative : unmanaged {
      count = items?.Count ?? 0;
      TNative* converted = Allocate<TNative>(count);
      for (int i = 0; i < count; ++i) converted[i] = convert(items![i], this);
      return converted;
    }

    public IntPtr Handle(SafeHandle? handle) {
      if (handle == null) return IntPtr.Zero;
      bool added = false;
      handle.DangerousAddRef(ref added);
      _handles.Add(handle);
      return handle.DangerousGetHandle();
    }

    public IntPtr* Handles<T>(ReadOnlySpan<T> handles) where T : SafeHandle {
      IntPtr* values = Allocate<IntPtr>(handles.Length);
      for (int i = 0; i < handles.Length; ++i) values[i] = Handle(handles[i]);
      return values;
    }

    private T* Allocate<T>(int count) where T : unmanaged {
      if (count == 0) return null;
      IntPtr block = Marshal.AllocHGlobal((IntPtr)((long)count * sizeof(T)));
      _blocks.Add(block);
      return (T*)block;
    }
  }
}
