#include "client/cli/server_flags.h"

namespace footfall {

CLI::Option* AddServerFlags(CLI::App& command, ServerFlags& flags, const char* help) {
  const auto add = [&](const char* flag, std::string& value, const char* type, const char* words) {
    return command.add_option(flag, value, words)->type_name(type)->group("Server");
  };
  CLI::Option* server = add("--server", flags.address, "ADDRESS", help)->capture_default_str();
  add("--tenant", flags.tenant, "NAME", "Whose rigs and worlds, if no token says");
  add("--token-file", flags.token_path, "FILE", "Holds a token, and is read again for each call");
  command
      .add_flag("--server-tls", flags.tls, "Connect with TLS, and trust the system's authorities")
      ->group("Server");
  add("--server-ca", flags.authorities_path, "FILE", "Connect with TLS, and trust this authority");
  CLI::Option* certificate =
      add("--client-cert", flags.certificate_path, "FILE", "For a server that asks for one");
  certificate->needs(
      add("--client-key", flags.key_path, "FILE", "Its private key")->needs(certificate));
  return server;
}

void AddWorldFlags(CLI::App& command, WorldFlags& flags) {
  AddServerFlags(command, flags.server, "A footfalld")->required();
  command.add_option("--world", flags.world, "The world's name")->required()->type_name("NAME");
}

}  // namespace footfall
