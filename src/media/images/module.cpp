#include "media/images/module.h"

namespace throng::media::images {

extern "C" const Module throng_images{&encode, &read, &is_anothers, &resized, &conversion};

}  // namespace throng::media::images
