#pragma once

#include "base/files.h"

// Small files that a command makes afresh each time: heat maps, test reports and farm scripts. One may replace
// the last, but not a file of any other kind, nor one that has been edited.
namespace throng::job {

// Makes the folder, and throws InputError unless the file may be written.
void prepare_report(const Path& file, bool overwrite);
void write_report(const Path& file, std::string_view bytes, bool overwrite);
// If it is one, and as it was written.
void remove_report(const Path& file);

}  // namespace throng::job
