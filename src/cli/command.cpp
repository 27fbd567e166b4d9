#include "cli/command.h"

#include "job/shoot.h"

namespace throng::cli {
namespace {

// A seed file's cues would be lost without a word.
void vet_second_seed(const std::string& earlier, const std::string& last) {
  if (!parse_number(earlier) || !parse_number(last))
    throw InputError(
        "--seed {} would take the place of --seed {}; for a seed file with another number, add --set seed=N", last,
        earlier);
}

}  // namespace

Options joined(std::initializer_list<Options> lists) {
  Options all;
  for (const Options& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Options take_options(job::TakeOptions& take) {
  return {
      {"SCENE", "", "A scene file, or the name of a shipped one", &take.scene, true},
      {"--seed", "FILE|NUMBER", "Which take: a seed file, a shipped one, or a master seed", &take.seed, false,
       vet_second_seed},
      {"--set", "KEY=VALUE", "Override a parameter by its dotted key; may be repeated", &take.sets},
      {"--fps", "RATE", "Frames a second, such as 25, 29.97 or 30000/1001", &take.fps},
      {"--layout", "LAYOUT", "A layout file, or the name of a shipped one", &take.layout},
  };
}

Options file_options(job::OutputOptions& output, bool required) {
  return {
      {"-o,--output", "PATH", "#### is the frame, {screen} makes a file a screen; may be repeated", &output.paths,
       required},
      {"--delivery", "DELIVERY", "A delivery file or a shipped one; by default the extension picks it",
       &output.deliveries},
      {"--frames", "RANGE", "Such as 40, 0-299, 0-99:5 or 3,7,10-20; by default all", &output.frames},
      {"--shard", "I/N", "Only part I of N, counted from 1; a video's parts are joined by throng assemble",
       &output.shard},
      {"--timecode", "HH:MM:SS:FF", "The timecode of frame 0", &output.timecode},
      {"--audio", "FILE", "A soundtrack for the videos, which starts at frame 0", &output.audio},
      {"--start-number", "N", "The number in the name of frame 0's file", &output.start_number},
      {"--overwrite", "", "Make every frame afresh, over whatever is there", &output.overwrite},
      {"--resume", "", "With --overwrite, keep the frames that this same job has finished", &output.resume},
  };
}

Options framing_options(job::OutputOptions& output) {
  return {
      {"--scale", "FACTOR", "Multiply the layout's width and height", &output.scale},
      {"--screen", "NAME", "Only this screen, upright", &output.screen},
      {"--crop", "WxH+X+Y", "Only this window of the scaled picture", &output.crop},
  };
}

Command::Option checkpoints_option(std::optional<std::string>& folder) {
  return {"--checkpoints", "FOLDER", "Start from the simulation's saved states there, and save more", &folder};
}

Options render_options(job::RenderOptions& render) {
  return joined({
      take_options(render.take),
      file_options(render.output, true),
      framing_options(render.output),
      {
          {"--quality", "QUALITY", "draft, final (the default) or reference", &render.quality},
          {"--debug", "", "Draw points, springs, spines and ids, or headings and zones, over the picture",
           &render.take.debug},
          {"--loop-blend", "SECONDS", "Loop at the duration, dissolving from the end over this time",
           &render.loop_blend},
          checkpoints_option(render.checkpoints),
      },
  });
}

}  // namespace throng::cli
