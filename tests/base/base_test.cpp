#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "base/pending.h"
#include "base/random.h"
#include "base/rate.h"
#include "base/text.h"
#include "support/catch.h"
#include "support/folder.h"

namespace throng {

TEST_CASE("the exact angle and power agree with the C library's") {
  for (uint64_t trial = 0; trial < 2000; ++trial) {
    const Vec3 chance = Key(trial).in_cube();
    const Vec2 way = Vec2(chance) - 0.5F;
    CHECK(exact::angle(way) == Approx(std::atan2(way.y, way.x)).margin(1e-6));
    CHECK(exact::pow(50 * square(chance.x), 6 * way.y) ==
          Approx(std::pow(50 * square(chance.x), 6 * way.y)).epsilon(1e-6));
  }
}

TEST_CASE("the exact functions agree with the C library to a float's precision") {
  for (uint64_t trial = 0; trial < 2000; ++trial) {
    const double angle = Key(trial).between(-1000, 1000);
    CHECK(exact::circle(angle).x == Approx(std::cos(angle)).margin(1e-7));
    CHECK(exact::circle(angle).y == Approx(std::sin(angle)).margin(1e-7));
    const float value = std::exp(Key(trial).between(-40, 40));
    CHECK(exact::cbrt(value) == Approx(std::cbrt(value)).epsilon(2e-7));
  }
  CHECK(exact::cbrt(0) == 0);
}

TEST_CASE("the exact functions end, and pass on what is not finite") {
  CHECK(exact::cbrt(infinity) == infinity);
  CHECK(std::isnan(exact::circle(infinity).x));
  CHECK(std::isnan(exact::pow(2, std::numeric_limits<float>::quiet_NaN())));
}

TEST_CASE("negating a vector changes the sign of its zeros, with any glm") {
  CHECK(std::signbit((-Vec2(0)).x));
  CHECK(std::signbit((-Vec3(0)).z));
  CHECK(std::signbit((-Vec4(0)).w));
}

TEST_CASE("keyed random numbers are even, and unrelated from key to key") {
  constexpr int count = 20000;
  Vec3 sum(0);
  double product = 0;
  for (uint64_t id = 0; id < count; ++id) {
    sum += Key(1).with(id).on_sphere();
    product += Key(1).with("a").with(id).between(-1, 1) * Key(1).with("b").with(id).between(-1, 1);
  }
  CHECK(glm::length(sum) / count < 0.02);
  CHECK(std::abs(product) / count < 0.01);
  CHECK(Key(1).with(2).bits() != Key(2).with(1).bits());
}

TEST_CASE("numbers are decimal, however people write them") {
  CHECK(parse_integer("0100") == 100);
  CHECK(parse_integer("0089") == 89);
  CHECK(parse_integer("1e5") == 100000);
  CHECK(parse_integer("20_000") == 20000);
  CHECK(parse_number("+.5") == 0.5);
  CHECK(parse_number("\u22122.5e\u22121") == -0.25);
  for (const char* bad : {"", "1,5", "nan", "inf", ".nan", "1e999", "3 m", "0x10", "+-1"})
    CHECK_FALSE(parse_number(bad));
  CHECK_FALSE(parse_integer("2.5"));
}

TEST_CASE("frame rates stay rational") {
  CHECK(Rate::parse("29.97") == Rate{30000, 1001});
  CHECK(Rate::parse("23.98") == Rate{24000, 1001});
  CHECK(Rate::parse("60000/1001") == Rate{60000, 1001});
  CHECK(Rate::parse("12.5") == Rate{25, 2});
  CHECK(Rate::parse("24") == Rate{24, 1});
  for (const char* bad : {"0", "-30", "30/0", "fast", "1e9"}) CHECK_FALSE(Rate::parse(bad));
  CHECK(Rate{30, 1}.frames_in(0.1) == 3);
  CHECK(Rate{30000, 1001}.frames_in(10) == 300);
}

TEST_CASE("a parallel loop covers every index once, and reports the first error") {
  std::vector<std::atomic<int>> visits(1000);
  parallel_chunks(visits.size(), 64, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) ++visits[index];
  });
  CHECK(std::ranges::all_of(visits, [](const std::atomic<int>& count) { return count == 1; }));
  const auto failing = [](size_t index) {
    if (index >= 7) throw WorkError("task {}", index);
  };
  CHECK_THROWS_WITH(parallel_for(50, failing), "task 7");
}

TEST_CASE("a file that is not committed leaves the old one as it was, and nothing beside it") {
  const test::Folder folder;
  folder.write("frame", "old");
  PendingFile(folder / "frame").append("half of the new");
  CHECK(folder.read("frame") == "old");
  CHECK(folder.files() == std::vector<std::string>{"frame"});
}

}  // namespace throng
