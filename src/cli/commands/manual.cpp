#include <fmt/core.h>

#include "cli/help/help.h"
#include "cli/terminal.h"
#include "jobs/version.h"

namespace retrofx::cli {
namespace {

constexpr std::string_view kDescription = R"(.SH DESCRIPTION
.B retrofx
draws retro screen effects over game footage, stills or generated scenes.
It needs no display and no GPU.
A look is a JSON preset, a built-in preset's name or a shader file.
.PP
Paths on the command line are relative to the working folder,
and paths in a file are relative to that file.
)";

constexpr std::string_view kClosingSections = R"(.SH ENVIRONMENT
.TP
.B RETROFX_DESTINATIONS
A destinations file to use instead of the one below.
.SH FILES
.TP
.I \(ti/.config/retrofx/destinations.json
Your own destinations for
.BR \-\-for .
.B XDG_CONFIG_HOME
is respected.
.SH SEE ALSO
.B retrofx\-spread \-\-help
shows how to share work between machines.
.PP
The full manual starts at
.I share/doc/retrofx/README.md
under the folder where retrofx is installed, such as
.IR /usr .
)";

/// Escapes text for roff, so that what is copied from the page works in a shell.
std::string literal(std::string_view text) {
    std::string result = "\\&";  // The zero-width escape lets a line start with a dot.
    for (const char letter : text) {
        switch (letter) {
            case '\\': result += "\\(rs"; break;
            case '-': result += "\\-"; break;
            case '\'': result += "\\(aq"; break;
            case '"': result += "\\(dq"; break;
            case '`': result += "\\(ga"; break;
            case '~': result += "\\(ti"; break;
            case '^': result += "\\(ha"; break;
            default: result += letter;
        }
    }
    return result;
}

std::string entry(std::string_view term, std::string_view meaning) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}.\n", literal(term), literal(meaning));
}

std::string synopsis_of(const Command& command) {
    return fmt::format("\\fBretrofx {}\\fR {}\n", command.name, literal(usage_of(command)));
}

std::string section_of(const Command& command) {
    std::string text = fmt::format(".SS {}\n{}.\n", command.name, literal(command.summary));
    for (const Argument& argument : listed_arguments(command)) {
        text += entry(label_of(argument), argument.help);
    }
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples) text += literal(example) + '\n';
    return text + ".EE\n";
}

std::string manual_of(const std::vector<Command>& commands) {
    // The date is omitted for reproducible builds. Hyphenation is off because it would split flags
    // and file names.
    std::string page = fmt::format(
        ".TH RETROFX 1 \"\" \"retrofx {}\" \"User Commands\"\n.nr HY 0\n.nh\n.ad l\n"
        ".SH NAME\nretrofx \\- {}\n.SH SYNOPSIS\n.nf\n",
        jobs::version(), kPurpose);
    for (const Command& command : commands) page += synopsis_of(command);
    page += ".fi\n";
    page += kDescription;
    page += ".SH OPTIONS\n";
    for (const Argument& flag : program_flags()) page += entry(label_of(flag), flag.help);
    page += ".SH COMMANDS\n";
    for (const Command& command : commands) page += section_of(command);
    page += ".SH EXIT STATUS\n";
    for (const auto& [status, meaning] : kExitStatuses) page += entry(status, meaning);
    page += ".SH EXAMPLES\n";
    for (const auto& [line, result] : kFirstSteps) page += entry(line, result);
    return page += kClosingSections;
}

}  // namespace

Command manual_command() {
    return {
        .name = "manual",
        .summary = "Print the man page",
        .examples = {"retrofx manual | man -l -"},
        .run =
            [] {
                print(manual_of(all_commands()));
                return Status::Done;
            },
    };
}

}  // namespace retrofx::cli
