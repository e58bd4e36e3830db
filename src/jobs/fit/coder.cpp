#include "jobs/fit/coder.h"

#include <algorithm>
#include <array>

namespace retrofx::jobs::fit {
namespace {

using media::Format;

constexpr std::array kCoders{
    Coder{Format::Gif, 0.1, 0.85, 0.8, 22, 50, false},
    Coder{Format::Webp, 0.1, 0.8, 0.95, 35, 40, false},
    Coder{Format::Apng, 1, 0.9, 1, 0, 0, false},
    Coder{Format::Png, 1, 0.9, 1, 0, 0, false},
    Coder{Format::Mp4, 0.02, 0.8, 0.4, 15, 42, true},
    Coder{Format::Webm, 0.02, 0.8, 0.5, 20, 40, true},
    Coder{Format::Mov, 0.8, 0.9, 1, 0, 0, true},
    Coder{Format::Mkv, 1, 0.9, 1, 0, 0, true},
};

}  // namespace

const Coder* coder_of(Format format) {
    const auto* found = std::ranges::find(kCoders, format, &Coder::format);
    return found != kCoders.end() ? found : nullptr;
}

std::vector<std::string> fitted_formats() {
    std::vector<std::string> names;
    names.reserve(kCoders.size());
    for (const Coder& coder : kCoders) names.push_back(to_string(coder.format));
    return names;
}

}  // namespace retrofx::jobs::fit
