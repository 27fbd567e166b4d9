#include "job/ledger/records.h"

#include "base/bytes.h"
#include "job/json.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int format_version = 1;

Path claims_folder(const Path& output) { return records_folder(output) / "outputs" / output.filename(); }
Path job_path(const Path& file, const std::string& fingerprint) { return records_folder(file) / "jobs" / fingerprint; }

// A note's own checksum tells a damaged one from a true one.
std::string checksum_of(const Json& body) { return hash_text(hash_bytes(json_text(body))); }

std::optional<Json> read_note(const Path& path) {
  std::string text;
  try {
    text = read_file(path);
  } catch (const InputError&) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ESTALE) return std::nullopt;
    throw;
  }
  // What lies deeper is dropped, and could otherwise overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < 16; };
  Json note = Json::parse(text, shallow, false);
  if (!note.is_object()) return std::nullopt;
  const Json stated = note["check"];
  note.erase("check");
  if (stated != checksum_of(note)) return std::nullopt;
  if (note["version"] != format_version)
    throw InputError("'{}' was written by a later release of throng, which this one cannot follow", path.string());
  return note;
}

struct Misshapen : std::exception {};

template <typename Integer>
Integer whole(const Json& value, Integer least = 0) {
  if (!value.is_number_integer() || value.get<int64_t>() < least || !std::in_range<Integer>(value.get<int64_t>()))
    throw Misshapen();
  return value.get<Integer>();
}

// One that has a sound checksum but not the form that `parse` expects is as good as damaged.
template <typename Parse>
auto read_note_as(const Path& path, const Parse& parse) -> std::optional<decltype(parse(Json()))> {
  const std::optional<Json> note = read_note(path);
  try {
    return note ? std::optional(parse(*note)) : std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const Misshapen&) {
    return std::nullopt;
  }
}

void write_note(const Path& path, Json note) {
  note["version"] = format_version;
  note["check"] = checksum_of(note);
  make_folder_for(path);
  write_file(path, json_text(note, 1));
}

Json pair(auto value) { return Json::array({value.x, value.y}); }
Int2 int_pair(const Json& value) {
  return {whole(value.at(0), std::numeric_limits<int>::min()), whole(value.at(1), std::numeric_limits<int>::min())};
}

Json to_note(const Job& job) {
  Json parts = Json::array();
  for (const Picture::Part& part : job.picture.parts)
    parts.push_back({{"screen", part.screen},
                     {"origin", pair(part.area.origin)},
                     {"size", pair(part.area.size)},
                     {"at", pair(part.at)},
                     {"quarter_turns", part.quarter_turns},
                     {"ramp", part.ramp},
                     {"sphere", part.sphere ? pair(*part.sphere) : Json()},
                     {"stereo", part.stereo}});
  return {{"recipe", job.recipe.values},
          {"fps", {job.fps.frames, job.fps.seconds}},
          {"timecode", job.timecode ? Json(*job.timecode) : Json()},
          {"start_number", job.start_number},
          {"size", pair(job.picture.size)},
          {"parts", parts},
          {"clear", job.picture.clear},
          {"audio", job.audio ? Json(job.audio->string()) : Json()}};
}

Json to_note(const media::Grade& grade) {
  Json note{{"tone", grade.tone == media::Tone::none ? "none" : "filmic"}};
  for (const auto& [name, value] : numbers_of(grade)) note[name] = value;
  if (!grade.ocio) return note;
  const media::ColorSpace& to = *grade.ocio;
  const std::map<std::string, std::string> names{{"config", to.config ? fs::absolute(*to.config).string() : ""},
                                                 {"linear", to.linear},
                                                 {"space", to.space},
                                                 {"display", to.display},
                                                 {"view", to.view}};
  for (const auto& [key, name] : names)
    if (!name.empty()) note["ocio"][key] = name;
  return note;
}

Picture::Part part_from(const Json& note) {
  const Json& sphere = note.at("sphere");
  return {note.at("screen"),
          {int_pair(note.at("origin")), int_pair(note.at("size"))},
          int_pair(note.at("at")),
          whole<int>(note.at("quarter_turns")) % 4,
          note.at("ramp"),
          sphere.is_null() ? std::nullopt
                           : std::optional(glm::dvec2(sphere.at(0).get<double>(), sphere.at(1).get<double>())),
          note.at("stereo")};
}

Job job_from(const Json& note, const std::string& fingerprint) {
  Picture picture{int_pair(note.at("size")), {}, note.at("clear")};
  for (const Json& part : note.at("parts")) picture.parts.push_back(part_from(part));
  const Json& timecode = note.at("timecode");
  const Json audio = note.value("audio", Json());
  return {{note.at("recipe")},
          {whole(note.at("fps").at(0), 1), whole(note.at("fps").at(1), 1)},
          timecode.is_null() ? std::nullopt : std::optional(timecode.get<std::string>()),
          whole<int64_t>(note.at("start_number")),
          picture,
          fingerprint,
          audio.is_null() ? std::nullopt : std::optional<Path>(audio.get<std::string>())};
}

std::optional<Claim> read_claim_at(const Path& path) {
  return read_note_as(
      path, [](const Json& note) { return Claim{note.at("job"), parse_frames(note.at("frames").get<std::string>())}; });
}

}  // namespace

std::optional<media::Timecode> Job::timecode_of(int64_t frame) const {
  return timecode ? std::optional(media::Timecode(*timecode, fps).later_by(frame)) : std::nullopt;
}

media::VideoTags Job::tags(const Frames& frames) const {
  media::VideoTags all = picture.tags();
  all.timecode = timecode_of(frames.front());
  if (!audio) return all;
  if (audio_checksum(*audio) != recipe.values.at("--audio"))
    throw InputError("the soundtrack '{}' has changed since the render; give --audio to assemble, with -o",
                     audio->string());
  all.sound = {*audio, fps.time_of(frames.front()), fps.time_of(std::ssize(frames))};
  return all;
}

std::string audio_checksum(const Path& file) { return "file " + hash_text(hash_file(file)); }

bool Record::fits(const Path& file) const {
  std::error_code error;
  return fs::file_size(file, error) == bytes && hash_text(hash_file(file)) == checksum;
}

Path records_folder(const Path& file) { return file.parent_path() / ".throng"; }

Path record_path(const Path& file) { return records_folder(file) / "files" / file.filename(); }

std::optional<Record> read_record(const Path& file) {
  return read_note_as(record_path(file), [](const Json& note) {
    return Record{note.at("job"), note.at("frames"), static_cast<uint64_t>(whole<int64_t>(note.at("bytes"))),
                  note.at("checksum"), note.at("grade").dump()};
  });
}

void commit_with_record(PendingFile& file, const std::string& job, const Frames& frames, const media::Grade& grade) {
  const Json look = to_note(grade);
  const auto record = [&](const Path& content) {
    std::string checksum = hash_text(hash_file(content));
    write_note(record_path(file.target()), {{"job", job},
                                            {"frames", frames_text(frames)},
                                            {"bytes", fs::file_size(content)},
                                            {"checksum", checksum},
                                            {"grade", look}});
    return checksum;
  };
  file.sync();
  const std::string own = record(file.path());
  file.commit();
  // A twin on another type of CPU has other bytes, and its record may have crossed with this file. Whoever writes
  // last looks again, so the two end in agreement.
  std::optional<Record> found = read_record(file.target());
  if (found && found->checksum == own) return;
  try {
    for (; found && found->job == job && !found->fits(file.target()); found = read_record(file.target()))
      record(file.target());
  } catch (const std::runtime_error&) {
    if (fs::exists(file.target())) throw;
  }
}

std::optional<Job> read_job(const Path& file, const std::string& fingerprint) {
  return read_note_as(job_path(file, fingerprint), [&](const Json& note) { return job_from(note, fingerprint); });
}

std::optional<Claim> read_claim(const FramePath& output) {
  return read_claim_at(claims_folder(output.pattern()) / "latest");
}

std::vector<Frames> read_all_claimed(const FramePath& output, const std::string& job) {
  const Path folder = claims_folder(output.pattern());
  std::vector<Frames> all;
  for (const std::string& name : names_in(folder))
    if (const std::optional<Claim> claim = name.starts_with(job) ? read_claim_at(folder / name) : std::nullopt)
      all.push_back(claim->frames);
  return all;
}

void write_claim(const FramePath& output, const Job& job, const Frames& frames) {
  const Path folder = claims_folder(output.pattern());
  const std::string text = frames_text(frames);
  const Json claim{{"job", job.fingerprint}, {"frames", text}};
  std::vector<Path> paths{job_path(output.pattern(), job.fingerprint)};
  if (!read_note(paths[0])) write_note(paths[0], to_note(job));
  if (output.numbered()) paths.push_back(folder / fmt::format("{}-{}", job.fingerprint, hash_text(hash_bytes(text))));
  paths.push_back(folder / "latest");
  for (size_t index = 1; index < paths.size(); ++index)
    if (const std::optional<Claim> old = read_claim_at(paths[index]);
        !old || old->job != job.fingerprint || old->frames != frames)
      write_note(paths[index], claim);
  sweep_drafts(paths);
}

std::vector<FramePath> claimed_outputs(const std::string& path) {
  const FramePath pattern(path);
  if (!path.contains(screen_token)) return read_claim(pattern) ? std::vector{pattern} : std::vector<FramePath>();
  std::vector<FramePath> outputs;
  for (const Path& latest : paths_matching(claims_folder(path) / "latest", screen_token)) {
    const std::optional<Claim> claim = read_claim_at(latest);
    const std::optional<Job> job =
        claim ? read_job(latest.parent_path().parent_path().parent_path(), claim->job) : std::nullopt;
    if (!job || job->picture.parts.size() != 1) continue;
    const FramePath output = pattern.with(screen_token, job->picture.parts[0].screen);
    if (claims_folder(output.pattern()) == latest.parent_path()) outputs.push_back(output);
  }
  return outputs;
}

void refuse_unclaimed(const std::string& path) {
  if (const std::vector<std::string> held = names_in(claims_folder(Path(path) / "any").parent_path()); !held.empty())
    throw InputError("'{}' is a folder; give the path of one of its outputs: {}", path, join(held));
  const std::vector<std::string> names = names_in(claims_folder(path).parent_path());
  throw InputError("there is no record of a render to '{}' in '{}'{}{}", path, records_folder(path).string(),
                   names.empty() ? "" : "; ", names.empty() ? "" : suggest(Path(path).filename().string(), names));
}

}  // namespace throng::job
