#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "param/setting.h"

namespace retrofx::text {

/// A keyword dictionary, and the state of one conversation with it.
class Dialogue {
public:
    static param::Table params();

    /// `settings` were read with params().
    explicit Dialogue(const param::Setting& settings);

    std::string answer(const std::string& question);

    /// The questions that got the fallback, each once.
    const std::vector<std::string>& unanswered() const { return unanswered_; }

private:
    /// One word, or several that must come together.
    using Phrase = std::vector<std::string>;

    struct Replies {
        std::vector<std::string> texts;
        std::size_t used = 0;

        const std::string& next() { return texts[used++ % texts.size()]; }
    };

    struct Entry {
        std::set<Phrase> all;
        std::set<Phrase> any;
        std::set<Phrase> none;
        std::vector<std::string> needs;
        std::vector<std::string> sets;
        Replies replies;
    };

    /// With synonyms replaced, and without the words to ignore.
    Phrase understood(const Phrase& words) const;
    std::set<Phrase> read_keywords(const param::Setting& list) const;
    /// The places of the entries that may match, in order.
    std::set<std::size_t> candidates(const Phrase& question) const;
    /// The count of keywords matched, or -1 if the entry is filtered out.
    int score(const Entry& entry, const Phrase& question) const;

    std::map<Phrase, Phrase> meanings_;  ///< What is ignored means nothing.
    std::size_t longest_meaning_ = 0;
    std::vector<Entry> entries_;
    /// By the first word of a keyword that each needs. Those that need none are under "".
    std::map<std::string, std::vector<std::size_t>> entries_by_word_;
    Replies fallback_;
    std::set<std::string> flags_;
    std::vector<std::string> unanswered_;
    std::set<std::string> has_fallen_back_;
};

}  // namespace retrofx::text
