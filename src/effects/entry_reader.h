#pragma once

// The arguments of Entry::read, the hook by which a source or an effect validates its own JSON.

#include "effects/effect.h"
#include "param/reader.h"

namespace retrofx::effects {

class Shaders;

/// A source or an effect as the preset wrote it.
struct WrittenEntry {
    const std::string& type;
    const param::Table& table;  ///< Entry::params, and the keys common to all sources or effects.
    const json::Value& object;
    param::Scope& scope;
};

/// The services of the preset loader.
class EntryReader : public param::Reader {
public:
    enum class Role { Source, Effect };

    using param::Reader::read_typed;

    /// Reads an entry that has include_params(), and the preset that it includes.
    virtual param::Setting read_include(const WrittenEntry& written, Role role) = 0;

    /// The shader files that the preset has opened so far.
    virtual Shaders& shaders() = 0;
};

}  // namespace retrofx::effects
