#pragma once

#include <functional>

#include "live/http.h"
#include "live/json.h"
#include "support/folder.h"

namespace throng::test {

using live::Json;

// Small scenes, whose pictures are quick to make: fish round a room, and a belt.
constexpr std::string_view room_scene = R"(
duration: 6
step_rate: 20
warm_up: 0.5
layout: {eye: [0, 1.6, 0], room: {width: 8, depth: 6, height: 3.2, pitch: 100}}
room: {size: [8, 3.2, 6]}
camera: {position: [0, 1.6, 0]}
render: {bounces: 0}
populations:
  fish:
    type: flock
    count: 60
    body: {length: 0.5}
    start: {type: ball, center: [0, 1.6, -5], radius: 1.5}
    behaviors:
      - {type: school}
      - {type: bounds, shape: {center: [0, 1.6, -5], radius: 2}}
      - {type: avoid, shape: {center: [0, 1.6, 0], radius: 1}}
      - {type: follow, reach: 20, share: 1}
)";
constexpr std::string_view belt_scene = R"(
duration: 6
warm_up: 1
layout: {type: perspective, size: [160, 90]}
camera: {position: [0, 2, 12], look_at: [0, 1, 0]}
render: {bounces: 0}
populations:
  parade: {type: procession, belt: {length: 16}, groups: {pair: {adults: [2, 2]}}}
)";

// Tries until it is so. Throws if it never is, after long enough for the slowest of machines.
void wait_until(const std::string& what, const std::function<bool()>& done);

// A program that is asked to end when the test is over.
class Service {
 public:
  Service(const Folder& folder, std::vector<std::string> command) : process_(folder, std::move(command)) {}
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  // Waits for a whole line that has the text, and returns the rest of that line.
  std::string printed_after(const std::string& text) const;
  Ran stop();
  void crash();

 private:
  Process process_;
  bool running_ = true;
};

// A `throng rehearse`.
class Running : public Service {
 public:
  Running(const Folder& folder, const std::string& arguments);

  std::string address() const { return origin() + root_; }
  std::string origin() const { return "http://127.0.0.1:" + std::to_string(port_); }
  int port() const { return port_; }
  const std::string& root() const { return root_; }
  int osc_port() const;

  Json get(const std::string& name) const;
  // The first state that is so, once it is at its goal.
  Json state_when(const std::string& what, const std::function<bool(const Json&)>& wanted) const;
  // As the page would. Returns the state once the request has been carried out.
  Json ask(const Json& request) const;

 private:
  int port_;
  std::string root_;
};

// What `throng simulate` says, given the scene and the seed file and nothing else.
std::string replayed_hash(const Folder& folder, const std::string& scene, const std::string& seed_file);

}  // namespace throng::test
