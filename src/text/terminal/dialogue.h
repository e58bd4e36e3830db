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

    /// `settings` must have been read with params().
    explicit Dialogue(const param::Setting& settings);

    std::string answer(const std::string& question);

    /// The questions that got the fallback, each once.
    const std::vector<std::string>& unanswered() const { return unanswered_; }

private:
    /// One word, or several consecutive words.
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

    /// Replaces synonyms and removes ignored words.
    Phrase normalized(const Phrase& words) const;
    std::set<Phrase> read_keywords(const param::Setting& list) const;
    /// The indices of the entries that may match, in order.
    std::set<std::size_t> candidates(const Phrase& question) const;
    /// The count of keywords matched, or -1 if the entry is filtered out.
    int score(const Entry& entry, const Phrase& question) const;

    std::map<Phrase, Phrase> replacements_;  ///< An ignored phrase maps to an empty one.
    std::size_t longest_phrase_ = 0;
    std::vector<Entry> entries_;
    /// Entry indices by the first word of a required keyword. Entries with no keyword are under "".
    std::map<std::string, std::vector<std::size_t>> entries_by_word_;
    Replies fallback_;
    std::set<std::string> flags_;
    std::vector<std::string> unanswered_;
    std::set<std::string> has_fallen_back_;
};

}  // namespace retrofx::text
