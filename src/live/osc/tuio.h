#pragma once

#include <functional>
#include <map>

#include "live/command.h"
#include "live/osc/packet.h"

namespace throng::live {

// Follows the cursors of TUIO 1.1's 2Dcur profile, from any number of sensors.
class Tuio {
 public:
  // Returns whether it could pass the cursor on. One that it could not is offered again with the next frame.
  using Deliver = std::function<bool(const Cursor&)>;

  // Given all of one packet's messages to /tuio/2Dcur. Throws InputError.
  void hear(const std::vector<Message>& frame, const Deliver& deliver);

 private:
  struct Sensor {
    int frame = 0;
    // By the sensor's own ids.
    std::map<int, Cursor> cursors;
  };

  static void drop_the_dead(Sensor& sensor, const Message& alive, const Deliver& deliver);
  void move(Sensor& sensor, const Message& set, const Deliver& deliver);

  // By the name of the source.
  std::map<std::string, Sensor> sensors_;
  int cursors_seen_ = 0;
};

}  // namespace throng::live
