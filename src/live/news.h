#pragma once

#include "live/production.h"

// What the page is told of a production.
namespace throng::live {

// Its file, its cues, and the other takes.
Json news_of_take(const Production& production);
// The times of those that were not played in this rehearsal.
Json written_ticks(const Performance& performance);
// Where it stands. The hash takes a while to work out, and is of no use as it flies by.
Json news_of_moment(const Production& production, bool with_hash);

}  // namespace throng::live
