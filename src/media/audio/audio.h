#pragma once

#include <memory>

namespace retrofx::media {

struct AudioNode;

/// An immutable audio graph on the whole render's timeline. Null means no audio.
/// media/audio/graph.h builds one, and AudioRenderer turns it into samples.
using Audio = std::shared_ptr<const AudioNode>;

}  // namespace retrofx::media
