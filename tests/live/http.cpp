#include "live/http.h"

#include <httplib.h>

#include <csignal>

namespace throng::test {

Reply http(int port, const std::string& method, const std::string& path, const std::string& body,
           const Headers& headers) {
  // A server may hang up on a request that it has refused.
  std::signal(SIGPIPE, SIG_IGN);
  httplib::Client client("127.0.0.1", port);
  client.set_read_timeout(300);
  httplib::Request request;
  request.method = method;
  request.path = path;
  request.body = body;
  request.headers = {headers.begin(), headers.end()};
  if (!body.empty()) request.set_header("Content-Type", "application/json");
  const httplib::Result result = client.send(request);
  if (!result) return {};
  return {result->status, result->body, {result->headers.begin(), result->headers.end()}};
}

}  // namespace throng::test
