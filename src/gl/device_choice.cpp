#include "gl/device_choice.h"

#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/strings.h"

namespace retrofx::gl {
namespace {

constexpr const char* kMesaPackages = "libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0";

/// From 3.3 on, OpenGL and GLSL have matching version numbers.
std::string opengl_name(int glsl_version) {
    return fmt::format("OpenGL {}.{}", glsl_version / 100, glsl_version / 10 % 10);
}

}  // namespace

DeviceChoice::DeviceChoice(std::string wanted, Needs needs)
    : wanted_(std::move(wanted)), needs_(std::move(needs)) {}

bool DeviceChoice::is_wanted(std::size_t index) const {
    const std::optional<double> number = parse_number(wanted_);
    if (number && wanted_.size() <= 2) return static_cast<double>(index) == *number;
    return lower_case(offered_[index].name).find(lower_case(wanted_)) != std::string::npos;
}

bool DeviceChoice::accepts(const Device& device) {
    offered_.push_back(device);
    if (!is_wanted(offered_.size() - 1)) return false;
    if (device.glsl_version >= needs_.glsl_version) return true;
    if (!too_old_) too_old_ = device;
    return false;
}

std::string DeviceChoice::shortfall() const {
    return fmt::format("{} needs {}, and {} has only {}", quote(needs_.shader),
                       opengl_name(needs_.glsl_version), too_old_->name,
                       opengl_name(too_old_->glsl_version));
}

std::string DeviceChoice::warning() const {
    if (!too_old_) return "";
    return fmt::format("{}, so {} draws instead; --device {} chooses it without this warning",
                       shortfall(), offered_.back().name, offered_.size() - 1);
}

void DeviceChoice::fail() const {
    if (offered_.empty()) {
        if (is_memory_scarce()) throw WorkError("out of memory while loading the OpenGL driver");
        throw WorkError(fmt::format(
            "found no OpenGL 3.3 driver; for Mesa's, which needs no GPU, install the packages {}",
            kMesaPackages));
    }
    std::vector<std::string> names;
    bool has_llvmpipe = false;
    for (const Device& device : offered_) {
        if (too_old_ && device.glsl_version >= needs_.glsl_version) {
            throw InputError(fmt::format("{}; use --device {}, which is {}", shortfall(),
                                         names.size(), device.name));
        }
        names.push_back(fmt::format("{} is {}", names.size(), device.name));
        has_llvmpipe |= device.name.starts_with("llvmpipe");
    }
    if (!too_old_) {
        throw InputError(
            fmt::format("there is no device {}; {}", quote(wanted_), join(names, ", ")));
    }
    throw WorkError(
        shortfall() +
        (has_llvmpipe
             ? "; llvmpipe supports it from Mesa 20.3 on: update Mesa, or unset "
               "MESA_GL_VERSION_OVERRIDE and MESA_GLSL_VERSION_OVERRIDE"
             : fmt::format(
                   "; Mesa's llvmpipe supports it and needs no GPU: install the packages {}",
                   kMesaPackages)));
}

}  // namespace retrofx::gl
