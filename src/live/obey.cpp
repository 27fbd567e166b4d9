#include "live/rehearsal.h"

// What a Rehearsal does for each command.
namespace throng::live {

void Rehearsal::obey(const Play& play) {
  if (play.on && !playing_) pace_.start(Pace::Clock::now());
  playing_ = play.on;
}

void Rehearsal::obey(const Step& step) {
  playing_ = false;
  production_.seek(production_.goal() + step.count);
}

void Rehearsal::obey(const Seek& seek) {
  playing_ = false;
  last_picture_ = Pace::Clock::now();
  production_.seek(production_.performance().world().step_at(seek.time));
}

void Rehearsal::obey(const Restart& restart) {
  production_.restart(restart.seed);
  greet_performance();
}

void Rehearsal::obey(const Load& load) {
  production_.load(load.take);
  playing_ = false;
  greet_performance();
}

void Rehearsal::obey(const Keep& keep) {
  playing_ = false;
  about_take_.reset();
  production_.keep(keep.up_to_here ? production_.goal() : production_.performance().length());
}

void Rehearsal::obey(const Look& look) { viewer_.look_at(production_.performance(), look); }

void Rehearsal::obey(const Set& set) { obey(production_.desk().wish_for(set)); }

void Rehearsal::obey(const Press& press) { perform(production_.desk().button(press.button).wishes); }

void Rehearsal::obey(const Click& click) {
  const Tool& tool = production_.desk().tool(click.tool);
  const std::optional<render::Ray> ray = viewer_.ray(production_.performance(), click.at);
  if (!ray) throw InputError("there is no screen there");
  perform(tool.use(production_.performance(), *ray));
}

void Rehearsal::obey(const Cursor& cursor) {
  Performance& performance = production_.performance();
  const std::optional<sim::Room>& room = performance.take().scene().world.room;
  if (!room && cursor.phase != Cursor::Phase::down) return;
  if (cursor.phase == Cursor::Phase::up) return obey(Wish::leave(cursor.id));
  if (!sensed_) sensed_ = std::make_unique<Easel>(*performance.take().scene().layout, sensed_screen_);
  const std::optional<render::Ray> ray = sensed_->ray(performance.camera(), cursor.at);
  if (!ray) throw InputError("the cursor at {}, {} is on no screen", cursor.at.x, cursor.at.y);
  perform(room ? cursor_in_room(*room, cursor, *ray) : production_.desk().tool(0).use(performance, *ray));
}

void Rehearsal::obey(const Wish& wish) {
  production_.perform(wish);
  about_take_.reset();
}

void Rehearsal::perform(const std::vector<Wish>& wishes) {
  for (const Wish& wish : wishes) obey(wish);
}

}  // namespace throng::live
