#include "hosts/shadertoy/project.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/strings.h"
#include "hosts/header_comment.h"
#include "json/parse.h"

namespace retrofx::hosts::shadertoy {
namespace {

constexpr std::size_t kBuffers = 4;

const std::map<std::string, Medium> kMedia{
    {"texture", Medium::Texture},   {"video", Medium::Video},       {"webcam", Medium::Video},
    {"buffer", Medium::Buffer},     {"keyboard", Medium::Keyboard}, {"music", Medium::Audio},
    {"musicstream", Medium::Audio}, {"mic", Medium::Audio},         {"cubemap", Medium::CubeMap},
    {"volume", Medium::Volume}};

/// IDs are numbers in the API and strings in the editor. Flags are strings or booleans, by age.
std::string text_of(const json::Value& object, std::string_view key) {
    const json::Value* value = object.find(key);
    if (value == nullptr || value->is_null()) return {};
    if (value->is_flag()) return value->flag() ? "true" : "false";
    if (value->is_number()) return fmt::format("{}", value->number());
    if (!value->is_text()) value->fail_expecting(quote(key), "text");
    return value->text();
}

/// The API and the editor have different names for some keys.
std::string text_of(const json::Value& object, std::string_view key, std::string_view other_key) {
    return text_of(object, object.find(key) != nullptr ? key : other_key);
}

const json::Array& objects_in(const json::Value& object, std::string_view key) {
    static const json::Array none;
    const json::Value* list = object.find(key);
    if (list == nullptr || list->is_null()) return none;
    if (!list->is_array()) list->fail_expecting(quote(key), "a list");
    for (const json::Value& item : list->items()) {
        if (!item.is_object()) item.fail_expecting("each of " + quote(key), "an object");
    }
    return list->items();
}

const json::Value* shader_in(const json::Value* root) {
    if (const json::Value* inner = root->find("Shader")) return shader_in(inner);
    if (const json::Value* list = root->find("shaders")) return shader_in(list);
    if (!root->is_array()) return root;
    if (root->items().size() != 1) root->fail_expecting("an export", "one shader");
    return shader_in(&root->items().front());
}

/// Tokenises a tab. Error locations name the tab, and number lines as Shadertoy's editor does.
Tab code_of(const json::Value& pass, const std::string& name, const SourceFile& file) {
    const json::Value* code = pass.find("code");
    if (code == nullptr) pass.location.fail(R"(this pass has no "code")");
    if (!code->is_text()) code->fail_expecting(R"("code")", "text");

    std::string text = code->text();
    std::erase(text, '\r');
    json::Origin origin = *file.start.origin;
    origin.name += fmt::format(" ({})", printable(name));
    const json::Location start{std::make_shared<const json::Origin>(origin), 1};
    return {.name = name, .start = start, .code = tokens_of(text, start)};
}

void read_sampler(const json::Value& sampler, Channel& channel) {
    const std::string filter = text_of(sampler, "filter");
    channel.sampling = {.is_linear = filter != "nearest",
                        .has_mipmaps = filter == "mipmap",
                        .wrap = text_of(sampler, "wrap") == "repeat" ? Wrap::Repeat : Wrap::Clamp};
    channel.flips = text_of(sampler, "vflip") != "false";
    channel.is_srgb = text_of(sampler, "srgb") == "true";
}

/// `buffer_ids` holds the ID of each buffer, in tab order.
void read_channels(const json::Value& pass, const std::vector<std::string>& buffer_ids, Tab& tab) {
    for (const json::Value& input : objects_in(pass, "inputs")) {
        const std::string index = text_of(input, "channel");
        if (index.size() != 1 || index < "0" || index > "3") {
            input.location.fail(R"(an input needs a "channel" from 0 to 3)");
        }
        const std::string type = text_of(input, "ctype", "type");
        if (!kMedia.contains(type)) {
            input.location.fail(fmt::format("inputs of type {} are not supported", quote(type)));
        }
        Channel& channel = tab.channels.at(index[0] - '0');
        channel = {
            .medium = kMedia.at(type), .id = text_of(input, "id"), .location = input.location};
        if (const json::Value* sampler = input.find("sampler")) read_sampler(*sampler, channel);

        if (channel.medium == Medium::Buffer) {
            channel.buffer = std::ranges::find(buffer_ids, channel.id) - buffer_ids.begin();
            // The editor keeps the input when its buffer's tab is closed.
            if (channel.buffer == buffer_ids.size()) channel = {};
        } else {
            channel.id += text_of(input, "src", "filepath");
        }
    }
}

std::string description_of(const json::Value& shader) {
    const json::Value* info = shader.find("info");
    if (info == nullptr) return {};
    const std::string author = text_of(*info, "username");
    return text_of(*info, "name") + (author.empty() ? "" : ", by " + author);
}

Project from_json(const SourceFile& file) {
    const json::Value root = json::parse(file.text, *file.start.origin);
    const json::Value& shader = *shader_in(&root);
    Project project{.description = description_of(shader)};

    std::vector<const json::Value*> drawn;
    const json::Value* image = nullptr;
    for (const json::Value& pass : objects_in(shader, "renderpass")) {
        const std::string type = text_of(pass, "type");
        if (type == "image" || type.empty()) {
            if (image != nullptr) pass.location.fail("this is a second image pass");
            image = &pass;
        } else if (type == "buffer") {
            if (drawn.size() == kBuffers) pass.location.fail("there are only buffers A to D");
            drawn.push_back(&pass);
        } else if (type == "common") {
            project.common = code_of(pass, "Common", file).code;
        } else if (type == "sound") {
            project.warnings.emplace_back("its Sound tab is not played");
        } else if (type != "cubemap") {  // A cube map is refused only if it is read.
            pass.location.fail(fmt::format("passes of type {} are not supported", quote(type)));
        }
    }
    if (image == nullptr) shader.location.fail(R"(there is no image pass in "renderpass")");

    const auto name_of = [](const json::Value* pass) {
        const std::string name = text_of(*pass, "name");
        return name.starts_with("Buf ") ? "Buffer" + name.substr(3) : name;
    };
    std::ranges::stable_sort(drawn, {}, name_of);
    std::vector<std::string> buffer_ids;
    for (const json::Value* pass : drawn) {
        const json::Array& outputs = objects_in(*pass, "outputs");
        buffer_ids.push_back(outputs.empty() ? "" : text_of(outputs.front(), "id"));
    }
    drawn.push_back(image);
    for (const json::Value* pass : drawn) {
        project.tabs.push_back(code_of(*pass, pass == image ? "Image" : name_of(pass), file));
        read_channels(*pass, buffer_ids, project.tabs.back());
    }
    return project;
}

/// Wraps bare code, assuming a video in channel 0 and textures in the rest, with the site's
/// defaults.
Project from_code(const SourceFile& file) {
    Tab tab{.name = "Image", .start = file.start, .code = tokens_of(file.text, file.start)};
    tab.channels.fill({.medium = Medium::Texture,
                       .sampling = {.is_linear = true, .has_mipmaps = true, .wrap = Wrap::Repeat}});
    tab.channels[0] = {.medium = Medium::Video};
    return {.tabs = {std::move(tab)}};
}

}  // namespace

Project read_project(const SourceFile& file) {
    return starts_as_json(file.text) ? from_json(file) : from_code(file);
}

}  // namespace retrofx::hosts::shadertoy
