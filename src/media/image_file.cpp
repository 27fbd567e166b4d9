#include "media/image_file.h"

#include <dlfcn.h>

#include "base/error.h"
#include "base/process.h"
#include "media/images/module.h"

namespace throng::media {

const images::Module& images::loaded() {
  static const Module& module = []() -> const Module& {
    void* const library = dlopen(images_module().c_str(), RTLD_LAZY);
    const void* const table = library != nullptr ? dlsym(library, "throng_images") : nullptr;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the message is each thread's own.
    if (table == nullptr) throw WorkError("cannot load the module for image files: {}", dlerror());
    return *static_cast<const Module*>(table);
  }();
  return module;
}

void prepare_image_files() { images::loaded(); }

std::string encode_image(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                         const std::optional<Timecode>& timecode) {
  return images::loaded().encode(path, pixels, delivery, timecode);
}

Still read_image(const Path& path) { return images::loaded().read(path, std::nullopt); }

Still decode_image(std::string_view bytes, const std::string& name) { return images::loaded().read(name, bytes); }

bool is_anothers_image(const Path& path) { return images::loaded().is_anothers(path); }

std::vector<Vec4> resized(const Image& image, Int2 size) { return images::loaded().resized(image, size); }

}  // namespace throng::media
