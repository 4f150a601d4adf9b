// Runs each public method of the classes whose names end in Tests. A test framework would be one
// more package to download.
using System.Reflection;

MethodInfo[] tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
int failures = 0;
foreach (MethodInfo test in tests) {
  try {
    test.CreateDelegate<Action>()();
    Console.WriteLine($"ok     {test.Name}");
  } catch (Exception exception) {
    ++failures;
    Console.WriteLine($"FAILED {test.Name}: {exception}");
  }
}
return tests.Length > 0 && failures == 0 ? 0 : 1;
