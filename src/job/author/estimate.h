#pragma once

#include "job/render_job.h"

namespace throng::job {

// What a job will cost on this machine.
struct Estimate {
  // Until the first frame begins.
  double start_seconds;
  double frame_seconds;
  // For each output, all its files.
  std::vector<double> bytes;
};

// A folder among the system's temporary files, which is removed with everything in it. Throws WorkError.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }
  // The same options, with each output in a folder within this one that is named by its index.
  OutputOptions holding(OutputOptions output) const;

 private:
  Path path_;
};

// By rendering the job's first frames, as large as fits in some seconds. It writes nothing where the options say.
Estimate estimate(const RenderOptions& options, const Order& order);

}  // namespace throng::job
