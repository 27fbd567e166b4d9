#pragma once

#include "media/libav.h"
#include "media/video.h"

struct AVAudioFifo;
struct SwrContext;

namespace throng::media {

// Encodes a stretch of a sound file for a video, at 48 kHz and with all its channels: as AAC in MP4, and elsewhere as
// 24-bit PCM. Silence follows the file's end. Throws InputError.
class Soundtrack {
 public:
  Soundtrack(const Sound& sound, const Path& video);

  const AVCodecContext& encoder() const { return *encoder_; }
  // Gives `write` the packets up to a time from the stretch's start, or to its end. Their times are in samples.
  void encode_until(double seconds, const std::function<void(AVPacket&)>& write);
  // Reads the rest of the file, and returns the seconds that it lasts.
  double measure();

 private:
  void open_decoder();
  void open_encoder(const Path& video);
  libav::Frame empty_frame() const;
  // Adds more to the queue. Returns false at the end of the file.
  bool decode();
  void enqueue(AVFrame* decoded);

  Path file_;
  libav::Input input_;
  int stream_ = 0;
  libav::Codec decoder_;
  libav::Codec encoder_;
  std::unique_ptr<SwrContext, void (*)(SwrContext*)> resampler_;
  std::unique_ptr<AVAudioFifo, void (*)(AVAudioFifo*)> queue_;
  // In samples.
  int64_t start_;
  int64_t length_;
  int64_t decoded_ = 0;
  int64_t encoded_ = 0;
  bool drained_ = false;
};

}  // namespace throng::media
