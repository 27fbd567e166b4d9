#include "fuzz/readers.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/scratch.h"
#include "config/yaml.h"
#include "job/ledger/records.h"
#include "job/player.h"
#include "job/shipped.h"
#include "shape/ply.h"
#include "sim/audience/track.h"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

// It does not wait for the disk, as write_file does.
Path scratch_file(const std::string& name, const std::string& bytes) {
  static const ScratchFolder folder;
  fs::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

const std::string every_kind = R"(
warm_up: 0
step_rate: 20
room: {}
audience: {crowd: 2}
environment: {tank: {}}
props: {rock: {shape: {type: box}, position: [0, 0, 4]}}
populations:
  flock: {type: flock, count: 3, behaviors: [{type: school}, {type: land, props: rock}, {type: route, props: rock}, {type: merge}]}
  tank: {type: tank, count: 2}
  parade: {type: procession, belt: {length: 6}}
cues: [{at: 0, do: path, who: flock, through: [{at: 9, position: [1, 1, 1]}]}, {at: 1, do: set, key: grade.exposure, value: 1}]
)";

job::TakeOptions take_with(const std::vector<std::string>& sets) {
  static const Path scene = scratch_file("every-kind.yaml", every_kind);
  return {scene, {}, {}, {}, sets};
}

void read_frames(const std::string& text) {
  const job::Frames frames = job::parse_frames(std::string_view(text));
  if (frames.size() < 10000 && job::parse_frames(std::string_view(job::frames_text(frames))) != frames)
    throw std::logic_error("the frames do not read back");
}

void read_scene(const std::string& text) {
  config::read<job::Scene>(config::parse_yaml(text, scratch_file("scene.yaml", "")));
}

std::vector<std::string> scene_examples() {
  std::vector<std::string> all{every_kind};
  for (const std::string& name : job::shipped_names(job::scene_shelf))
    all.push_back(replaced(read_file(job::shipped_file(job::scene_shelf, name)), "\nlayout:", "\n#"));
  return all;
}

std::vector<std::string> note_examples() {
  std::vector<std::string> all;
  for (const auto& entry : fs::recursive_directory_iterator(THRONG_ROOT "/tests/job/records-1/.throng"))
    if (entry.is_regular_file()) all.push_back(read_file(entry.path()));
  std::ranges::sort(all);
  return all;
}

const job::Take& every_kind_take() {
  static const job::Take take(take_with({}));
  return take;
}

// A checkpoint's checksum keeps damage from coming this far.
void read_state(const std::string& bytes) {
  static sim::World world(every_kind_take().scene().world);
  world.load(bytes);
  world.save();
}

std::string state_at(double time) {
  job::Player player(every_kind_take());
  player.advance_to(time);
  return player.world().save();
}

}  // namespace

Notes notes_in(const std::string& text) {
  nlohmann::json note = nlohmann::json::parse(text, nullptr, false);
  std::string sealed = text;
  if (note.is_object() && std::ranges::count(text, '[') < 1000) {
    note.erase("check");
    note["check"] = hash_text(hash_bytes(note.dump()));
    sealed = note.dump();
  }
  const Path file = scratch_file(".throng/files/a", sealed).parent_path().parent_path().parent_path() / "a";
  scratch_file(".throng/jobs/j", sealed);
  scratch_file(".throng/outputs/a/latest", sealed);
  return {job::read_record(file).has_value(), job::read_job(file, "j").has_value(),
          job::read_claim(job::FramePath(file)).has_value()};
}

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all{
      {"frames", read_frames, {"40", "0-299", "3,7,10-20", "0-99:5", "0010-1e2x7"}},
      {"set",
       [](const std::string& text) { const job::Take take(take_with({text})); },
       {"populations.flock.count=20_000", "populations.flock.behaviors.school.repel=0.2",
        "environment.sun.color=#ff8800", "populations.flock.behaviors.+pull={type: centroid}",
        "cues.1={at: 1, do: set, key: camera.position, value: [1, 2, 3], over: 2}", "layout=room", "fps=30000/1001"}},
      {"scene", read_scene, scene_examples()},
      {"placements",
       [](const std::string& bytes) { shape::read_placements(scratch_file("a.ply", bytes)); },
       {shape::encode_placements(std::vector<shape::PlyRow>(2)),
        "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int v\nelement vertex 1\nproperty float "
        "x\nproperty "
        "double y\nproperty short z\nend_header\n3 0 1 2\n1 2 3\n"}},
      {"tracks",
       [](const std::string& text) {
         for (const sim::Track& track : sim::read_tracks(scratch_file("a.csv", text))) track.at(1);
       },
       {"time,id,x,y,z,touch\n0,ann,1,1.4,2,0\n2,ann,0,1.4,2,1\n", "Time;\"ID\";X;Z\r\n0,5;1;1,5;2\r\n"}},
      {"records", notes_in, note_examples()},
      {"checkpoints", read_state, {state_at(0), state_at(2)}}};
  return all;
}

}  // namespace throng::test
