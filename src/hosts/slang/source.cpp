#include "hosts/slang/source.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "graph/glsl.h"
#include "hosts/slang/formats.h"
#include "hosts/slang/line.h"
#include "hosts/slang/paths.h"
#include "io/input_file.h"

namespace retrofx::hosts::slang {
namespace {

constexpr int kMaxIncludes = 4096;

/// Shaders test these macros before they declare uniforms that older RetroArch versions lack.
constexpr std::string_view kFeatures =
    "#define _HAS_ORIGINALASPECT_UNIFORMS\n#define _HAS_FRAMETIME_UNIFORMS";

Parameter parameter_from(Line line, const json::Location& location) {
    const std::string_view name = line.word();
    const std::optional<std::string_view> label = line.quoted();
    const std::optional<double> initial = line.number();
    const std::optional<double> min = line.number();
    const std::optional<double> max = line.number();
    if (name.empty() || !label || !initial || !min || !max) {
        location.fail(R"(this must be: #pragma parameter NAME "label" default min max [step])");
    }
    return {std::string(name), std::string(trim(*label)), *initial, *min, *max, location};
}

class SourceReader {
public:
    explicit SourceReader(const SourceFile& file)
        : source_{SourceMap(file.start), SourceMap(file.start)} {
        read(file, 0);
        if (!has_version_) file.line(1).fail("a slang shader must start with #version 450");
        if (!has_vertex_) file.line(0).fail("the line #pragma stage vertex is missing");
        if (!has_fragment_) file.line(0).fail("the line #pragma stage fragment is missing");
        source_.vertex.add_generated(graph::shader_file("hosts/slang_vertex.glsl"));
    }

    Source take() { return std::move(source_); }

private:
    enum class Stage { Both, Vertex, Fragment };

    void read(const SourceFile& file, int depth) {
        int number = 0;
        for (const std::string_view text : split(file.text, '\n')) {
            const json::Location location = file.line(++number);
            Line line(text);
            const std::string_view directive = line.skip("#") ? line.word() : "";
            if (directive == "include") {
                include(path_in(line, location), location, depth);
            } else if (directive == "version" && !has_version_) {
                start(text, location);
            } else {
                // A pragma stays in the text, as a comment may open or close on its line.
                if (stage_ != Stage::Fragment) source_.vertex.add(text, location);
                if (stage_ != Stage::Vertex) source_.fragment.add(text, location);
                if (directive == "pragma") apply_pragma(line, location, depth);
            }
        }
    }

    void start(std::string_view version, const json::Location& location) {
        has_version_ = true;
        for (SourceMap* stage : {&source_.vertex, &source_.fragment}) {
            stage->add(version, location);
            stage->add_generated(kFeatures);
        }
        source_.vertex.add_generated("#define main vertex_stage_main");
    }

    void apply_pragma(Line pragma, const json::Location& location, int depth) {
        const std::string_view kind = pragma.word();
        if (kind == "stage") {
            enter_stage(pragma.word("/"), location);
        } else if (kind == "parameter") {
            source_.parameters.push_back(parameter_from(pragma, location));
        } else if (kind == "name") {
            source_.name = pragma.word("/");
        } else if (kind == "format") {
            source_.format = format_named(pragma.word("/"), location);
        } else if (kind == "include_optional") {
            const std::filesystem::path path = path_in(pragma, location);
            if (input_exists(path)) include(path, location, depth);
        }
    }

    void enter_stage(std::string_view name, const json::Location& location) {
        if (name == "vertex") {
            stage_ = Stage::Vertex;
            has_vertex_ = true;
        } else if (name == "fragment") {
            stage_ = Stage::Fragment;
            has_fragment_ = true;
        } else {
            location.fail(R"(a stage must be "vertex" or "fragment", not )" + quote(name));
        }
    }

    std::filesystem::path path_in(Line line, const json::Location& location) {
        const std::optional<std::string_view> path = line.quoted();
        if (!path || path->empty()) location.fail("this needs a file's name in quotation marks");
        if (++includes_ > kMaxIncludes) {
            location.fail(fmt::format("the shader has more than {} includes", kMaxIncludes));
        }
        return find_file(*path, location);
    }

    void include(const std::filesystem::path& path, const json::Location& location, int depth) {
        if (depth >= limits::kShaderIncludeDepth) {
            location.fail(fmt::format("includes go more than {} deep; do they form a cycle?",
                                      limits::kShaderIncludeDepth));
        }
        read(Files::read(path, location), depth + 1);
    }

    Source source_;
    Stage stage_ = Stage::Both;
    bool has_version_ = false;
    bool has_vertex_ = false;
    bool has_fragment_ = false;
    int includes_ = 0;
};

}  // namespace

json::Location Source::first_mention(std::string_view word) const {
    for (const SourceMap* stage : {&fragment, &vertex}) {
        const Tokens tokens = tokens_of(stage->text(), {stage->origin_of(0).origin, 1});
        const auto found = std::ranges::find(tokens, word, &Token::text);
        if (found != tokens.end()) return stage->origin_of(found->location.line);
    }
    return fragment.origin_of(0);
}

Source read_source(const SourceFile& file) {
    return SourceReader(file).take();
}

}  // namespace retrofx::hosts::slang
