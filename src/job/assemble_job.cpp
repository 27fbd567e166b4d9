#include "job/assemble_job.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "job/footage.h"
#include "job/ledger/joiner.h"
#include "job/options.h"
#include "job/progress.h"

namespace throng::job {
namespace {

[[noreturn]] void refuse_unfinished(const Ledger& source, const Survey& survey) {
  throw WorkError("cannot assemble '{}': {}. Run its render again, or choose other frames with --frames",
                  source.path().pattern(), survey.text());
}

void check_among(const Frames& frames, const Frames& held, const std::string& name) {
  if (const Frames strays = without(frames, held); !strays.empty())
    throw InputError("--frames: '{}' has {}, so not {}", name, frames_phrase(held), frames_phrase(strays));
}

// The files that hold the frames.
std::vector<Piece> whole_pieces(const Ledger& source, const Frames& frames, std::FILE* messages) {
  if (source.is_video() && source.standing(source.video()) == Standing::whole) return {source.video()};
  std::vector<Piece> pieces = source.pieces(frames);
  if (const Survey survey = source.survey(pieces, messages); !survey.wanting().empty())
    refuse_unfinished(source, survey);
  return pieces;
}

// With no encoding.
void join_video(const Ledger& source, const Frames& frames, const FramePath& to, const OutputOptions& options,
                std::FILE* messages) {
  Job job = source.job();
  if (options.audio) add_audio(job, *options.audio, frames);
  const Ledger target(to, job, frames, options.replace());
  prepare_to_write(target.video().file);
  const bool needed = !target.work({target.video()}, messages).empty();
  const Joiner joiner(target);
  if (to.pattern() == source.path().pattern() && frames == source.frames()) {
    if (const Survey left = joiner.finish(messages); !left.wanting().empty()) refuse_unfinished(source, left);
  } else if (needed) {
    const Footage footage(whole_pieces(source, frames, messages));
    if (footage.frames() != frames)
      throw InputError(
          "--frames {} cuts into a segment or a joined video, which takes -o and --delivery to encode again",
          frames_text(frames));
    target.claim();
    joiner.join(footage.pieces(), messages);
    Ledger::sweep({target.video()});
  }
  if (messages != nullptr) fmt::print(messages, "'{}' holds {}\n", to.pattern(), frames_phrase(frames));
}

// Frames that throng has no record of, such as a compositor's.
Job job_of_strangers(Footage& footage, const AssembleOptions& options, std::FILE* messages) {
  const Path& first = footage.pieces()[0].file;
  const bool video = media::names_a_video(first);
  if (!video && !options.fps)
    throw InputError("throng has no record of '{}', so give its frame rate with --fps", options.path);
  const media::Still still = footage.read(footage.frames()[0]);
  if (still.depth == media::Depth::half && !options.look.given())
    note(messages, fmt::format("throng has no record of '{}', so it gets the default grade", options.path));
  std::vector<std::string> checksums(footage.pieces().size());
  Progress progress(messages, "Checking");
  parallel_for(checksums.size(), [&](size_t index) {
    checksums[index] = hash_text(hash_file(footage.pieces()[index].file));
    progress.update(static_cast<double>(index) / static_cast<double>(checksums.size()));
  });
  return {{{{"files", hash_text(hash_bytes(join(checksums, "")))}}},
          video ? media::VideoReader(first).rate() : Rate{},
          {},
          0,
          {still.size, {{"main", still.bounds(), {}, 0, {}, {}}}, !still.alpha.empty()}};
}

// `last` is the last frame of the whole source.
void encode(Footage& footage, Job source, const Frames& frames, int64_t last, AssembleOptions options,
            std::FILE* messages) {
  std::optional<media::Still> first = footage.read(frames[0]);
  const media::Depth depth = first->depth;
  const Rate fps = options.fps ? rate_option("--fps", *options.fps) : source.fps;
  // The take's times hold, whatever rate its frames are now played at.
  if (!source.recipe.values.contains("fps")) source.fps = fps;
  Regrade regrade(options.look, source, depth == media::Depth::half, source.fps.time_of(last), messages);
  Order order{{}, source.picture, frames, fps, depth != media::Depth::byte || options.look.given(), false};
  regrade.add_to(order.recipe);
  for (const auto& [key, value] : source.recipe.values) order.recipe.put("source." + key, value);
  // Display formats have the projectors' ramps where they belong, after the tone curve.
  if (depth != media::Depth::half)
    for (Picture::Part& part : order.picture.parts) part.ramp.clear();
  if (!options.output.timecode) options.output.timecode = source.timecode;
  const std::vector<std::string>& paths = options.output.paths;
  if (source.audio && !options.output.audio && std::ranges::any_of(paths, media::names_a_video))
    options.output.audio = source.tags(frames).sound.value().file;
  if (!options.output.start_number) options.output.start_number = std::to_string(source.start_number);

  const auto paint = [&](int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
    const Path& file = footage.file_of(frame);
    media::Still still = first && frame == frames[0] ? std::move(*first) : footage.read(frame);
    first.reset();
    // A video may be padded.
    const Int2 size = media::names_a_video(file) ? glm::min(still.size, order.picture.size) : still.size;
    if (size != order.picture.size || (still.depth == media::Depth::half) != (depth == media::Depth::half))
      throw InputError("'{}' is not of the same size and kind as the first frame", file.string());
    order.picture.cut(media::undevelop(std::move(still)), images);
    report(1);
    return regrade.finish(frame, file, images);
  };
  Shipment(options.output, order, messages).run(paint, "Encoded");
}

void assemble_strangers(const AssembleOptions& options, std::FILE* messages) {
  Footage footage = Footage::at(FramePath(options.path));
  const Frames frames = options.output.frames ? parse_frames(*options.output.frames)
                                              : from_to(footage.frames().front(), footage.frames().back());
  if (const Frames gaps = without(frames, footage.frames()); !gaps.empty())
    throw WorkError("cannot assemble '{}': {} missing", options.path, frames_phrase(gaps));
  encode(footage, job_of_strangers(footage, options, messages), frames, footage.frames().back(), options, messages);
}

void assemble_one(const Ledger& source, const AssembleOptions& options, std::FILE* messages) {
  const OutputOptions& output = options.output;
  const std::string name = source.path().pattern();
  const Frames frames = output.frames ? parse_frames(*output.frames) : source.frames();
  if (!source.path().numbered()) check_among(frames, source.frames(), name);
  const bool as_it_is = source.is_video() && output.deliveries.empty() && !options.fps && !output.timecode &&
                        !output.shard && !options.look.given();
  if (output.paths.empty() && (!as_it_is || output.audio))
    throw InputError("give -o, such as -o show.mov: without it, assemble only joins a video's segments as they are");
  if (output.paths.empty()) return join_video(source, frames, source.path(), output, messages);

  AssembleOptions encoded = options;
  encoded.output.paths.clear();
  for (const std::string& path : output.paths) {
    const bool one_screen = source.job().picture.parts.size() == 1;
    if (as_it_is && extension_of(path) == extension_of(name) && (one_screen || !path.contains(screen_token)))
      join_video(source, frames, FramePath(path).with(screen_token, source.job().picture.parts[0].screen), output,
                 messages);
    else
      encoded.output.paths.push_back(path);
  }
  if (encoded.output.paths.empty()) return;
  Footage footage(whole_pieces(source, frames, messages));
  encode(footage, source.job(), frames, source.frames().back(), encoded, messages);
}

}  // namespace

void assemble(const AssembleOptions& options, std::FILE* messages) {
  const std::vector<FramePath> sources = claimed_outputs(options.path);
  for (const std::string& path : options.output.paths) {
    if (std::filesystem::weakly_canonical(std::filesystem::absolute(path)) ==
        std::filesystem::weakly_canonical(std::filesystem::absolute(options.path)))
      throw InputError("-o {} is what is being read; choose another path", path);
    if (sources.size() > 1 && !path.contains(screen_token))
      throw InputError("-o {}: there are {} screens, so it needs {} too", path, sources.size(), screen_token);
  }
  if (sources.empty() && options.output.paths.empty()) refuse_unclaimed(options.path);
  if (sources.empty()) assemble_strangers(options, messages);
  for (const FramePath& source : sources) assemble_one(Ledger::open(source), options, messages);
}

}  // namespace throng::job
