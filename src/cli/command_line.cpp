#include "cli/command_line.h"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "cli/terminal.h"
#include "jobs/version.h"

namespace retrofx::cli {
namespace {

constexpr std::size_t kHelpColumn = 28;

constexpr const char* kOverview = R"(Examples:
  retrofx render demo -o demo.mp4              a first clip, with nothing to prepare
  retrofx render demo -i capture.mp4 -o a.gif  the same look on your own footage
  retrofx sheet -i capture.mp4 -o looks.png    every built-in look on it, side by side
  retrofx new demo -o mine.json                a preset to edit
  retrofx describe bloom                       an effect's keys
  retrofx render --help                        a command's flags

Exit status: 0 done, 1 the work failed, 2 the command, a preset or an input is wrong,
130 interrupted.)";

/// Shows each flag with its value's name, and none of the parser's own notation.
class PlainHelp : public CLI::Formatter {
public:
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->nonpositional() ? ' ' + option->get_type_name() : "";
    }
};

CLI::Option* add(CLI::App& app, const Argument& argument, std::string* into) {
    return app.add_option(argument.name, *into)->required();
}

CLI::Option* add(CLI::App& app, const Argument& argument, std::optional<std::string>* into) {
    const auto keep = [into](const std::string& text) { *into = text; };
    return app.add_option_function<std::string>(argument.name, keep)->take_last();
}

CLI::Option* add(CLI::App& app, const Argument& argument, std::vector<std::string>* into) {
    // One value at a time: given a vector, the parser would take "[a,b]" for a list of two.
    const auto keep = [into](const CLI::results_t& texts) {
        *into = texts;
        return true;
    };
    CLI::Option* option = app.add_option(argument.name, CLI::callback_t(keep))->take_all();
    if (!option->nonpositional()) option->expected(1, -1)->allow_extra_args();
    return option->required(argument.is_required);
}

CLI::Option* add(CLI::App& app, const Argument& argument, bool* into) {
    return app.add_flag(argument.name, *into);
}

void add_command(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary)->group("Commands");
    for (const Argument& argument : command.arguments) {
        std::visit([&](auto* into) { return add(parser, argument, into); }, argument.into)
            ->description(argument.help)
            ->type_name(argument.value_name);
    }
    parser.footer("Examples:\n  " + join(command.examples, "\n  "));
}

/// Names the first argument that nothing took, with the flag or command that it is most like.
void refuse_leftovers(const CLI::App& parser, std::vector<std::string> known) {
    for (const std::string& extra : parser.remaining()) {
        if (extra == "--") continue;
        if (!extra.starts_with('-')) {
            if (known.empty()) throw InputError("one argument too many: " + quote(extra));
            throw InputError("there is no command " + quote(extra) + suggest(extra, known));
        }
        known.clear();
        for (const CLI::Option* option : parser.get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
        const std::string flag = extra.substr(0, extra.find('='));
        throw InputError(fmt::format("{} has no flag {}{}", parser.get_name(), quote(flag),
                                     suggest(flag, known)));
    }
}

/// The parser reads from the back. "help render" becomes "render --help".
std::vector<std::string> in_parser_order(const std::vector<std::string>& arguments) {
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    if (!reversed.empty() && reversed.back() == "help") {
        reversed.pop_back();
        reversed.insert(reversed.begin(), "--help");
    }
    return reversed;
}

}  // namespace

Status run_command_line(const std::vector<std::string>& arguments) {
    const std::vector<Command> commands{render_command(),   batch_command(), sheet_command(),
                                        validate_command(), plan_command(),  list_command(),
                                        describe_command(), new_command(),   schema_command()};

    CLI::App app("Renders retro effects from a JSON preset to MP4, GIF or PNG.", "retrofx");
    app.formatter(std::make_shared<PlainHelp>());
    app.get_formatter()->column_width(kHelpColumn);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", "retrofx " + jobs::version(), "Show the version");
    app.allow_extras()->require_subcommand(0, 1)->footer(kOverview);
    std::vector<std::string> names;
    for (const Command& command : commands) {
        add_command(app, command);
        names.push_back(command.name);
    }

    std::optional<std::string> complaint;
    try {
        app.parse(in_parser_order(arguments));
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + '\n');
        return Status::Done;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return Status::Done;
    } catch (const CLI::ParseError& error) {
        complaint = error.what();
    }

    refuse_leftovers(app, names);
    if (app.get_subcommands().empty()) {
        tell(app.help());
        return Status::BadInput;
    }
    const CLI::App& chosen = *app.get_subcommands().front();
    refuse_leftovers(chosen, {});
    if (complaint) {
        throw InputError(fmt::format("{}; see retrofx {} --help", *complaint, chosen.get_name()));
    }
    return std::ranges::find(commands, chosen.get_name(), &Command::name)->run();
}

}  // namespace retrofx::cli
