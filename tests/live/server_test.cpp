#include "base/text.h"
#include "live/running.h"
#include "media/image_file.h"
#include "support/runs.h"

namespace throng::test {
namespace {

const Json play{{"do", "play"}};

Json setting(const std::string& key, const Json& value) { return {{"do", "set"}, {"key", key}, {"value", value}}; }

Json seek(double time) { return {{"do", "seek"}, {"time", time}}; }

std::string scene_error(const Json& state) { return state.at("scene_error"); }

// Once it shows the outcome of the last request, at full size.
media::Still refined(const Running& throng) {
  const Json ticket = throng.get("state").at("ticket");
  Reply reply;
  wait_until("the full picture", [&] {
    reply = http(throng.port(), "GET", throng.root() + "picture");
    const Json caption = reply.status == 200 ? Json::parse(reply.headers.at("Throng-Caption")) : Json();
    return !caption.is_null() && caption.at("finished") == true && caption.at("ticket") == ticket;
  });
  return media::decode_image(reply.body, "picture.jpg");
}

float mean_difference(const media::Image& a, const media::Image& b) {
  float sum = 0;
  for (size_t pixel = 0; pixel < a.pixels.size(); ++pixel)
    sum += largest(glm::abs(a.pixels[pixel] - b.pixels.at(pixel)));
  return sum / static_cast<float>(a.pixels.size());
}

}  // namespace

TEST_CASE("a request without the token, the Host or the Origin is refused, and the rehearsal goes on", "[live]") {
  const Studio folder;
  Running throng(folder, "quick.yaml");
  const Headers own{{"Origin", throng.origin()}};
  const auto post = [&](const std::string& root, const std::string& body, const Headers& headers) {
    return http(throng.port(), "POST", root + "do", body, headers).status;
  };
  std::string wrong = throng.root();
  wrong[5] ^= 1;
  for (const std::string& root : {std::string("/"), wrong, throng.root().substr(0, 9) + "/"}) {
    for (const char* name : {"", "state", "picture", "main.js"})
      CHECK(http(throng.port(), "GET", root + name).status == 403);
    CHECK(post(root, play.dump(), own) == 403);
  }
  const std::string other = fmt::format("other.test:{}", throng.port());
  CHECK(post(throng.root(), play.dump(), {}) == 403);
  CHECK(post(throng.root(), play.dump(), {{"Origin", "http://" + other}}) == 403);
  CHECK(post(throng.root(), play.dump(), {{"Origin", "http://" + other}, {"Host", other}}) == 403);
  CHECK(http(throng.port(), "GET", throng.root() + "state", "", {{"Host", other}}).status == 403);
  CHECK(http(throng.port(), "GET", throng.root() + "../quick.yaml").status == 404);

  CHECK(post(throng.root(), play.dump() + std::string(20'000, ' '), own) == 413);
  CHECK(post(throng.root(), play.dump(), {{"Origin", throng.origin()}, {"Content-Encoding", "gzip"}}) == 411);
  for (const std::string& body :
       {std::string("{"), std::string(9000, '['), std::string(R"({"do": "seek", "time": -1})"),
        std::string(R"({"do": "click", "tool": 0, "at": []})"), std::string(R"({"do": 3})")})
    CHECK(post(throng.root(), body, own) == 400);

  CHECK(throng.get("state").at("ticket") == 0);
  CHECK(throng.ask({{"do", "step"}, {"count", 3}}).at("step") == 3);
  CHECK(throng.stop().status == 0);
}

TEST_CASE("the page can name no file", "[live]") {
  const Studio folder;
  folder.write("private.yaml", "seed: 99");
  const Running throng(folder, "quick.yaml");
  for (const std::string name : {"../private.yaml", "private.yaml"}) {
    CHECK(throng.ask({{"do", "load"}, {"take", name}}).at("notice").at("text") == "there is no take '" + name + "'");
    CHECK(throng.ask(setting("audience.track", name)).at("notice").at("text") ==
          "'audience.track' is not a parameter that a cue may change");
  }
  CHECK(throng.get("desk").at("seed") == 1);
  CHECK(folder.all_files() == std::vector<std::string>{"private.yaml", "quick.yaml"});
}

TEST_CASE("a rehearsal that cannot start says why", "[live]") {
  const Studio folder;
  check_refused(folder, "rehearse quick.yaml --set populations.fish.cuont=3", "did you mean 'count'?");
  check_refused(folder, "rehearse quick.yaml --port 70000", "--port must be a whole number from 0 to 65535");
  check_refused(folder, "rehearse quick.yaml --takes quick.yaml/takes", "cannot write 'quick.yaml/takes");
  check_refused(folder, "rehearse quick.yaml --tuio main", "need --osc");
  const Running first(folder, "quick.yaml");
  check_refused(folder, fmt::format("rehearse quick.yaml --port {}", first.port()), "Address already in use");
}

TEST_CASE("a crash loses no cue, and the draft can be loaded and played over", "[live]") {
  const Studio folder;
  std::string hash;
  {
    Running throng(folder, "quick.yaml --seed 5");
    throng.ask(seek(0.5));
    throng.ask(setting("populations.fish.speed", 3));
    throng.ask(seek(1));
    throng.ask(setting("populations.fish.turn_rate", 20));
    hash = throng.ask(seek(2)).at("hash");
    throng.crash();
  }
  const std::string draft = folder.read("takes/quick-001.draft.yaml");
  const Running throng(folder, "quick.yaml");
  CHECK(throng.ask(seek(2)).at("hash") != hash);
  throng.ask({{"do", "load"}, {"take", "quick-001.draft.yaml"}});
  CHECK(throng.ask(seek(2)).at("hash") == hash);

  throng.ask(seek(0.7));
  throng.ask(setting("populations.fish.count", 20));
  throng.ask(seek(2));
  const Json kept = throng.ask({{"do", "keep"}}).at("kept");
  CHECK(kept.at("hash") != hash);
  CHECK(replayed_hash(folder, "quick.yaml", kept.at("file")) == kept.at("hash").get<std::string>());
  CHECK_THAT(folder.read("takes/quick-002.yaml"), has_text("turn_rate"));
  CHECK(folder.read("takes/quick-001.draft.yaml") == draft);

  const Json sooner = throng.ask(seek(1.5)).at("hash");
  CHECK(throng.ask({{"do", "keep"}, {"up_to_here", true}}).at("kept").at("hash") == sooner);
  CHECK(replayed_hash(folder, "quick.yaml", "takes/quick-003.yaml") == sooner.get<std::string>());
  CHECK(throng.ask({{"do", "keep"}}).at("kept").at("hash") == kept.at("hash"));
}

TEST_CASE("saving the scene replays the take in it, and a bad scene leaves the last good one", "[live]") {
  const Studio folder;
  const Running throng(folder, "quick.yaml");
  throng.ask(setting("populations.fish.speed", 3));
  const Json before = throng.ask(seek(1)).at("hash");

  folder.write("quick.yaml", replaced(quick_scene, "count", "cuont"));
  const Json broken = throng.state_when("an error", [](const Json& state) { return !scene_error(state).empty(); });
  CHECK_THAT(broken.at("scene_error"), has_text("quick.yaml:10:5: unknown key 'cuont'"));
  throng.ask(seek(0));
  CHECK(throng.ask(seek(1)).at("hash") == before);

  folder.write("quick.yaml", replaced(quick_scene, "count: 12", "count: 14"));
  const Json mended = throng.state_when("more fish", [](const Json& state) { return state.at("agents") == 14; });
  CHECK(scene_error(mended).empty());
  CHECK(mended.at("time") == 1);
  const Json kept = throng.ask({{"do", "keep"}}).at("kept");
  CHECK(kept.at("hash") == mended.at("hash"));
  CHECK(replayed_hash(folder, "quick.yaml", kept.at("file")) == kept.at("hash").get<std::string>());
}

TEST_CASE("a paused picture becomes the frame that the take renders", "[live]") {
  const Studio folder;
  const Running throng(folder, "quick.yaml --set camera.shutter=0 --set layout.size=[400,300]");
  throng.ask(setting("populations.fish.speed", 3));
  throng.ask(seek(1));
  const Json step = throng.ask(setting("grade.exposure", -1)).at("step");
  const media::Still shown = refined(throng);
  CHECK(throng.get("state").at("step") == step);
  throng.ask({{"do", "keep"}});
  done(folder, "render quick.yaml --seed takes/quick-001.yaml --frames 30 -o frame.jpg");
  const media::Still frame = media::read_image(folder / "frame.jpg");
  REQUIRE(shown.size == frame.size);
  CHECK(mean_difference(shown, frame) == 0);

  throng.ask(seek(1));
  throng.ask({{"do", "look"}, {"debug", true}});
  CHECK(mean_difference(refined(throng), frame) > 0);
}

}  // namespace throng::test
