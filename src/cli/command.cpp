#include "cli/command.h"

#include "job/shipment.h"
#include "job/take.h"

namespace throng::cli {

std::vector<Command::Option> take_options(job::TakeOptions& take, const std::vector<Command::Option>& more) {
  std::vector<Command::Option> options{
      {"SCENE", "", "A scene file, or the name of a shipped one", &take.scene, true},
      {"--seed", "FILE|NUMBER", "Which take: a seed file, a shipped one, or a master seed", &take.seed},
      {"--set", "KEY=VALUE", "Override a parameter by its dotted key; may be repeated", &take.sets},
      {"--fps", "RATE", "Frames a second, such as 25, 29.97 or 30000/1001", &take.fps},
  };
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

std::vector<Command::Option> output_options(job::OutputOptions& output, bool required,
                                            std::vector<Command::Option> before) {
  before.insert(before.end(),
                {
                    {"-o,--output", "PATH", "#### is the frame, {screen} makes a file a screen; may be repeated",
                     &output.paths, required},
                    {"--delivery", "DELIVERY", "A delivery file or a shipped one; by default the extension picks it",
                     &output.deliveries},
                    {"--frames", "RANGE", "Such as 40 or 0-299; by default all", &output.frames},
                    {"--scale", "FACTOR", "Multiply the layout's width and height", &output.scale},
                    {"--screen", "NAME", "Only this screen, upright", &output.screen},
                    {"--crop", "WxH+X+Y", "Only this window of the scaled picture", &output.crop},
                    {"--timecode", "HH:MM:SS:FF", "The timecode of frame 0", &output.timecode},
                    {"--start-number", "N", "The number in the name of frame 0's file", &output.start_number},
                    {"--overwrite", "", "Replace files that exist", &output.overwrite},
                });
  return before;
}

}  // namespace throng::cli
