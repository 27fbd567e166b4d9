#pragma once

#include "live/osc/switchboard.h"
#include "live/pace.h"
#include "live/production.h"
#include "live/viewer.h"

namespace throng::live {

// Runs a production in real time: obeys the inbox, steps, and posts pictures and news on the board.
class Rehearsal {
 public:
  // `sensed_screen` is the one that cursors move over, or empty for the canvas. Throws InputError.
  Rehearsal(const job::TakeOptions& options, const Path& takes_folder, std::string sensed_screen);

  // For other threads.
  Inbox& inbox() { return inbox_; }
  const Board& board() const { return board_; }
  OscTally& osc() { return osc_; }

  // One round, which is short unless a scene is being loaded. Nothing that goes wrong in it is thrown: the page is
  // told.
  void turn();

 private:
  void obey_inbox();
  void obey(const Play& play);
  void obey(const Step& step);
  void obey(const Seek& seek);
  void obey(const Restart& restart);
  void obey(const Load& load);
  void obey(const Keep& keep);
  void obey(const Look& look);
  void obey(const Set& set);
  void obey(const Press& press);
  void obey(const Click& click);
  void obey(const Cursor& cursor);
  void obey(const Wish& wish);
  void perform(const std::vector<Wish>& wishes);

  void watch_scene_file();
  void greet_performance();
  // Returns the seconds that it spent stepping.
  double advance();
  void show(double step_seconds);
  void post_state();
  void attempt(const std::function<void()>& work);
  void mark_stale();
  void tell(const std::string& text);

  Production production_;
  Inbox inbox_;
  Board board_;
  OscTally osc_;
  Viewer viewer_;
  Pace pace_;
  std::string sensed_screen_;
  std::unique_ptr<Easel> sensed_;

  bool playing_ = false;
  bool needs_picture_ = true;
  int64_t ticket_ = 0;
  Pace::Clock::time_point last_picture_;
  double picture_seconds_ = 0;
  std::pair<std::filesystem::file_time_type, uintmax_t> scene_stamp_;
  // These two last until they are mended.
  std::string scene_error_;
  std::string save_error_;
  Json notice_;
  // The news, until it changes.
  std::optional<Json> about_take_;
  std::optional<Json> about_moment_;
};

}  // namespace throng::live
