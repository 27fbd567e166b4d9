#include "live/osc/tuio.h"

#include <limits>
#include <set>

namespace throng::live {
namespace {

constexpr size_t most_sensors = 8;
constexpr size_t most_cursors = 64;
// As visitors, cursors have the ids from here to twice this.
constexpr int first_id = 500'000;
// A frame further back than this is not late: the sensor has started again.
constexpr int64_t latest_frame = 100;

int any_whole(const Message& message, size_t index) {
  return message.whole(index, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
}

}  // namespace

void Tuio::hear(const std::vector<Message>& frame, const Deliver& deliver) {
  std::string source;
  int number = 0;
  for (const Message& message : frame) {
    if (message.text(0) == "source") source = message.text(1);
    if (message.text(0) == "fseq") number = any_whole(message, 1);
  }
  std::erase_if(sensors_, [&](const auto& entry) {
    return sensors_.size() >= most_sensors && entry.first != source && entry.second.cursors.empty();
  });
  if (sensors_.size() >= most_sensors && !sensors_.contains(source))
    throw InputError("there are more than {} TUIO sources", most_sensors);
  Sensor& sensor = sensors_[source];
  // A frame that only repeats what is known is numbered -1.
  if (number > 0 && number < sensor.frame && sensor.frame - number < latest_frame) return;
  if (number > 0) sensor.frame = number;
  for (const Message& message : frame) {
    if (message.text(0) == "alive") drop_the_dead(sensor, message, deliver);
    if (message.text(0) == "set") move(sensor, message, deliver);
  }
}

void Tuio::drop_the_dead(Sensor& sensor, const Message& alive, const Deliver& deliver) {
  std::set<int> living;
  for (size_t index = 1; index < alive.arguments.size(); ++index) living.insert(any_whole(alive, index));
  std::erase_if(sensor.cursors, [&](const auto& entry) {
    return !living.contains(entry.first) && deliver({entry.second.id, Cursor::Phase::up});
  });
}

void Tuio::move(Sensor& sensor, const Message& set, const Deliver& deliver) {
  // Sensors stray a little over their edges.
  const Vec2 at = glm::clamp(Vec2(set.number(2, -1, 2), set.number(3, -1, 2)), 0.0F, 1.0F);
  const int session = any_whole(set, 1);
  const auto known = sensor.cursors.find(session);
  const bool fresh = known == sensor.cursors.end();
  if (fresh && sensor.cursors.size() >= most_cursors)
    throw InputError("there are more than {} TUIO cursors", most_cursors);
  if (!fresh && known->second.at == at) return;
  if (fresh) cursors_seen_ = (cursors_seen_ + 1) % first_id;
  const Cursor cursor{fresh ? first_id + cursors_seen_ : known->second.id,
                      fresh ? Cursor::Phase::down : Cursor::Phase::moved, at};
  if (deliver(cursor)) sensor.cursors.insert_or_assign(session, cursor);
}

}  // namespace throng::live
