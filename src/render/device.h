#pragma once

#include <memory>

struct RTCDeviceTy;

namespace throng::render {

// Embree, held to the job's threads.
class Device {
 public:
  Device();

  RTCDeviceTy* get() const { return device_.get(); }
  // Throws WorkError if Embree has failed on this thread.
  void check() const;

 private:
  std::shared_ptr<RTCDeviceTy> device_;
};

}  // namespace throng::render
