#pragma once

#include "live/performance.h"

namespace throng::live {

// A folder of one scene's takes. The take in hand is saved as it goes, as NAME-007.draft.yaml, and is NAME-007.yaml
// once it is kept. No other take's file is ever written to. Writing throws WorkError.
class Notebook {
 public:
  // Throws InputError if it cannot write there.
  Notebook(Path folder, std::string scene_name);

  // The names of the files, the newest first.
  std::vector<std::string> takes() const;
  // Throws InputError unless it is one of those.
  Path path_of(const std::string& name) const;
  // Of the take in hand; empty until it has a file.
  const Path& file() const { return file_; }

  // What is saved from now on goes in a new file.
  void turn_page();
  void note_change();
  // If it has changed. Most often that is to write its last few rows.
  void save(const Performance& performance);
  // Returns the file.
  Path keep(const Performance& performance, const job::Pin& pin);

 private:
  std::optional<int64_t> number_of(std::string_view name) const;
  Path named(int64_t number, std::string_view ending) const;
  void claim_number();
  // Returns whether it could.
  bool mend_rows(const std::vector<Played>& played);
  // Those that are not listed yet, as if at the end of the draft.
  std::string list_rows(const std::vector<Played>& played);

  Path folder_;
  std::string prefix_;
  Path file_;
  bool kept_ = false;
  bool changed_ = false;
  // What the draft holds: its spares, its size, and for each cue that was played its serial and where its row begins.
  std::set<std::string> spares_;
  size_t size_ = 0;
  std::vector<std::pair<int64_t, size_t>> rows_;
};

}  // namespace throng::live
