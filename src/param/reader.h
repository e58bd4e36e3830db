#pragma once

#include <string>

#include "json/value.h"
#include "param/scope.h"
#include "param/setting.h"
#include "param/spec.h"

namespace retrofx::param {

/// Validates JSON against parameter tables. Unknown keys are errors, and every error has a
/// location.
class Reader {
public:
    virtual ~Reader() = default;

    /// `subject` names the value in messages, such as "bloom.radius".
    Setting read(const Spec& spec, const std::string& subject, const json::Value& written,
                 Scope& written_scope);

    Setting read_object(const Table& table, const std::string& subject, const json::Value& value,
                        Scope& scope);

protected:
    /// Reads a Source or Effects value. Only the preset loader implements this.
    virtual Setting read_chain_part(const Spec& spec, const json::Value& value, Scope& scope);

    /// The index in `types` of the object's "type". `noun`, such as "effect", is for messages.
    static std::size_t read_type(const std::vector<std::string>& types, const std::string& noun,
                                 const json::Value& object, Scope& scope);

    /// As read_object(), for an object whose "type" has been read already.
    Setting read_typed(const Table& table, const std::string& type, const json::Value& object,
                       Scope& scope);

private:
    class Visit;

    Setting::Data read_data(const Spec& spec, const std::string& subject, const json::Value& value,
                            Scope& scope);
    Setting read_members(const Table& table, const std::string& subject, const json::Value& object,
                         Scope& scope, bool has_type);
    Setting read_default(const Spec& spec, const json::Location& location);

    int depth_ = 0;
    int values_from_vars_ = 0;
    bool is_in_var_ = false;
};

}  // namespace retrofx::param
