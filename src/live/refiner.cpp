#include "live/refiner.h"

#include "live/json.h"

namespace throng::live {
namespace {

// A drag is many actions, and there is no use in starting between them.
constexpr std::chrono::milliseconds calm{350};

struct Abandoned : std::exception {};

}  // namespace

void Shown::post(Bulletin& bulletin, std::string jpeg, const Easel& easel, render::Quality quality,
                 bool finished) const {
  Json screens = Json::array();
  for (const job::Picture::Part& part : easel.picture().parts) {
    const bool upright = part.quarter_turns % 2 == 0;
    screens.push_back({part.at.x, part.at.y, part.area.size[upright ? 0 : 1], part.area.size[upright ? 1 : 0]});
  }
  bulletin.post(std::move(jpeg), json_text(Json{{"ticket", ticket},
                                                {"step", step},
                                                {"pixels", easel.pixels()},
                                                {"quality", quality == render::Quality::final ? "final" : "preview"},
                                                {"finished", finished},
                                                {"screens", screens}}));
}

Refiner::Refiner(Bulletin& pictures) : pictures_(pictures), thread_([this] { serve(); }) {}

Refiner::~Refiner() {
  {
    const std::scoped_lock hold(lock_);
    closing_ = true;
  }
  abandon();
  thread_.join();
}

void Refiner::start(Job job) {
  const std::scoped_lock hold(lock_);
  waiting_ = std::move(job);
  ++round_;
  changed_.notify_one();
}

void Refiner::abandon() {
  const std::scoped_lock hold(lock_);
  waiting_.reset();
  ++round_;
  changed_.notify_one();
}

std::string Refiner::take_failure() {
  const std::scoped_lock hold(lock_);
  return std::exchange(failure_, "");
}

void Refiner::serve() {
  std::unique_lock hold(lock_);
  while (!closing_) {
    changed_.wait(hold, [&] { return closing_ || waiting_; });
    const int64_t round = round_;
    if (closing_ || changed_.wait_for(hold, calm, [&] { return round_ != round; })) continue;
    const std::optional<Job> job = std::exchange(waiting_, std::nullopt);
    hold.unlock();
    std::string failure;
    try {
      refine(job.value(), round);
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch)
      // Nobody waits for this picture any more.
    } catch (const std::exception& error) {
      failure = error.what();
    }
    hold.lock();
    failure_ = failure;
  }
}

void Refiner::refine(const Job& job, int64_t round) {
  const auto check = [&](double /*done*/) {
    if (round_ != round) throw Abandoned();
  };
  const Easel full(*job.layout, job.screen);
  const auto whole = static_cast<double>(full.pixels());
  render::Renderer renderer(render::Quality::final, full.layout());
  for (const double pixels : {4e5, 16e5, whole}) {
    // A size near the full one is not worth the wait.
    if (pixels != whole && 2 * pixels > whole) continue;
    Easel easel(*job.layout, job.screen, pixels);
    renderer.fit(easel.layout());
    check(0);
    std::string jpeg = easel.paint(renderer, job.sitting, check);
    const std::scoped_lock hold(lock_);
    check(1);
    job.shown.post(pictures_, std::move(jpeg), easel, render::Quality::final, pixels == whole);
  }
}

}  // namespace throng::live
