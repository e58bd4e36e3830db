#pragma once

#include <memory>

namespace retrofx::media {

struct AudioNode;

/// Audio on the whole render's timeline, as an immutable graph of plain data. Null is no audio at
/// all. media/audio/graph.h builds one, and AudioRenderer turns it into samples.
using Audio = std::shared_ptr<const AudioNode>;

}  // namespace retrofx::media
