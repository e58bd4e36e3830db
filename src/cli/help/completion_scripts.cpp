#include "cli/help/completion_scripts.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "base/strings.h"
#include "cli/help/help.h"

namespace retrofx::cli {
namespace {

enum class Paths { None, Files, Folders };

/// The completions for an argument's value.
struct Offer {
    std::string names;  ///< Space-separated.
    Paths paths = Paths::None;
};

/// Shells expand their completion lists, and some names come from the user's files, so only names
/// without special characters are listed.
bool is_plain_word(const std::string& name) {
    return std::ranges::all_of(name, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
    });
}

Offer offer_for(const Argument& argument) {
    if (argument.choices.names != nullptr) {
        std::set<std::string> names;
        for (const std::string& name : argument.choices.names()) {
            if (is_plain_word(name)) names.insert(name);
        }
        return {join({names.begin(), names.end()}, " "),
                argument.choices.or_file ? Paths::Files : Paths::None};
    }
    const std::string_view kind = split(argument.value_name, '.').front();
    if (kind == "DIR") return {.paths = Paths::Folders};
    const bool is_file = !is_flag(argument) || kind == "FILE" || kind == "PATH" || kind == "OUT";
    return {.paths = is_file ? Paths::Files : Paths::None};
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) result += '\\';
        result += letter;
    }
    return result;
}

// Bash

constexpr std::string_view kBashScript = R"sh(# Written by `retrofx completions bash`.

# Offers the names in $1, and the paths that the compgen flag $2 lists.
_retrofx_offer() {{
    mapfile -t COMPREPLY < <(compgen -W "$1" ${{2:+"$2"}} -- "$word")
    [[ -z ${{2-}} ]] || compopt -o filenames
}}

_retrofx() {{
    local word=$2 before=$3 command=${{COMP_WORDS[1]}}
    # Bash treats the = of --flag=value as a separate word.
    if [[ $before == = ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
    if ((COMP_CWORD == 1)); then command=; fi

    case $command in
{}    esac
}}

complete -F _retrofx retrofx
)sh";

std::string bash_offer(const Offer& offer) {
    return fmt::format("_retrofx_offer '{}'{}", offer.names,
                       offer.paths == Paths::Files     ? " -f"
                       : offer.paths == Paths::Folders ? " -d"
                                                       : "");
}

/// `plain` completes a word that is neither a flag nor a flag's value.
std::string bash_case(const std::string& command, const std::vector<Argument>& arguments,
                      Offer plain = {}) {
    std::vector<std::string> flags;
    std::string values;
    for (const Argument& argument : arguments) {
        if (!is_flag(argument)) {
            plain = offer_for(argument);
            continue;
        }
        flags.push_back(join(spellings_of(argument), " "));
        if (!takes_value(argument)) continue;
        values += fmt::format("        {},*) {} ;;\n", join(spellings_of(argument), ",* | "),
                              bash_offer(offer_for(argument)));
    }
    return fmt::format(R"(    '{}')
        case $before,$word in
{}        *,-*) {} ;;
        *) {} ;;
        esac
        ;;
)",
                       command, values, bash_offer({join(flags, " ")}), bash_offer(plain));
}

// Zsh

constexpr std::string_view kZshScript = R"sh(#compdef retrofx
# Written by `retrofx completions zsh`.

_retrofx() {{
    local curcontext=$curcontext state state_descr line
    local -A opt_args
    local -a commands=({})

    _arguments -C{} \
        '1: :{{_describe command commands}}' '*:: :->arguments' && return
    [[ $state == arguments ]] || return

    case $words[1] in
{}    esac
}}

if [[ $funcstack[1] == _retrofx ]]; then _retrofx "$@"; else compdef _retrofx retrofx; fi
)sh";

std::string zsh_word(std::string_view text) {
    return '"' + escaped(text, "\\\"$`") + '"';
}

std::string zsh_action(const Offer& offer) {
    if (offer.names.empty()) {
        return offer.paths == Paths::Files     ? "_files"
               : offer.paths == Paths::Folders ? "_files -/"
                                               : " ";
    }
    if (offer.paths == Paths::None) return '(' + offer.names + ')';
    return fmt::format("{{_alternative 'names:name:({})' 'files:file:_files'}}", offer.names);
}

/// The arguments in the syntax of zsh's _arguments.
std::string zsh_specs(const std::vector<Argument>& arguments) {
    std::string specs;
    const auto add = [&](const std::string& spec) {
        specs += " \\\n            " + zsh_word(spec);
    };
    for (const Argument& argument : arguments) {
        const std::string repeats = is_repeatable(argument) ? "*" : "";
        const std::string action = zsh_action(offer_for(argument));
        if (!is_flag(argument)) {
            add(fmt::format("{}:{}:{}", repeats, argument.name, action));
            continue;
        }
        const std::string help = '[' + escaped(argument.help, "\\[]:") + ']';
        for (const std::string& flag : spellings_of(argument)) {
            add(takes_value(argument) ? fmt::format("{}{}{}{}:{}:{}", repeats, flag,
                                                    flag.starts_with("--") ? '=' : '+', help,
                                                    escaped(argument.value_name, ":"), action)
                                      : flag + help);
        }
    }
    return specs;
}

// Fish

constexpr std::string_view kFishScript = R"sh(# Written by `retrofx completions fish`.

# Only the first word is the command: a file or a preset may have the name of another.
function __retrofx_runs
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end

complete -c retrofx -f
)sh";

std::string fish_word(std::string_view text) {
    return '\'' + escaped(text, "\\'") + '\'';
}

std::string fish_rule(const std::string& command) {
    return fmt::format(R"(complete -c retrofx -n '__retrofx_runs "{}"')", command);
}

std::string fish_rules(const std::string& command, const std::vector<Argument>& arguments) {
    std::string rules;
    for (const Argument& argument : arguments) {
        rules += fish_rule(command);
        if (is_flag(argument)) {
            for (const std::string& flag : spellings_of(argument)) {
                rules += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
            }
            rules += " -d " + fish_word(argument.help) + (takes_value(argument) ? " -r" : "");
        }
        const Offer offer = offer_for(argument);
        if (!offer.names.empty()) rules += " -a " + fish_word(offer.names);
        if (offer.paths == Paths::Folders) rules += " -a '(__fish_complete_directories)'";
        rules += offer.paths == Paths::Files ? " -F\n" : " -f\n";
    }
    return rules;
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
    std::string cases;
    std::vector<std::string> names;
    for (const Command& command : commands) {
        cases += bash_case(command.name, listed_arguments(command));
        names.push_back(command.name);
    }
    return fmt::format(kBashScript, bash_case("", program_flags(), {join(names, " ")}) + cases);
}

std::string zsh_completion(const std::vector<Command>& commands) {
    std::string summaries;
    std::string cases;
    for (const Command& command : commands) {
        summaries += "\n        " + zsh_word(command.name + ':' + command.summary);
        cases += fmt::format("    {})\n        _arguments -S{}\n        ;;\n", command.name,
                             zsh_specs(listed_arguments(command)));
    }
    return fmt::format(kZshScript, summaries, zsh_specs(program_flags()), cases);
}

std::string fish_completion(const std::vector<Command>& commands) {
    std::string script = std::string(kFishScript) + fish_rules("", program_flags());
    for (const Command& command : commands) {
        script += fmt::format("\n{} -a {} -d {}\n{}", fish_rule(""), command.name,
                              fish_word(command.summary),
                              fish_rules(command.name, listed_arguments(command)));
    }
    return script;
}

}  // namespace retrofx::cli
