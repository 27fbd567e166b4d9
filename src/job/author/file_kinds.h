#pragma once

#include "config/table.h"
#include "job/shipped.h"

namespace throng::job {

// The kinds of file that users write. A file that could be of several is taken for the earliest.
enum class FileKind { seed, scene, layout, delivery, suite };
const std::vector<std::string>& file_kind_names();

// Null for a kind of which none is shipped.
const Shelf* shelf_of(FileKind kind);

// Calls `use` with the file as one parameter: a map, whose `visit` shows its tables.
void with_format(FileKind kind, const std::function<void(const config::Parameter&)>& use);

// Of a file, by its keys; or of a shipped one, by its name. Throws InputError.
FileKind kind_of_file(const std::string& name, const config::Place& place);

}  // namespace throng::job
