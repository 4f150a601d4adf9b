#nullable enable

namespace Footfall {
  /// <summary>The native library that is loaded.</summary>
  public static unsafe class Library {
    /// <summary>Such as "0.1.0".</summary>
    public static string Version => Native.ReadText(Native.footfall_version());

    /// <summary>
    /// Libraries and servers with the same number give the same bits for the same inputs.
    /// </summary>
    public static uint SimulationVersion => Native.footfall_simulation_version();
  }
}
