#pragma once

// Loads a shared library at its first use, so that commands which do not need it start sooner.

#include <string>

#include <dlfcn.h>

#include "base/error.h"

namespace retrofx::media {

template <typename Function>
Function* load_function(const char* library_file, const char* name) {
    void* const library = dlopen(library_file, RTLD_LAZY);
    void* const function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw WorkError(std::string("cannot load a library: ") + dlerror());
    return reinterpret_cast<Function*>(function);
}

}  // namespace retrofx::media

/// Declares a member that points to the function of that name, in a struct that has a `kFile`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define RETROFX_LOADED(name) decltype(::name)* name = load_function<decltype(::name)>(kFile, #name)
