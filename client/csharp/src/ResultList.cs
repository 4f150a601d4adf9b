#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Footfall {
  /// <summary>
  /// A list in the library's memory, which lasts until the call that gave it is made again. Reading
  /// it later throws, where a span would read freed memory. A <c>foreach</c> allocates nothing.
  /// </summary>
  public readonly unsafe struct ResultList<T> : IReadOnlyList<T> where T : unmanaged {
    private readonly ResultMemory _memory;
    private readonly long _version;
    private readonly T* _items;

    internal ResultList(ResultMemory memory, long version, void* items, int count) {
      _memory = memory;
      _version = version;
      _items = (T*)items;
      Count = count;
    }

    /// <inheritdoc/>
    public int Count { get; }

    /// <inheritdoc/>
    public T this[int index] {
      get {
        if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
        using (_memory.Open(_version)) return _items[index];
      }
    }

    /// <summary>Copies all the items to the start of the span.</summary>
    public void CopyTo(Span<T> destination) {
      if (Count == 0) return;
      using (_memory.Open(_version)) new ReadOnlySpan<T>(_items, Count).CopyTo(destination);
    }

    /// <summary>A copy to keep.</summary>
    public T[] ToArray() {
      var items = new T[Count];
      CopyTo(items);
      return items;
    }

    /// <summary>For <c>foreach</c>.</summary>
    public Enumerator GetEnumerator() => new Enumerator(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>A place in the list.</summary>
    public struct Enumerator : IEnumerator<T> {
      private readonly ResultList<T> _list;
      private int _index;

      internal Enumerator(in ResultList<T> list) {
        _list = list;
        _index = -1;
      }

      /// <inheritdoc/>
      public readonly T Current => _list[_index];

      readonly object IEnumerator.Current => Current;

      /// <inheritdoc/>
      public bool MoveNext() => ++_index < _list.Count;

      /// <inheritdoc/>
      public void Reset() => _index = -1;

      /// <inheritdoc/>
      public readonly void Dispose() { }
    }
  }

  // The memory that one call of one handle gives out, and takes back when it is made again.
  internal sealed class ResultMemory {
    private readonly SafeHandle _owner;
    private readonly string _call;

    public ResultMemory(SafeHandle owner, string call) {
      _owner = owner;
      _call = call;
    }

    public long Version { get; private set; }

    public void Expire() => ++Version;

    public unsafe ResultList<T> List<T>(void* items, int count) where T : unmanaged =>
        new ResultList<T>(this, Version, items, count);

    public HandleScope Open(long version) => version == Version
        ? new HandleScope(_owner)
        : throw new InvalidOperationException($"This list lasted only until the next {_call}.");
  }
}
