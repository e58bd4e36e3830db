#pragma once

#include <set>
#include <string>
#include <vector>

#include "effects/entry_reader.h"
#include "effects/shader/shader_setting.h"
#include "preset/input_source.h"
#include "preset/overrides.h"

namespace retrofx::preset {

/// Validates a preset's JSON against the parameter tables, and expands included presets.
class Loader : public effects::EntryReader {
public:
    Loader(Overrides& overrides, effects::Shaders shaders)
        : overrides_(overrides), shaders_(std::move(shaders)) {}

    /// Reads the top-level preset, and defines its vars in `scope`.
    param::Setting read_root(json::Value document, param::Scope& scope);

    bool has_read_input() const { return input_.is_used(); }

private:
    param::Setting read_include(const effects::WrittenEntry& written, Role role) override;
    effects::Shaders& shaders() override { return shaders_; }
    param::Setting read_chain_part(const param::Spec& spec, const json::Value& value,
                                   param::Scope& scope) override;
    param::Setting read_source(const json::Value& written, param::Scope& scope);
    param::Setting read_effect(const json::Value& written, param::Scope& written_scope);
    param::Setting read_entry(const effects::Entry& entry, const param::Table& common,
                              const json::Value& object, param::Scope& scope);
    json::Value open_include(const param::Setting& include);
    void count_effect(const json::Value& object);
    void claim_id(const param::Setting& id);

    /// An entry in the stack of presets that are being read.
    struct OpenPreset {
        std::string identity;
        std::set<std::string> ids;
    };

    Overrides& overrides_;
    effects::Shaders shaders_;
    std::vector<OpenPreset> include_stack_;
    InputSource input_;
    int effect_count_ = 0;
};

}  // namespace retrofx::preset
