#include "live/rehearsal.h"

#include "job/options.h"
#include "job/progress.h"
#include "live/news.h"

namespace throng::live {
namespace {

using Seconds = std::chrono::duration<double>;

// More pictures than this would only take time from the pixels.
constexpr double shortest_round = 1.0 / 30;
constexpr double idle_round = 0.1;
// For commands, each time that the inbox is opened.
constexpr double longest_obeying = 0.03;
// Between pictures on the way to a goal.
constexpr double seeking_glimpse = 1;

std::pair<std::filesystem::file_time_type, uintmax_t> stamp_of(const Path& file) {
  std::error_code missing;
  return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

}  // namespace

Rehearsal::Rehearsal(const job::TakeOptions& options, const Path& takes_folder, std::string sensed_screen)
    : production_(options, takes_folder),
      viewer_(board_.picture),
      sensed_screen_(std::move(sensed_screen)),
      scene_stamp_(stamp_of(production_.scene_file())) {
  if (!sensed_screen_.empty()) job::choice_option("--tuio", sensed_screen_, production_.desk().json().at("screens"));
  greet_performance();
  post_state();
}

void Rehearsal::greet_performance() {
  Json desk = production_.desk().json();
  Look look = viewer_.look();
  if (std::count(desk["screens"].begin(), desk["screens"].end(), look.screen) == 0) look.screen.clear();
  viewer_.look_at(production_.performance(), look);
  sensed_.reset();
  desk["scene"] = production_.name();
  desk["ticks"] = written_ticks(production_.performance());
  board_.desk.post(json_text(desk));
  about_take_.reset();
  scene_error_.clear();
  mark_stale();
}

void Rehearsal::turn() {
  obey_inbox();
  watch_scene_file();
  double step_seconds = 0;
  attempt([&] { step_seconds = advance(); });
  // Again, so that what came during the steps is in this picture.
  obey_inbox();
  try {
    production_.save();
    save_error_.clear();
  } catch (const std::exception& error) {
    save_error_ = fmt::format("The take is not being saved: {}", error.what());
  }
  if (const std::string failure = viewer_.refiner().take_failure(); !failure.empty()) tell(failure);
  // The picture is the slow part, and the controls need not wait for it.
  attempt([&] { post_state(); });
  attempt([&] { show(step_seconds); });
  if (production_.progress()) return;
  if (playing_)
    std::this_thread::sleep_for(Seconds(shortest_round - step_seconds - job::seconds_since(last_picture_)));
  else
    inbox_.wait(Seconds(idle_round));
}

void Rehearsal::attempt(const std::function<void()>& work) try { work(); } catch (const std::exception& error) {
  playing_ = false;
  about_moment_.reset();
  tell(error.what());
}

void Rehearsal::mark_stale() {
  needs_picture_ = true;
  about_moment_.reset();
}

void Rehearsal::tell(const std::string& text) {
  notice_ = {{"number", notice_.is_null() ? 1 : notice_.at("number").get<int64_t>() + 1}, {"text", text}};
}

void Rehearsal::obey_inbox() {
  const auto began = Pace::Clock::now();
  while (job::seconds_since(began) < longest_obeying) {
    const std::optional<Inbox::Letter> letter = inbox_.take(production_.progress().has_value());
    if (!letter) return;
    const bool from_page = letter->sender == Inbox::Sender::page;
    try {
      std::visit([&](const auto& command) { obey(command); }, letter->command);
    } catch (const std::exception& error) {
      from_page ? tell(error.what()) : osc_.refuse(error.what());
      if (!from_page) continue;
    }
    if (from_page) ticket_ = letter->ticket;
    viewer_.refiner().abandon();
    mark_stale();
  }
}

void Rehearsal::watch_scene_file() {
  const auto stamp = stamp_of(production_.scene_file());
  if (stamp == scene_stamp_) return;
  // An editor may be half way through writing it.
  std::this_thread::sleep_for(Seconds(idle_round / 2));
  if (stamp != stamp_of(production_.scene_file())) return;
  scene_stamp_ = stamp;
  try {
    production_.reload();
    greet_performance();
  } catch (const std::exception& error) {
    scene_error_ = error.what();
  }
}

double Rehearsal::advance() {
  const auto began = Pace::Clock::now();
  if (production_.progress()) {
    mark_stale();
    while (production_.progress() && job::seconds_since(began) < idle_round) production_.advance();
    // It may have been kept on arriving.
    if (!production_.progress()) about_take_.reset();
    pace_.start(Pace::Clock::now());
    return 0;
  }
  if (!playing_) return 0;
  const double step = production_.performance().world().time_of(1);
  const double allowance = Pace::allowance(picture_seconds_, production_.performance().agents());
  const auto steps = std::llround(pace_.owed(began) / step);
  for (int64_t done = 0; done < steps; ++done) {
    const double spent = job::seconds_since(began);
    if (done > 0 && spent + spent / static_cast<double>(done) > allowance) break;
    mark_stale();
    production_.advance();
    pace_.paid(step);
  }
  return job::seconds_since(began);
}

void Rehearsal::show(double step_seconds) {
  const bool seeking = production_.progress().has_value();
  if (!needs_picture_ || (seeking && job::seconds_since(last_picture_) < seeking_glimpse + 4 * picture_seconds_))
    return;
  needs_picture_ = false;
  last_picture_ = Pace::Clock::now();
  viewer_.show(production_.performance(), seeking ? 0 : ticket_, !playing_ && !seeking, step_seconds);
  picture_seconds_ = job::seconds_since(last_picture_);
}

void Rehearsal::post_state() {
  if (!about_take_) about_take_ = news_of_take(production_);
  if (!about_moment_) about_moment_ = news_of_moment(production_, !playing_);
  Json state = *about_moment_;
  state.update(*about_take_);
  const Look& look = viewer_.look();
  state.update(
      {{"ticket", ticket_},
       {"playing", playing_},
       {"speed", pace_.speed()},
       {"look", {{"screen", look.screen}, {"free", look.orbit.has_value()}, {"debug", look.debug}}},
       {"scene_error", scene_error_},
       {"save_error", save_error_},
       {"notice", notice_},
       {"osc",
        {{"heard", osc_.heard.load()}, {"refused", osc_.refused.load()}, {"reason", osc_.reason.wait(-1, {})->body}}}});
  board_.state.post(json_text(state));
}

}  // namespace throng::live
