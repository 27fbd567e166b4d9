#pragma once

#include <map>
#include <string>

// HTTP to a port of this machine. httplib is slow to compile, so it stays behind this.
namespace throng::test {

using Headers = std::map<std::string, std::string>;

struct Reply {
  // 0 if none came.
  int status = 0;
  std::string body;
  Headers headers;
};

Reply http(int port, const std::string& method, const std::string& path, const std::string& body = "",
           const Headers& headers = {});

}  // namespace throng::test
