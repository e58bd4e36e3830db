#include "jobs/outputs/checks.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "io/root.h"
#include "io/standard_input.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

void refuse_to_replace(const Claims& outputs, const fs::path& input) {
    stop_if_interrupted();
    if (const Claims::Claim* output = outputs.replacing(input)) {
        throw InputError(fmt::format("the output {} would replace the input {}",
                                     quote(output->name), quote(input.string())));
    }
}

void refuse_to_extend(const Claims& outputs, const fs::path& sequence) {
    if (const Claims::Claim* output = outputs.extending(media::SequencePattern(sequence))) {
        throw InputError(fmt::format(
            "the output {} would become part of the input sequence {}: write it to another folder",
            quote(output->name), quote(sequence.string())));
    }
}

}  // namespace

void check_output_names(const Claims& outputs) {
    outputs.for_each([](const Claims::Claim& output) {
        std::error_code unreachable;
        if (output.name != "-" && fs::is_directory(output.name, unreachable)) {
            throw InputError(fmt::format("the output {} is a folder", quote(output.name)));
        }
    });
    if (const auto clash = outputs.first_clash()) {
        const auto& [first, second] = *clash;
        throw InputError(describe_clash(first, second) + (first.name == second.name ? "" : ",") +
                         " is named as an output twice");
    }
}

void check_outputs(const Claims& outputs, const std::set<fs::path>& inputs) {
    check_output_names(outputs);
    for (const fs::path& input : inputs) refuse_to_replace(outputs, input);
    if (spooled_standard_input() >= 0) refuse_to_replace(outputs, "/dev/stdin");
    for (const fs::path& input : inputs) {
        if (media::names_sequence(input)) refuse_to_extend(outputs, input);
    }
    outputs.for_each([](const Claims::Claim& output) {
        if (output.name == "-") return;
        Root::check(output.name, Use::Write);
        refuse_foreign_file(output.name, output.purpose);
        refuse_foreign_file(output.name, output.guard, output.name);
    });
}

}  // namespace retrofx::jobs
