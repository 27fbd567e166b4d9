#pragma once

#include <memory>

#include "live/bulletin.h"
#include "live/inbox.h"
#include "live/socket.h"

namespace throng::live {

// Serves the page on threads of its own, to those who have its address.
class Server {
 public:
  // Throws InputError.
  Server(const Endpoint& endpoint, Inbox& inbox, const Board& board);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // With its token.
  std::string address() const;

 private:
  class Site;
  std::unique_ptr<Site> site_;
};

}  // namespace throng::live
