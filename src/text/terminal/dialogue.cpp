#include "text/terminal/dialogue.h"

#include <algorithm>
#include <iterator>

#include "text/terminal/unicode.h"

namespace retrofx::text {
namespace {

using param::Setting;

constexpr std::size_t kMaxWordsInKeyword = 32;

param::Spec texts(std::string name, std::string help) {
    return param::list(std::move(name), param::text("", nullptr, ""), std::move(help));
}

param::Spec replies(std::string name, std::string help) {
    return param::one_of(std::move(name), {param::text("", nullptr, ""), texts("", "").at_least(1)},
                         std::move(help));
}

std::vector<std::string> texts_in(const Setting& setting) {
    if (setting.kind != param::Kind::List) return {setting.text()};
    std::vector<std::string> all;
    for (const Setting& item : setting.items()) all.push_back(item.text());
    return all;
}

/// Splits into words after removing apostrophes, so that "don't" and "dont" match.
std::vector<std::string> joined_words_of(std::string_view text) {
    constexpr std::string_view kCurly = "\u2019";
    std::string joined;
    for (const char each : text) {
        if (each != '\'') joined += each;
        if (joined.ends_with(kCurly)) joined.resize(joined.size() - kCurly.size());
    }
    return words_of(joined);
}

std::vector<std::string> words_in(const std::string& text, const Setting& place) {
    std::vector<std::string> words = place.location.blame([&] { return joined_words_of(text); });
    if (words.empty()) place.fail(quote(text) + " has no word in it, and only words are matched");
    if (words.size() > kMaxWordsInKeyword) {
        place.fail("a keyword has more words than the limit of " +
                   std::to_string(kMaxWordsInKeyword));
    }
    return words;
}

void check_flags(const Setting& entries) {
    std::set<std::string> known;
    for (const Setting& entry : entries.items()) {
        for (const Setting& flag : entry["sets"].items()) known.insert(flag.text());
    }
    for (const Setting& entry : entries.items()) {
        for (const Setting& flag : entry["needs"].items()) {
            if (known.contains(flag.text())) continue;
            flag.fail("no entry sets the flag " + quote(flag.text()) +
                      (known.empty() ? "" : suggest(flag.text(), {known.begin(), known.end()})));
        }
    }
}

}  // namespace

param::Table Dialogue::params() {
    const param::Table entry{
        texts("all", "Keywords that must all be in the question."),
        texts("any", "Keywords of which at least one must be in the question."),
        texts("none", "Keywords that must not be in the question."),
        texts("needs", "Flags that earlier replies must have set."),
        texts("sets", "Flags that this reply sets."),
        replies("reply", "The reply, or a list of replies that are used in turn.").required(),
    };
    return {
        texts("ignore", "Words that are dropped from questions."),
        param::map("synonyms", texts("", ""), "Maps each keyword to its synonyms."),
        param::list("entries", param::object("", entry, ""),
                    "The rules. The entry that matches the most keywords answers; the earlier one "
                    "wins a tie."),
        replies("fallback", "The reply when no entry matches.")
            .defaults_to(R"("I DO NOT UNDERSTAND.")"),
    };
}

Dialogue::Dialogue(const Setting& settings) : fallback_{texts_in(settings["fallback"])} {
    const auto define = [&](const Setting& word, const Phrase& replacement) {
        const auto [known, is_new] =
            replacements_.emplace(words_in(word.text(), word), replacement);
        if (!is_new && known->second != replacement) {
            word.fail(quote(word.text()) + " is already ignored, or another word's synonym");
        }
        longest_phrase_ = std::max(longest_phrase_, known->first.size());
    };
    for (const Setting& word : settings["ignore"].items()) define(word, {});
    for (const Setting& group : settings["synonyms"].items()) {
        const Phrase keyword = words_in(group.name, group);
        // Map the keyword to itself, so that it stays whole even if it contains an ignored word.
        const Phrase& replacement = replacements_.emplace(keyword, keyword).first->second;
        longest_phrase_ = std::max(longest_phrase_, keyword.size());
        for (const Setting& word : group.items()) define(word, replacement);
    }

    check_flags(settings["entries"]);
    for (const Setting& entry : settings["entries"].items()) {
        entries_.push_back({.all = read_keywords(entry["all"]),
                            .any = read_keywords(entry["any"]),
                            .none = read_keywords(entry["none"]),
                            .needs = texts_in(entry["needs"]),
                            .sets = texts_in(entry["sets"]),
                            .replies = {texts_in(entry["reply"])}});
        const Entry& added = entries_.back();
        const std::size_t place = entries_.size() - 1;
        if (added.all.empty() && added.any.empty()) entries_by_word_[""].push_back(place);
        for (const Phrase& keyword : added.any.empty() ? added.all : added.any) {
            entries_by_word_[keyword.front()].push_back(place);
        }
    }
}

std::string Dialogue::answer(const std::string& question) {
    // "Where's" is read both as "wheres" and as "where s". No keyword spans the empty word between.
    Phrase words = normalized(joined_words_of(question));
    words.emplace_back();
    std::ranges::move(normalized(words_of(question)), std::back_inserter(words));

    Entry* best = nullptr;
    int best_score = -1;
    for (const std::size_t place : candidates(words)) {
        Entry& entry = entries_[place];
        if (const int points = score(entry, words); points > best_score) {
            best = &entry;
            best_score = points;
        }
    }
    if (best == nullptr) {
        if (has_fallen_back_.insert(question).second) unanswered_.push_back(question);
        return fallback_.next();
    }
    flags_.insert(best->sets.begin(), best->sets.end());
    return best->replies.next();
}

Dialogue::Phrase Dialogue::normalized(const Phrase& words) const {
    Phrase result;
    for (auto word = words.begin(); word != words.end();) {
        auto length = std::min<std::ptrdiff_t>(words.end() - word,
                                               static_cast<std::ptrdiff_t>(longest_phrase_));
        while (length > 0 && !replacements_.contains(Phrase(word, word + length))) --length;
        const Phrase replacement =
            length > 0 ? replacements_.at(Phrase(word, word + length)) : Phrase{*word};
        result.insert(result.end(), replacement.begin(), replacement.end());
        word += std::max<std::ptrdiff_t>(length, 1);
    }
    return result;
}

std::set<Dialogue::Phrase> Dialogue::read_keywords(const Setting& list) const {
    std::set<Phrase> keywords;
    for (const Setting& item : list.items()) {
        Phrase keyword = normalized(words_in(item.text(), item));
        if (keyword.empty()) item.fail(quote(item.text()) + " is ignored, so it can never match");
        keywords.insert(std::move(keyword));
    }
    return keywords;
}

std::set<std::size_t> Dialogue::candidates(const Phrase& question) const {
    std::set<std::size_t> places;
    // A question always holds the empty word.
    for (const std::string& word : std::set(question.begin(), question.end())) {
        const auto found = entries_by_word_.find(word);
        if (found != entries_by_word_.end())
            places.insert(found->second.begin(), found->second.end());
    }
    return places;
}

int Dialogue::score(const Entry& entry, const Phrase& question) const {
    const auto is_asked = [&](const Phrase& keyword) {
        return !std::ranges::search(question, keyword).empty();
    };
    const auto is_set = [&](const std::string& flag) { return flags_.contains(flag); };
    if (!std::ranges::all_of(entry.all, is_asked) || std::ranges::any_of(entry.none, is_asked) ||
        !std::ranges::all_of(entry.needs, is_set) ||
        (!entry.any.empty() && std::ranges::none_of(entry.any, is_asked))) {
        return -1;
    }
    const auto adds = [&](const Phrase& each) {
        return is_asked(each) && !entry.all.contains(each);
    };
    return static_cast<int>(std::ssize(entry.all) + std::ranges::count_if(entry.any, adds));
}

}  // namespace retrofx::text
