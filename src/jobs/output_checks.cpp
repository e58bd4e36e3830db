#include "jobs/output_checks.h"

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx::jobs {

void refuse_folder(const std::string& output_name) {
    std::error_code unreachable;
    if (output_name != "-" && std::filesystem::is_directory(output_name, unreachable)) {
        throw InputError(fmt::format("the output {} is a folder", quote(output_name)));
    }
}

void refuse_to_overwrite(const std::set<std::filesystem::path>& inputs, const media::Output& output,
                         FrameRange frames) {
    if (const auto input = media::first_overwritten(output, frames, inputs)) {
        throw InputError(fmt::format("the output {} would replace the input {}", quote(output.name),
                                     quote(input->string())));
    }
}

}  // namespace retrofx::jobs
