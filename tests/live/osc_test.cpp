#include <unistd.h>

#include "base/random.h"
#include "base/text.h"
#include "config/yaml.h"
#include "live/osc/switchboard.h"
#include "live/running.h"
#include "live/socket.h"
#include "support/catch.h"

namespace throng::live {
namespace {

// The packets are made here by the OSC 1.0 specification, and owe nothing to liblo.
std::string word(uint32_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}
std::string bytes_of(const std::string& text) { return text + std::string(4 - text.size() % 4, '\0'); }
std::string bytes_of(int value) { return word(static_cast<uint32_t>(value)); }
std::string bytes_of(float value) { return word(std::bit_cast<uint32_t>(value)); }

template <typename... Arguments>
std::string message(const std::string& address, const Arguments&... arguments) {
  const std::string types{',',
                          (std::is_same_v<Arguments, int> ? 'i' : (std::is_same_v<Arguments, float> ? 'f' : 's'))...};
  return ((bytes_of(address) + bytes_of(types)) + ... + bytes_of(arguments));
}

std::string bundle(const std::vector<std::string>& packets) {
  std::string all = bytes_of("#bundle") + word(0) + word(1);
  for (const std::string& packet : packets) all += word(packet.size()) + packet;
  return all;
}

// With one cursor, or none.
std::string tuio_frame(int frame, std::optional<int> id, float x = 0, float y = 0) {
  const std::string address = "/tuio/2Dcur";
  std::vector<std::string> packets{message(address, "source", "wall@sensor"),
                                   id ? message(address, "alive", *id) : message(address, "alive")};
  if (id) packets.push_back(message(address, "set", *id, x, y, 0.0F, 0.0F, 0.0F));
  packets.push_back(message(address, "fseq", frame));
  return bundle(packets);
}

struct Exchange {
  Inbox inbox;
  OscTally tally;
  Switchboard switchboard{inbox, tally};

  std::vector<Command> drain() {
    std::vector<Command> commands;
    while (const std::optional<Inbox::Letter> letter = inbox.take(false)) commands.push_back(letter->command);
    return commands;
  }
  std::vector<Command> hear(const std::string& packet) {
    switchboard.hear(packet, 0);
    return drain();
  }
};

void send_to(int port, const std::vector<std::string>& packets) {
  const SocketAddress address = SocketAddress::of({"127.0.0.1", port});
  const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
  for (const std::string& packet : packets)
    sendto(descriptor, packet.data(), packet.size(), 0, reinterpret_cast<const sockaddr*>(&address.storage),
           address.size);
  close(descriptor);
}

std::string damaged(std::string packet, Key key) {
  const auto pick = [&](const char* purpose, size_t count) {
    return static_cast<size_t>(key.with(purpose).uniform() * static_cast<float>(count)) % count;
  };
  packet[pick("place", packet.size())] = static_cast<char>(pick("byte", 256));
  return pick("cut", 3) == 0 ? packet.substr(0, pick("length", packet.size())) : packet;
}

}  // namespace

TEST_CASE("each OSC address makes its cue, with floats that read back exactly", "[live]") {
  Exchange exchange;
  const auto cue = [&](const std::string& packet) {
    return config::yaml_text(std::get<Wish>(exchange.hear(packet).at(0)).cue);
  };
  CHECK(cue(message("/throng/visit", 3.0F, 0.1F, -2)) == "{do: visit, id: 3, position: [0.1, 0, -2]}");
  CHECK(cue(message("/throng/leave", 3)) == "{do: leave, id: 3}");
  CHECK(cue(message("/throng/touch", 1.0F / 3, 1, 2)) == "{do: touch, position: [0.33333334, 1, 2]}");
  CHECK(cue(message("/throng/cue", "goal", "position", 1, 2, 3, "who", "a: b")) ==
        R"({do: goal, position: [1, 2, 3], who: "a: b"})");
  const Set ramp = std::get<Set>(exchange.hear(message("/throng/ramp", "camera.position", 2, 1, 2, 3.5F)).at(0));
  CHECK(fmt::format("{} {} {}", ramp.key, config::yaml_text(ramp.value), ramp.over) == "camera.position [1, 2, 3.5] 2");
  CHECK(std::get<Set>(exchange.hear(message("/throng/set/grade.exposure", 0.5F)).at(0)).key == "grade.exposure");
  CHECK(std::get<Press>(exchange.hear(message("/throng/button/2", 1.0F)).at(0)).button == 2);
  CHECK(exchange.hear(message("/throng/button/2", 0.0F)).empty());
  CHECK(exchange.hear(bundle({message("/throng/play"), bundle({message("/throng/pause")})})).size() == 2);
  CHECK(exchange.tally.refused == 0);
}

TEST_CASE("bad OSC is refused with its reason", "[live]") {
  std::string deep = message("/throng/play");
  for (int level = 0; level < 20; ++level) deep = bundle({deep});
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hello", "is not OSC"},
      {message("/throng/touch", 1, 2, 3).substr(0, 28), "is not OSC"},
      {bundle({message("/throng/play")}).substr(0, 30), "cut short"},
      {bundle({}) + word(0xfffffffcU), "cut short"},
      {deep, "too deep"},
      {message("/throng/touch", 1), "too few arguments"},
      {message("/throng/touch", std::nanf(""), 1), "argument 1 of /throng/touch must be a number"},
      {message("/throng/visit", 1.5F, 1, 1), "must be a whole number"},
      {message("/throng/set", 1, 1), "must be text"},
      {message("/throng/cue", "set", "key", "audience.track"), "does not take 'set'"},
      {message("/throng/keep"), "there is no OSC address '/throng/keep'"}};
  for (const auto& [packet, reason] : cases) {
    Exchange exchange;
    CHECK(exchange.hear(packet).empty());
    CHECK_THAT(exchange.tally.reason.wait(-1, {})->body, has_text(reason));
  }
}

TEST_CASE("a flood of OSC is thinned, and leaves room for the page", "[live]") {
  Exchange exchange;
  for (int round = 0; round < 5000; ++round) {
    for (const std::string& packet : {message("/throng/visit", round % 1000, round, 0), message("/throng/touch", 1, 1),
                                      message("/throng/set/grade.exposure", round)})
      exchange.switchboard.hear(packet, round / 5000.0);
  }
  const std::vector<Command> commands = exchange.drain();
  CHECK(commands.size() == Approx(Switchboard::most_visitors + 2 * Switchboard::most_per_second + 1).margin(1));
  CHECK(std::get<Set>(commands.back()).value.text == "4999");

  for (int key = 0; key < 5000; ++key) exchange.switchboard.hear(message(fmt::format("/throng/set/{}", key), 1), 1);
  REQUIRE(exchange.inbox.post(Keep{}, Inbox::Sender::page));
  const std::vector<Command> waiting = exchange.drain();
  CHECK(waiting.size() < 300);
  CHECK(std::holds_alternative<Keep>(waiting.at(0)));
}

TEST_CASE("a TUIO cursor comes down, moves and goes, and a late frame is passed over", "[live]") {
  Exchange exchange;
  const auto cursor = [&](const std::string& packet) { return std::get<Cursor>(exchange.hear(packet).at(0)); };
  const Cursor down = cursor(tuio_frame(10, 7, 0.25F, 0.5F));
  CHECK(down.phase == Cursor::Phase::down);
  CHECK(down.at == Vec2(0.25F, 0.5F));
  CHECK(exchange.hear(tuio_frame(-1, 7, 0.25F, 0.5F)).empty());
  CHECK(cursor(tuio_frame(12, 7, 0.3F, 0.5F)).phase == Cursor::Phase::moved);
  CHECK(exchange.hear(tuio_frame(11, {})).empty());
  const Cursor up = cursor(tuio_frame(13, {}));
  CHECK(up.phase == Cursor::Phase::up);
  CHECK(up.id == down.id);
  CHECK(exchange.hear(message("/tuio/2Dobj", "alive")).empty());
  CHECK(exchange.tally.refused == 0);
}

TEST_CASE("a take played with oscsend replays to the hash that was shown", "[live]") {
  const test::Folder folder;
  folder.write("room.yaml", test::room_scene);
  const test::Running throng(folder, "room.yaml --osc 0 --tuio front");
  const auto wait_for = [&](const std::string& cue) {
    throng.state_when(cue, [&](const Json& state) { return state.at("last_cue").get<std::string>().contains(cue); });
  };
  const auto oscsend = [&](const std::string& words, const std::string& cue) {
    std::vector<std::string> command{"oscsend", "127.0.0.1", std::to_string(throng.osc_port())};
    for (const std::string_view part : split(words, ' ')) command.emplace_back(part);
    REQUIRE(folder.run(command).status == 0);
    wait_for(cue);
  };
  const std::string idle = throng.ask({{"do", "seek"}, {"time", 3}}).at("hash");
  throng.ask({{"do", "seek"}, {"time", 0}});
  oscsend("/throng/set sf populations.fish.speed 1.7", "value: 1.7}");
  throng.ask({{"do", "seek"}, {"time", 2}});
  oscsend("/throng/touch fff 4 1 1", "[4, 1, 1]");
  throng.ask({{"do", "seek"}, {"time", 1}});
  oscsend("/throng/visit iff 1 0.1 -2.9", "{at: 1, do: visit, id: 1, position: [0.1, 0, -2.9]}");
  oscsend("/tuio/2Dcur sifffff set 5 0.756 0.51 0 0 0", "do: touch, position: [2.05, 1.55, -3]");
  throng.ask({{"do", "seek"}, {"time", 2}});
  oscsend("/tuio/2Dcur s alive", "do: leave");
  throng.ask({{"do", "seek"}, {"time", 3}});
  const Json kept = throng.ask({{"do", "keep"}}).at("kept");
  CHECK(kept.at("hash") != idle);
  CHECK(test::replayed_hash(folder, "room.yaml", kept.at("file")) == kept.at("hash").get<std::string>());
  CHECK_THAT(folder.read(kept.at("file")), has_text("speed") && !has_text("[4, 1, 1]"));
}

TEST_CASE("a rehearsal plays on through a flood of damaged OSC, and its take still replays", "[live]") {
  const test::Folder folder;
  folder.write("room.yaml", test::room_scene);
  const test::Running throng(folder, "room.yaml --osc 0");
  throng.ask({{"do", "play"}});
  const std::vector<std::string> sound{message("/throng/visit", 1, 0.5F, -2.0F),
                                       message("/throng/touch", 1.0F, 1.0F, 1.0F),
                                       message("/throng/set", "populations.fish.speed", 1.5F),
                                       message("/throng/cue", "lunge", "who", "fish"), tuio_frame(1, 2, 0.3F, 0.1F)};
  std::vector<std::string> packets{std::string(60'000, '/')};
  for (size_t index = 0; index < 20'000; ++index) packets.push_back(damaged(sound[index % sound.size()], Key(index)));
  const int port = throng.osc_port();
  test::wait_until("a second of play", [&] {
    send_to(port, packets);
    return throng.get("state").at("time") > 1;
  });
  const Json state = throng.ask({{"do", "keep"}});
  CHECK(state.at("osc").at("refused") > 100);
  CHECK(state.at("cues") > 10);
  // Stragglers may have begun the next take.
  std::vector<std::string> kept = folder.files();
  std::erase_if(
      kept, [](const std::string& name) { return !name.starts_with("takes/room-") || name.ends_with(".draft.yaml"); });
  REQUIRE(kept.size() == 1);
  CHECK_THAT(folder.read(kept[0]), has_text(test::replayed_hash(folder, "room.yaml", kept[0])));
}

}  // namespace throng::live
