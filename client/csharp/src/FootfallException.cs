#nullable enable
using System;

namespace Footfall {
  /// <summary>A call was refused. The message names the field at fault.</summary>
  public class FootfallException : Exception {
    internal FootfallException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of fault.</summary>
    public Status Status { get; }
  }

  /// <summary>A step was taken, but without some of its inputs.</summary>
  public sealed class InputsRefusedException : FootfallException {
    internal InputsRefusedException(string message, in Tick tick)
        : base(Status.InputsRefused, message) => Tick = tick;

    /// <summary>What the step gave, with its <see cref="Tick.Failures"/>.</summary>
    public Tick Tick { get; }
  }
}
