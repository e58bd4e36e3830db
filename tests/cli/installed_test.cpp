#include <algorithm>
#include <filesystem>
#include <sstream>

#include <fmt/core.h>

#include "base/strings.h"
#include "cli/help/help.h"
#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Into prefix/ under the working folder.
void install() {
    // Naming the component spares install_manifest.txt, which lists the user's own installation.
    const Finished finished =
        run(RETROFX_INSTALL_COMMAND R"( --component Unspecified --prefix "$PWD/prefix")");
    CAPTURE(finished.err);
    REQUIRE(finished.status == 0);
}

struct Shell {
    std::string command;
    std::string setup;  ///< Finds the completions, and makes `retrofx` note down its arguments.
};

const std::string kNoteArguments = R"(retrofx() { (IFS='|'; echo "$*" >>noted); })";
const Shell kBash{"bash --norc", kNoteArguments + "; . /usr/share/bash-completion/bash_completion"};
const Shell kZsh{"zsh -f", kNoteArguments +
                               "; fpath+=(prefix/share/zsh/site-functions)"
                               "; autoload compinit; compinit -uD"};
const Shell kFish{"fish", "function retrofx; string join -- '|' $argv >>noted; end"};

/// Types each line after "retrofx " on a terminal, and gives the arguments that each ends up with.
Words type_into(const Shell& shell, const Words& lines) {
    write_file("setup", shell.setup + '\n');
    // Fish would otherwise read every man page of the system.
    fs::create_directories(".local/share/fish/generated_completions");
    std::string keys = "source ./setup\n";
    for (const std::string& line : lines) keys += "retrofx " + line + '\n';
    write_file("keys", keys + "exit 0\n");
    const Finished finished = run(fmt::format(
        R"(env -i HOME="$PWD" TERM=dumb PATH="$PWD/prefix/bin:$PATH" XDG_DATA_DIRS="$PWD/prefix/share" )"
        R"(timeout 300 script --quiet --return --command '{}' /dev/null <keys)",
        shell.command));
    CAPTURE(finished.out, finished.err);
    REQUIRE(finished.status == 0);

    Words noted;
    std::istringstream text(read_file("noted"));
    for (std::string line; std::getline(text, line);) noted.push_back(line);
    REQUIRE(noted.size() == lines.size());
    return noted;
}

std::string with_single_spaces(const std::string& text) {
    std::istringstream words(text);
    std::string result;
    for (std::string word; words >> word;) result += word + ' ';
    return result;
}

TEST_CASE("an installed retrofx renders, and comes with its licences") {
    const Scratch scratch;
    install();
    CHECK(run("prefix/bin/retrofx render demo --size 64x -o a.png").status == 0);
    succeed("render demo --size 64x -o b.png");
    CHECK(read_file("a.png") == read_file("b.png"));
    CHECK_THAT(run("prefix/bin/retrofx-spread --help").out, has("Usage: retrofx-spread "));
    CHECK_THAT(read_file("prefix/share/doc/retrofx/LICENSE"), has("MIT License"));
    CHECK_THAT(read_file("prefix/share/doc/retrofx/NOTICE"), has("Spleen") && has("glslang"));
}

TEST_CASE("the installed man page shows every command, flag and example as it is written") {
    const Scratch scratch;
    install();
    const Finished man =
        run("LC_ALL=C.UTF-8 MANWIDTH=100 man --warnings=w -M prefix/share/man retrofx");
    CHECK(man.status == 0);
    CHECK(man.err.empty());

    const std::string page = with_single_spaces(man.out);
    CHECK_THAT(page, has("retrofx render PRESET -o OUT [FLAG]...") &&
                         has("retrofx sheet [PRESET] -o OUT.png") &&
                         has("retrofx validate PRESET... ") && has("130 Interrupted."));
    for (const cli::Command& command : cli::all_commands()) {
        Words parts = command.examples;
        parts.push_back(command.summary);
        for (const cli::Argument& argument : command.arguments) {
            parts.push_back(cli::label_of(argument) + ' ' + argument.help);
        }
        for (const std::string& part : parts) {
            CAPTURE(part);
            CHECK(page.find(trim(with_single_spaces(part))) != std::string::npos);
        }
    }
}

TEST_CASE("Tab completes values in each shell, from the installed scripts") {
    const Shell shell = GENERATE(kBash, kZsh, kFish);
    CAPTURE(shell.command);
    const Scratch scratch;
    install();
    write_file("my $clip.mp4", "");
    write_file("yours.json", "");
    write_file("zone/a.png", "");
    write_file("zebra.png", "");

    const std::pair<const char*, const char*> cases[] = {
        {"--vers\t", "--version"},
        {"render showc\t", "render|showcase"},
        {"render you\t", "render|yours.json"},
        {"render --mute --size 8x8 showc\t", "render|--mute|--size|8x8|showcase"},
        {"render demo -i my\t", "render|demo|-i|my $clip.mp4"},
        {"render demo -i my\\ \t", "render|demo|-i|my $clip.mp4"},
        {"render demo --output zo\t\t", "render|demo|--output|zone/a.png"},
        {"render demo --input=ze\t", "render|demo|--input=zebra.png"},
        {"render demo --for itc\t", "render|demo|--for|itch"},
        {"render demo --fps you\t", "render|demo|--fps|you"},
        {"render list --js\t", "render|list|--js"},
        {"validate demo you\t", "validate|demo|yours.json"},
        {"batch you\t--root z\tX", "batch|yours.json|--root|zone/X"},
        {"describe curvat\t", "describe|curvature"},
        {"list dest\t", "list|destinations"},
        {"new you\t", "new|you"},
        {"completions fi\t", "completions|fish"},
    };
    Words lines;
    Words expected;
    for (const auto& [line, arguments] : cases) {
        lines.emplace_back(line);
        expected.emplace_back(arguments);
    }
    CHECK(type_into(shell, lines) == expected);
}

TEST_CASE("Tab completes every command and every long flag in each shell") {
    const Shell shell = GENERATE(kBash, kZsh, kFish);
    CAPTURE(shell.command);
    const Scratch scratch;
    install();

    Words lines;
    Words expected;
    // Tab ends a word that it knows, so the X that follows is a word of its own.
    for (const cli::Command& command : cli::all_commands()) {
        lines.push_back(command.name + "\tX");
        expected.push_back(command.name + "|X");
        for (const cli::Argument& argument : command.arguments) {
            const std::string flag = cli::spellings_of(argument).back();
            if (!flag.starts_with("--")) continue;
            lines.push_back(fmt::format("{} {}\tX", command.name, flag));
            expected.push_back(fmt::format("{}|{}|X", command.name, flag));
        }
    }
    Words completed = type_into(shell, lines);
    // Zsh joins a flag to its value.
    for (std::string& line : completed) std::ranges::replace(line, '=', '|');
    CHECK(completed == expected);
}

TEST_CASE("completions offer a user's destinations, and never run their names") {
    const Scratch scratch;
    install();
    write_file("mine.json", R"json({"wiki": {"limits": [{"formats": ["gif"]}]},
                                    "$(touch ran)": {"limits": [{"formats": ["gif"]}]}})json");
    const auto [shell, name] =
        GENERATE(std::pair{kBash, "bash"}, std::pair{kZsh, "zsh"}, std::pair{kFish, "fish"});
    CAPTURE(name);
    REQUIRE(
        run(fmt::format("RETROFX_DESTINATIONS=mine.json {} completions {} >script", kProgram, name))
            .status == 0);
    fs::remove_all("prefix/share");
    CHECK(type_into({shell.command, shell.setup + "; source ./script"}, {"render --for wi\t"}) ==
          Words{"render|--for|wiki"});
    CHECK_FALSE(fs::exists("ran"));
}

TEST_CASE("the program starts without FFmpeg's filters or libavif") {
    const std::string libraries = run("ldd '" RETROFX_BINARY "'").out;
    CHECK_THAT(libraries, has("libavformat"));
    CHECK_THAT(libraries, !has("libavfilter"));
    CHECK_THAT(libraries, !has("libavif"));
}

}  // namespace
}  // namespace retrofx::test
