#include "media/write/formats.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "io/extension.h"
#include "media/write/numbered_name.h"
#include "media/write/video_sink.h"

namespace retrofx::media {

#define FORMAT(name) Format name##_format();
#include "media/write/formats.def"
#undef FORMAT

namespace {

std::vector<std::string> fields_of(const FormatFilter& filter, std::string Format::*field) {
    std::vector<std::string> fields;
    for (const Format& format : all_formats()) {
        if (filter(format)) fields.push_back(format.*field);
    }
    return fields;
}

std::string as_phrase(std::vector<std::string> items, const std::string& conjunction) {
    if (items.size() < 2) return join(items, "");
    const std::string last = items.back();
    items.pop_back();
    return fmt::format("{} {} {}", join(items, ", "), conjunction, last);
}

}  // namespace

const std::vector<Format>& all_formats() {
    static const std::vector<Format> formats{
#define FORMAT(name) name##_format(),
#include "media/write/formats.def"
#undef FORMAT
    };
    return formats;
}

std::vector<std::string> format_names(const FormatFilter& filter) {
    return fields_of(filter, &Format::name);
}

std::string list_titles(const FormatFilter& filter, const std::string& conjunction) {
    return as_phrase(fields_of(filter, &Format::title), conjunction);
}

std::string list_extensions(const FormatFilter& filter) {
    return as_phrase(fields_of(filter, &Format::extension), "or");
}

std::string describe_output_names() {
    std::vector<std::string> examples;
    for (const Format& format : all_formats()) {
        if (format.is_sequence()) {
            examples.push_back("dir/%04d" + format.extension);
        } else if (format.extension == '.' + format.name) {
            examples.push_back((examples.empty() ? "a" : "") + format.extension);
        } else {
            examples.push_back(fmt::format("a{} for a {}", format.extension, format.title));
        }
    }
    return fmt::format("{}, or - for {}", join(examples, ", "),
                       list_titles(&Format::is_standard_output));
}

const Format* detect_format(const std::string& name) {
    const Format* found = nullptr;
    for (const Format& format : all_formats()) {
        if (name == "-" ? !format.is_standard_output : extension_of(name) != format.extension) {
            continue;
        }
        if (!format.is_sequence()) {
            found = &format;
        } else if (NumberedName::parse(name)) {
            return &format;
        }
    }
    return found;
}

Output parse_output(const std::string& name) {
    if (const Format* format = detect_format(name)) return {name, format};
    throw InputError(fmt::format(
        R"(cannot detect the format of the output {}: end its name in {}, or use "frames/%04d{}" )"
        "for a sequence",
        quote(name),
        quote_choices(fields_of(std::not_fn(&Format::is_sequence), &Format::extension)),
        fields_of(&Format::is_sequence, &Format::extension).front()));
}

std::vector<std::string> names_written(const Output& output) {
    std::vector<std::string> names;
    for (OutputFile& file : output.format->files(output.name))
        names.push_back(std::move(file.name));
    return names;
}

std::unique_ptr<FrameSink> open_sink(const Output& output, const SinkSettings& settings) {
    expect(settings.size.area() > 0 && settings.fps.num > 0 && !settings.frames.empty(),
           "an output with a size, a rate and frames");
    if (output.format->is_video()) return open_video_sink(output, settings);
    return output.format->open(output.name, settings);
}

}  // namespace retrofx::media
