#pragma once

#include "media/delivery.h"

namespace throng::job {

using DeliveryPtr = std::shared_ptr<const media::Delivery>;

// By its path, or by the name of a shipped one. All of these throw InputError.
DeliveryPtr load_delivery(const std::string& name);

// The delivery of each path. Each named delivery takes the next path with one of its extensions, and the last
// of them for an extension takes the rest. Other paths get their extension's default.
std::vector<DeliveryPtr> match_deliveries(const std::vector<std::string>& paths, const std::vector<std::string>& names);

// Refuses a picture that the delivery's player cannot take, and says what would work instead.
// `screen_sizes` are those of the screens that could each have a file.
void check_limits(const std::string& path, const media::Delivery& delivery, Int2 size, Rate fps, double scale,
                  const std::vector<Int2>& screen_sizes);

}  // namespace throng::job
