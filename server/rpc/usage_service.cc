#include "server/rpc/usage_service.h"

#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <fstream>

namespace footfall {

grpc::Status UsageService::GetUsage(grpc::ServerContext* /*context*/,
                                    const v1::GetUsageRequest* /*request*/,
                                    v1::GetUsageResponse* response) {
  uint64_t mapped_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  response->set_resident_bytes(resident_pages * sysconf(_SC_PAGESIZE));
  response->set_cpu_s(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  return grpc::Status::OK;
}

}  // namespace footfall
