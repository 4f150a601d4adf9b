using System.Runtime.CompilerServices;

namespace Footfall.Tests;

internal static class Expectations {
  public static void Expect(
      bool holds, [CallerArgumentExpression(nameof(holds))] string what = "") {
    if (!holds) throw new InvalidOperationException($"expected {what}");
  }

  public static void ExpectEqual<T>(T actual, T wanted) =>
      Expect(EqualityComparer<T>.Default.Equals(actual, wanted), $"{wanted}, not {actual}");

  public static void ExpectNear(double actual, double wanted, double margin) =>
      Expect(Math.Abs(actual - wanted) <= margin, $"{wanted} within {margin}, not {actual}");

  public static T ExpectThrows<T>(Action call, string text = "") where T : Exception {
    try {
      call();
    } catch (T thrown) {
      Expect(thrown.Message.Contains(text), $"\"{text}\" in \"{thrown.Message}\"");
      return thrown;
    }
    throw new InvalidOperationException($"expected a {typeof(T).Name}");
  }

  public static void ExpectRefused(Status status, string text, Action call) =>
      ExpectEqual(ExpectThrows<FootfallException>(call, text).Status, status);

  public static long GarbageOf(Action work) {
    long before = GC.GetAllocatedBytesForCurrentThread();
    work();
    return GC.GetAllocatedBytesForCurrentThread() - before;
  }
}
