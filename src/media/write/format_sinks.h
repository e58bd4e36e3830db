#pragma once

// What open_sink() chooses between, for all but video.

#include "media/write/sink.h"

namespace retrofx::media {

using OpenSink = std::unique_ptr<FrameSink>(const std::string& name, const SinkSettings& settings);

OpenSink open_gif_sink;
OpenSink open_webp_sink;
OpenSink open_apng_sink;
OpenSink open_png_sink;
OpenSink open_png_sequence_sink;
OpenSink open_sprite_sheet_sink;
OpenSink open_y4m_sink;

/// The name of the PNG that goes with a sprite sheet's atlas.
std::string sheet_picture_of(const std::string& atlas_name);

/// The place of the settings' speed in kSpeeds.
std::size_t effort_of(const SinkSettings& settings);

/// How many pictures a sink should compress at once.
std::size_t encoder_threads();

}  // namespace retrofx::media
