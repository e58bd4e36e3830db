#include "jobs/batch/reports/gallery.h"

#include <fmt/core.h>

#include "base/embedded.h"
#include "jobs/batch/reports/markup.h"
#include "jobs/byte_count.h"
#include "jobs/version.h"
#include "media/write/formats.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr int kWidthOfPixelArt = 400;  // Images up to this width are enlarged in their card.

std::string figure_of(const JobOutput& output, const fs::path& manifests_folder,
                      const fs::path& folder) {
    const media::Format& format = *media::parse_output(output.path).format;
    const std::string& shown = output.files.at(format.preview_file);
    const std::string url =
        url_of((manifests_folder / shown).lexically_normal().lexically_relative(folder).string());
    const std::string name = escaped(fs::path(output.path).filename().string());

    std::string view;
    if (format.preview == media::Preview::Video) {
        view =
            fmt::format(R"(<video src="{}" controls loop muted preload="metadata"></video>)", url);
    } else if (format.preview == media::Preview::Image) {
        view = fmt::format(R"(<a href="{0}"><img src="{0}" alt="{1}" loading="lazy"{2}></a>)", url,
                           name, output.size.width <= kWidthOfPixelArt ? R"( class="small")" : "");
    }
    const std::string length = output.frames > 1 ? fmt::format(", {} frames", output.frames) : "";
    return fmt::format(
        R"(<figure>{}<figcaption><a href="{}">{}</a> {}{}, {}</figcaption></figure>)", view, url,
        name, to_string(output.size), length, in_units(output.bytes));
}

std::string card_of(const Outcome& outcome, const fs::path& manifests_folder,
                    const fs::path& folder) {
    std::string card = fmt::format(
        R"(<article class="{0}"><header><h2>{1}</h2><span>{2}</span></header><p>{3}{4}</p>)",
        to_string(outcome.status), escaped(outcome.name),
        outcome.status == Status::Skipped ? "up to date" : to_string(outcome.status),
        escaped(outcome.preset), outcome.input.empty() ? "" : " on " + escaped(outcome.input));
    if (outcome.is_up_to_date()) {
        for (const JobOutput& output : outcome.outputs)
            card += figure_of(output, manifests_folder, folder);
    } else {
        card += "<pre>" + escaped(outcome.reason) + "</pre>";
    }
    for (const std::string& warning : outcome.warnings)
        card += R"(<pre class="warning">)" + escaped(warning) + "</pre>";
    return card + "</article>\n";
}

}  // namespace

std::string gallery_of(const Result& result, const fs::path& folder) {
    std::string failures;
    std::string cards;
    for (const Outcome& outcome : result.outcomes) {
        (outcome.is_up_to_date() ? cards : failures) += card_of(outcome, result.folder, folder);
    }
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>{0}</title>
<style>
{1}</style>
<h1>{0}</h1>
<p>{2}{3} in {4:.1f} s, by retrofx {5}</p>
<section>
{6}</section>
<main>
{7}</main>
</html>
)",
                       escaped(result.manifest), find_embedded("data/gallery.css").value(),
                       result.shard ? "Shard " + escaped(*result.shard) + ": " : "", result.tally(),
                       result.seconds, version(), failures, cards);
}

}  // namespace retrofx::jobs::batch
