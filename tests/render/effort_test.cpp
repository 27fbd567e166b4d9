#include "render/effort.h"

#include "support/catch.h"

namespace throng::render {

TEST_CASE("only a draft of a large picture overlooks more pixels of blur, in step with its width") {
  const auto growth = [](Quality quality, size_t from, size_t to) {
    return Effort::of(quality, to).longest_blur / Effort::of(quality, from).longest_blur;
  };
  CHECK(growth(Quality::draft, 10'000, 4'000'000) == 1);
  CHECK(std::abs(growth(Quality::draft, 5'000'000, 45'000'000) - 3) < 1e-4F);
  CHECK(growth(Quality::final, 5'000'000, 45'000'000) == 1);
}

}  // namespace throng::render
