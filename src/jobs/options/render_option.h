#pragma once

// The table of render options. The command line, help, completions, the man page, manifests, batch
// records and segment fingerprints are all built from it. See docs/contributing/adding-a-flag.md.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/options/render_request.h"
#include "json/value.h"

namespace retrofx::jobs {

/// A bit mask of the commands that accept an option. Manifests have a bit too.
using OptionUsers = unsigned;
constexpr OptionUsers kRenderCommand = 1U << 0U;
constexpr OptionUsers kPlanCommand = 1U << 1U;
constexpr OptionUsers kSheetCommand = 1U << 2U;
constexpr OptionUsers kManifestJob = 1U << 3U;

/// Whether an option changes the output, and so what must notice a change in its value.
enum class Impact {
    /// A batch renders the job again, and `join` refuses segments that differ in the option.
    Output,
    /// Only a batch notices. Segments may differ in the option, or `join` compares its result.
    OutputOutsideFingerprint,
    None,
};

/// How a manifest may write a value as a JSON list: [640, 360] for "640x360".
struct ListForm {
    char separator = '\0';   ///< Zero if a list is not accepted.
    std::size_t length = 0;  ///< Zero for any length.
};

/// How the text of a value reaches the preset key that it overrides.
enum class ValueForm {
    Text,     ///< As text, which may use the preset's vars.
    Json,     ///< Parsed, if it is JSON. A manifest may also give true, false or an object.
    Literal,  ///< As text in which no var is substituted.
};

struct RenderOption {
    std::string flag;        ///< "--fps", "-i,--input", or a positional argument's name.
    std::string key;         ///< The name in a manifest.
    std::string value_name;  ///< Empty for a switch or a positional argument.
    std::string help;
    OptionUsers users = kRenderCommand | kManifestJob;
    Impact impact = Impact::Output;
    bool is_required = false;
    bool is_repeatable = false;

    /// A manifest expands the value's patterns or placeholders, and a matrix cannot vary it.
    bool is_expanded = false;
    ListForm list_form;

    /// The values that a shell completes.
    std::vector<std::string> (*choices)() = nullptr;

    /// The preset key that the option overrides, such as "output.quality". The preset loader then
    /// parses the value, and `parse` is not needed.
    std::string preset_key;
    ValueForm value_form = ValueForm::Text;

    /// Stores the value in the request, or throws an InputError at the value's location. The value
    /// is text, or true for a switch. It runs before --root applies, so it must not open files.
    void (*parse)(const json::Value& value, RenderRequest& request) = nullptr;

    /// Finds a mistake that would otherwise show only when the job starts. A batch runs it so that
    /// nothing is rendered from a faulty manifest. The default validates against `preset_key`.
    void (*precheck)(const json::Value& value, const RenderRequest& request) = nullptr;

    bool is_positional() const { return !flag.starts_with('-'); }
    bool is_switch() const { return value_name.empty() && !is_positional(); }

    /// The first spelling of the flag, which messages use.
    std::string name() const { return flag.substr(0, flag.find(',')); }
};

/// The whole table, in the order of the help.
const std::vector<RenderOption>& render_options();

/// The rows that a command or a manifest takes.
std::vector<const RenderOption*> options_for(OptionUsers user);

/// The row with this manifest key, or null.
const RenderOption* find_manifest_option(std::string_view key);

/// Parses one value into the request. Its location names the flag, or the manifest's line.
void apply_option(const RenderOption& option, const json::Value& value, RenderRequest& request);

/// Runs the row's precheck on a value that has been applied. Throws InputError.
void precheck_option(const RenderOption& option, const json::Value& value,
                     const RenderRequest& request);

}  // namespace retrofx::jobs
