#pragma once

#include <sys/socket.h>

#include <string>

namespace throng::live {

// An address of this machine, and a port. Port 0 is any that is free.
struct Endpoint {
  std::string host;
  int port = 0;

  // As in a URL.
  std::string text() const;
};

// A host's name or number, looked up.
struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t size = 0;

  // Throws InputError.
  static SocketAddress of(const Endpoint& endpoint);
  // Whether it stands for all of this machine's.
  bool is_any() const;
};

// A UDP port that is being listened on.
class Datagrams {
 public:
  // Throws InputError.
  explicit Datagrams(const Endpoint& endpoint);
  Datagrams(const Datagrams&) = delete;
  Datagrams& operator=(const Datagrams&) = delete;
  ~Datagrams();

  int port() const { return port_; }
  // Empty if none comes within a tenth of a second.
  std::string receive();

 private:
  int descriptor_ = -1;
  int port_ = 0;
  std::string buffer_ = std::string(1U << 16U, '\0');
};

}  // namespace throng::live
