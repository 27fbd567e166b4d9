#include "live/server.h"

#include <httplib.h>

#include <future>
#include <random>

#include "base/text.h"
#include "live/page.h"
#include "live/requests.h"

namespace throng::live {
namespace {

using httplib::Request;
using httplib::Response;

constexpr size_t largest_request = 16U << 10U;
// Each open page keeps a few waiting.
constexpr size_t workers = 32;
constexpr std::chrono::seconds longest_wait{1};
// With the charset, httplib does not spend time on compressing it.
constexpr const char* json_type = "application/json; charset=utf-8";

std::string new_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

// It takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  size_t difference = given.size() ^ secret.size();
  for (size_t index = 0; index < std::min(given.size(), secret.size()); ++index)
    difference |= static_cast<unsigned char>(given[index] ^ secret[index]);
  return difference == 0;
}

void refuse(Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason + "\n", "text/plain; charset=utf-8");
}

void serve_file(const Request& request, Response& response) {
  static const std::map<std::string, const char*> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".svg", "image/svg+xml"}};
  const std::string name = request.matches[1].length() > 0 ? request.matches[1].str() : "index.html";
  const auto file = page_files().find(name);
  if (file == page_files().end()) return refuse(response, 404, "there is no such page");
  response.set_content(file->second.data(), file->second.size(), types.at(extension_of(name)));
}

void serve_edition(const Bulletin& bulletin, const char* type, const Request& request, Response& response) {
  const int64_t seen = parse_integer(request.get_param_value("seen")).value_or(0);
  const auto edition = bulletin.wait(seen, longest_wait);
  if (edition->number == seen || edition->number == 0) {
    response.status = 204;
    return;
  }
  response.set_header("Throng-Edition", std::to_string(edition->number));
  response.set_header("Throng-Caption", edition->caption);
  response.set_content(edition->body, type);
}

void serve_command(Inbox& inbox, const Request& request, Response& response) try {
  const std::optional<int64_t> ticket = inbox.post(parse_request(request.body), Inbox::Sender::page);
  if (!ticket) return refuse(response, 429, "too many requests are waiting");
  response.set_content(fmt::format("{{\"ticket\": {}}}", *ticket), json_type);
} catch (const InputError& error) {
  refuse(response, 400, error.what());
}

}  // namespace

class Server::Site {
 public:
  Site(Endpoint endpoint, Inbox& inbox, const Board& board) : endpoint_(std::move(endpoint)) {
    if (SocketAddress::of(endpoint_).is_any())
      throw InputError("--listen {}: give the one name or address by which browsers will reach this machine",
                       endpoint_.host);
    configure();
    const auto bulletin = [&](const char* name, const Bulletin& source, const char* type) {
      http_.Get(root_ + name, [&source, type](const Request& request, Response& response) {
        serve_edition(source, type, request, response);
      });
    };
    bulletin("state", board.state, json_type);
    bulletin("desk", board.desk, json_type);
    bulletin("picture", board.picture, "image/jpeg");
    http_.Get(root_ + "([a-z.]{0,40})", serve_file);
    http_.Post(root_ + "do",
               [&inbox](const Request& request, Response& response) { serve_command(inbox, request, response); });
    listen();
  }
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site() {
    // A stop that comes before it has begun to run is lost.
    while (!http_.is_running() && serving_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    http_.stop();
  }

  std::string address() const { return "http://" + endpoint_.text() + root_; }

 private:
  void configure() {
    http_.new_task_queue = [] { return new httplib::ThreadPool(workers); };
    // The usual options let a second server share the port.
    http_.set_socket_options([](auto socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_keep_alive_timeout(1);
    http_.set_payload_max_length(largest_request);
    http_.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"},
         {"Referrer-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      if (admits(request, response)) return httplib::Server::HandlerResponse::Unhandled;
      // Its body has not been read, so nothing more can be made of this connection.
      response.set_header("Connection", "close");
      return httplib::Server::HandlerResponse::Handled;
    });
  }

  void listen() {
    const std::string wanted = endpoint_.text();
    if (endpoint_.port == 0)
      endpoint_.port = http_.bind_to_any_port(endpoint_.host);
    else if (!http_.bind_to_port(endpoint_.host, endpoint_.port))
      endpoint_.port = -1;
    if (endpoint_.port < 0) throw InputError("cannot listen on {}: {}", wanted, last_error());
    serving_ = std::async(std::launch::async, [this] { http_.listen_after_bind(); });
  }

  // Any other name may be one that a web page has pointed at this machine.
  bool is_own(const std::string& host) const {
    const std::string named = lowercase(endpoint_.port == 80 && !host.ends_with(":80") ? host + ":80" : host);
    return named == lowercase(endpoint_.text()) ||
           (endpoint_.host == "127.0.0.1" && named == Endpoint{"localhost", endpoint_.port}.text());
  }

  bool admits(const Request& request, Response& response) const {
    const std::string host = request.get_header_value("Host");
    const bool reads = request.method == "GET";
    const std::optional<int64_t> length = parse_integer(request.get_header_value("Content-Length"));
    if (!same_secret(std::string_view(request.path).substr(0, root_.size()), root_))
      refuse(response, 403, "open the whole address that throng rehearse printed");
    else if (!is_own(host))
      refuse(response, 403, "the Host is not this rehearsal's");
    else if ((!reads || request.has_header("Origin")) && request.get_header_value("Origin") != "http://" + host)
      refuse(response, 403, "the Origin is not this rehearsal's");
    // httplib's own limit does not hold for a body that is chunked or compressed.
    else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") || (!reads && !length))
      refuse(response, 411, "a request must give its length, and be sent as it is");
    else if (length.value_or(0) > static_cast<int64_t>(largest_request))
      refuse(response, 413, fmt::format("a request may have {} bytes at the most", largest_request));
    else
      return true;
    return false;
  }

  Endpoint endpoint_;
  std::string root_ = fmt::format("/{}/", new_token());
  httplib::Server http_;
  std::future<void> serving_;
};

Server::Server(const Endpoint& endpoint, Inbox& inbox, const Board& board)
    : site_(std::make_unique<Site>(endpoint, inbox, board)) {}

Server::~Server() = default;

std::string Server::address() const { return site_->address(); }

}  // namespace throng::live
