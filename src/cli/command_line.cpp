#include "cli/command_line.h"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "base/error.h"
#include "cli/help/help.h"
#include "cli/terminal.h"
#include "jobs/version.h"

namespace retrofx::cli {
namespace {

CLI::Option* add(CLI::App& app, const Argument& argument, std::string* into) {
    return app.add_option(argument.name, *into)->required();
}

CLI::Option* add(CLI::App& app, const Argument& argument, std::optional<std::string>* into) {
    const auto keep = [into](const std::string& text) { *into = text; };
    return app.add_option_function<std::string>(argument.name, keep)->take_last();
}

CLI::Option* add(CLI::App& app, const Argument& argument, std::vector<std::string>* into) {
    // A callback is used because, given a vector, CLI11 would split "[a,b]" into two values.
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
    CLI::App& parser = *app.add_subcommand(command.name);
    for (const Argument& argument : command.arguments) {
        std::visit([&](auto* into) { add(parser, argument, into); }, argument.into);
    }
}

/// Throws for the first unrecognised argument, and suggests the closest flag or command.
void reject_unknown_arguments(const CLI::App& parser, std::vector<std::string> known) {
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

/// CLI11 takes its arguments in reverse order. This also turns "help render" into "render --help".
std::vector<std::string> in_parser_order(const std::vector<std::string>& arguments) {
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    if (!reversed.empty() && reversed.back() == "help") {
        reversed.pop_back();
        reversed.insert(reversed.begin(), "--help");
    }
    return reversed;
}

}  // namespace

std::vector<Command> all_commands() {
    return {
        render_command(),   batch_command(),    join_command(),   sheet_command(),
        inspect_command(),  validate_command(), plan_command(),   list_command(),
        describe_command(), new_command(),      schema_command(), completions_command(),
        manual_command(),
    };
}

Status run_command_line(const std::vector<std::string>& arguments) {
    const std::vector<Command> commands = all_commands();

    CLI::App app("", "retrofx");
    app.set_version_flag("--version", "retrofx " + jobs::build_id());
    app.allow_extras()->require_subcommand(0, 1);
    std::vector<std::string> names;
    for (const Command& command : commands) {
        add_command(app, command);
        names.push_back(command.name);
    }
    const auto command_of = [&](const CLI::App* parser) -> const Command& {
        return *std::ranges::find(commands, parser->get_name(), &Command::name);
    };

    std::optional<std::string> diagnostic;
    try {
        app.parse(in_parser_order(arguments));
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + '\n');
        return Status::Done;
    } catch (const CLI::CallForHelp&) {
        const std::vector<CLI::App*> named = app.get_subcommands();
        print(named.empty() ? overview_of(commands) : help_of(command_of(named.front())));
        return Status::Done;
    } catch (const CLI::ParseError& error) {
        diagnostic = error.what();
    }

    reject_unknown_arguments(app, names);
    if (app.get_subcommands().empty()) {
        log_line(overview_of(commands));
        return Status::BadInput;
    }
    const CLI::App* chosen = app.get_subcommands().front();
    reject_unknown_arguments(*chosen, {});
    if (diagnostic) {
        throw InputError(fmt::format("{}; see retrofx {} --help", *diagnostic, chosen->get_name()));
    }
    return command_of(chosen).run();
}

}  // namespace retrofx::cli
