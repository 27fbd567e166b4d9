#include "live/running.h"

#include <thread>

#include "base/error.h"

namespace throng::test {

void wait_until(const std::string& what, const std::function<bool()>& done) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!done()) {
    if (std::chrono::steady_clock::now() > limit) throw WorkError("gave up waiting for {}", what);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

Service::~Service() {
  try {
    if (running_) stop();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());  // NOLINT(modernize-use-std-print): that may throw.
  }
}

std::string Service::printed_after(const std::string& text) const {
  std::string out;
  wait_until(text, [&] { return (out = process_.out()).find('\n', out.find(text)) != std::string::npos; });
  out.erase(0, out.find(text) + text.size());
  return out.substr(0, out.find('\n'));
}

Ran Service::stop() {
  running_ = false;
  process_.terminate();
  return process_.wait();
}

void Service::crash() {
  process_.kill();
  stop();
}

Running::Running(const Folder& folder, const std::string& arguments)
    : Service(folder, throng_command("rehearse " + arguments)) {
  const std::string rest = printed_after("http://127.0.0.1:");
  port_ = std::stoi(rest);
  root_ = rest.substr(rest.find('/'));
}

int Running::osc_port() const { return std::stoi(printed_after("osc.udp://127.0.0.1:")); }

Json Running::get(const std::string& name) const { return Json::parse(http(port_, "GET", root_ + name).body); }

Json Running::state_when(const std::string& what, const std::function<bool(const Json&)>& wanted) const {
  Json state;
  wait_until(what, [&] { return (state = get("state")).at("progress").is_null() && wanted(state); });
  return state;
}

Json Running::ask(const Json& request) const {
  const Reply reply = http(port_, "POST", root_ + "do", request.dump(), {{"Origin", origin()}});
  if (reply.status != 200) throw WorkError("{} got {}: {}", request.dump(), reply.status, reply.body);
  const Json ticket = Json::parse(reply.body).at("ticket");
  return state_when(request.dump(), [&](const Json& state) { return state.at("ticket") >= ticket; });
}

std::string replayed_hash(const Folder& folder, const std::string& scene, const std::string& seed_file) {
  const Ran ran = folder.run({THRONG_PROGRAM, "simulate", scene, "--seed", seed_file, "--json"});
  if (ran.status != 0) throw WorkError("{}", ran.err);
  return Json::parse(ran.out).at("hash");
}

}  // namespace throng::test
