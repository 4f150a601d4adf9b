#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Footfall {
  /// <summary>
  /// Your job system. It calls <paramref name="work"/> once for each index below
  /// <paramref name="count"/>, on any threads, and waits. <c>Parallel.For(0, count, work)</c> does.
  /// </summary>
  public delegate void ParallelFor(int count, Action<int> work);

  /// <summary>
  /// Answers a probe, with its <see cref="Probe.Hit"/> or <see cref="Probe.Miss"/>.
  /// </summary>
  public delegate Sample ProbeCaster(Probe probe);

  // IL2CPP knows this attribute by its name, and compiles an entry from C for each method that has
  // it.
  [AttributeUsage(AttributeTargets.Method)]
  internal sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
  }

  // A world's delegates. No exception may unwind through the library, so the first one waits here
  // until the call has returned.
  internal sealed unsafe class Callbacks {
    // In static fields, since the library has the only other references to them.
    private static readonly Native.ParallelFor ParallelForEntry = OnParallelFor;
    private static readonly Native.Cast CastEntry = OnCast;

    private readonly JobRunner? _jobs;
    private readonly ProbeCaster? _cast;
    private GCHandle _self;
    private ExceptionDispatchInfo? _thrown;

    public Callbacks(ParallelFor? parallelFor, ProbeCaster? cast) {
      _jobs = parallelFor == null ? null : new JobRunner(parallelFor);
      _cast = cast;
      // Weak, or a delegate that captures its world would keep that from ever being finalised.
      _self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
    }

    public void* Context => (void*)GCHandle.ToIntPtr(_self);

    public IntPtr ParallelFor =>
        _jobs == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(ParallelForEntry);

    public IntPtr Cast =>
        _cast == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(CastEntry);

    public void Free() {
      if (_self.IsAllocated) _self.Free();
    }

    public void Rethrow() {
      ExceptionDispatchInfo? thrown = _thrown;
      _thrown = null;
      thrown?.Throw();
    }

    private static Callbacks Of(void* context) =>
        (Callbacks)GCHandle.FromIntPtr((IntPtr)context).Target;

    [MonoPInvokeCallback(typeof(Native.ParallelFor))]
    private static void OnParallelFor(void* context, int count, IntPtr work, void* job) {
      Callbacks self = Of(context);
      try {
        self._jobs!.Run(count, work, job);
      } catch (Exception exception) {
        self._thrown ??= ExceptionDispatchInfo.Capture(exception);
      }
    }

    [MonoPInvokeCallback(typeof(Native.Cast))]
    private static void OnCast(void* context, Probe* probe, Sample* sample) {
      Callbacks self = Of(context);
      try {
        *sample = self._cast!(*probe);
        sample->Size = (uint)sizeof(Sample);
      } catch (Exception exception) {
        self._thrown ??= ExceptionDispatchInfo.Capture(exception);
      }
    }
  }

  // A job that ran twice, late or never would corrupt memory. So each call of the work takes the
  // next job, whatever its index, and those that the job system leaves are run here.
  internal sealed unsafe class JobRunner {
    private readonly ParallelFor _parallelFor;
    private readonly Action<int> _runNext;
    private IntPtr _work;
    private void* _job;
    private int _unstarted;
    private int _unfinished;

    public JobRunner(ParallelFor parallelFor) {
      _parallelFor = parallelFor;
      _runNext = _ => TryRunNext();
    }

    public void Run(int count, IntPtr work, void* job) {
      _work = work;
      _job = job;
      _unfinished = count;
      Volatile.Write(ref _unstarted, count);
      try {
        _parallelFor(count, _runNext);
      } finally {
        while (Volatile.Read(ref _unfinished) > 0) {
          if (!TryRunNext()) Thread.Yield();
        }
      }
    }

    private bool TryRunNext() {
      int left;
      do {
        left = Volatile.Read(ref _unstarted);
        if (left == 0) return false;
      } while (Interlocked.CompareExchange(ref _unstarted, left - 1, left) != left);
      ((delegate* unmanaged[Cdecl]<void*, int, void>)_work)(_job, left - 1);
      Interlocked.Decrement(ref _unfinished);
      return true;
    }
  }
}
