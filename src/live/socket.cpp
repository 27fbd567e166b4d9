#include "live/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#include <cstring>

#include "base/error.h"

namespace throng::live {
namespace {

const sockaddr_in& as_ipv4(const sockaddr_storage& storage) { return reinterpret_cast<const sockaddr_in&>(storage); }
const sockaddr_in6& as_ipv6(const sockaddr_storage& storage) { return reinterpret_cast<const sockaddr_in6&>(storage); }

}  // namespace

std::string Endpoint::text() const {
  return !host.contains(':') ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

SocketAddress SocketAddress::of(const Endpoint& endpoint) {
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), nullptr, &found))
    throw InputError("cannot listen on '{}': {}", endpoint.host, gai_strerror(error));
  SocketAddress address;
  address.size = found->ai_addrlen;
  std::memcpy(&address.storage, found->ai_addr, address.size);
  freeaddrinfo(found);
  return address;
}

bool SocketAddress::is_any() const {
  return storage.ss_family == AF_INET ? as_ipv4(storage).sin_addr.s_addr == INADDR_ANY
                                      : std::memcmp(&as_ipv6(storage).sin6_addr, &in6addr_any, sizeof(in6_addr)) == 0;
}

Datagrams::Datagrams(const Endpoint& endpoint) {
  SocketAddress address = SocketAddress::of(endpoint);
  auto* plain = reinterpret_cast<sockaddr*>(&address.storage);
  descriptor_ = socket(address.storage.ss_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (descriptor_ < 0 || bind(descriptor_, plain, address.size) != 0 ||
      getsockname(descriptor_, plain, &address.size) != 0) {
    const std::string reason = last_error();
    close(descriptor_);
    throw InputError("cannot listen for OSC on {}: {}", endpoint.text(), reason);
  }
  port_ = ntohs(plain->sa_family == AF_INET ? as_ipv4(address.storage).sin_port : as_ipv6(address.storage).sin6_port);
}

Datagrams::~Datagrams() { close(descriptor_); }

std::string Datagrams::receive() {
  pollfd wanted{descriptor_, POLLIN, 0};
  const ssize_t size = poll(&wanted, 1, 100) > 0 ? recv(descriptor_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) : 0;
  return buffer_.substr(0, static_cast<size_t>(std::max<ssize_t>(size, 0)));
}

}  // namespace throng::live
