using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;

namespace Footfall.Tests;

internal static class DeclarationTests {
  private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;

  private static readonly Assembly Binding = typeof(World).Assembly;

  // Each line is a struct, its size, a field, its offset and its default, as the C compiler has
  // them.
  public static void StructsHaveTheCCompilersLayoutsAndDefaults() {
    string[] lines = File.ReadAllLines("layouts.txt");
    Expect(lines.Length > 300);
    foreach (string[] line in lines.Select(line => line.Split(' '))) {
      Type type = Binding.GetType($"Footfall.{line[0]}", throwOnError: true)!;
      string field = type.GetProperty(line[2]) == null ? line[2] : $"_{line[2]}";
      int offset = (int)Marshal.OffsetOf(type, field);
      byte[] bytes = DefaultBytes(type);
      string value = Convert.ToHexString(bytes, offset, line[4].Length / 2);
      ExpectEqual($"{line[0]} {bytes.Length} {line[2]} {offset} {value}", string.Join(' ', line));
    }
  }

  public static void CallsAndStructsPassNothingThatNeedsConverting() {
    Type native = Binding.GetType("Footfall.Native", throwOnError: true)!;
    MethodInfo[] calls = native.GetMethods(Hidden)
        .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
    Expect(calls.Length > 60);
    foreach (MethodInfo call in calls) {
      Marshal.Prelink(call);
      foreach (ParameterInfo parameter in call.GetParameters().Append(call.ReturnParameter)) {
        Type type = parameter.ParameterType;
        Expect(type.IsSubclassOf(typeof(SafeHandle)) || IsBlittable(type), $"blittable {call}");
      }
    }
  }

  public static void AssemblyAsksOnlyWhatIl2CppGives() {
    ExpectEqual(Binding.GetCustomAttribute<TargetFrameworkAttribute>()!.FrameworkName,
                ".NETStandard,Version=v2.1");
    using var file = new PEReader(File.OpenRead(Binding.Location));
    MetadataReader metadata = file.GetMetadataReader();
    foreach (TypeReference used in metadata.TypeReferences.Select(metadata.GetTypeReference)) {
      string name = $"{metadata.GetString(used.Namespace)}.{metadata.GetString(used.Name)}";
      bool reflects = name.Contains("Reflection") || name.Contains("Expressions") ||
                      name.Contains("Activator");
      Expect(!reflects || name.EndsWith("Attribute", StringComparison.Ordinal), $"no {name}");
    }
  }

  public static void CallbacksAreStaticAndMarked() {
    MethodInfo[] entries = Binding.GetType("Footfall.Callbacks")!.GetFields(Hidden)
        .Select(field => field.GetValue(null)).OfType<Delegate>().Select(entry => entry.Method)
        .ToArray();
    ExpectEqual(entries.Length, 2);
    Expect(entries.All(entry => entry.IsStatic && entry.CustomAttributes.Any(
        attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute")));
  }

  public static void PackageHasTheLibrarysVersion() {
    ExpectEqual(Library.Version, Binding.GetName().Version!.ToString(3));
    Expect(Library.SimulationVersion > 0);
  }

  private static byte[] DefaultBytes(Type type) {
    object value =
        type.GetMethod("Default", Hidden)?.Invoke(null, null) ?? Activator.CreateInstance(type)!;
    var pinned = GCHandle.Alloc(value, GCHandleType.Pinned);
    var bytes = new byte[Marshal.SizeOf(type)];
    Marshal.Copy(pinned.AddrOfPinnedObject(), bytes, 0, bytes.Length);
    pinned.Free();
    return bytes;
  }

  private static bool IsBlittable(Type type) {
    if (type.IsPointer || type.IsByRef) return IsBlittable(type.GetElementType()!);
    if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
    var instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    return type.IsValueType && type.GetFields(instance).All(field => IsBlittable(field.FieldType));
  }
}
