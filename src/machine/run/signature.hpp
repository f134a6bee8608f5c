#pragma once

#include <string_view>
#include <vector>

#include "compile/bytecode.hpp"
#include "machine/library/native.hpp"

namespace montmort::machine {

struct Keyword {
    std::string_view name;
    Value value;
};

// How a function or a native takes its arguments.
struct Signature {
    explicit Signature(const compile::Code& code);
    explicit Signature(const Native& native);

    // Whether that many positional arguments, and defaults for the rest, make a whole call.
    bool takes(size_t count) const { return least <= count && count <= positional && !star_args && !star_kwargs; }

    // Fills `named`, with Value::unbound() where a default applies, or raises Python's TypeError.
    Arguments bind(Runtime& runtime, std::span<const Value> arguments, std::span<const Keyword> keywords,
                   Value* named) const;

    std::string_view name;
    std::vector<compile::Parameter> parameters;
    size_t positional_only = 0;
    size_t positional = 0;
    size_t least = 0;  // the parameters up to the last one without a default
    bool star_args = false;
    bool star_kwargs = false;
    bool in_prelude = false;

private:
    void find_least();
    std::string advice_on_extras() const;
    [[noreturn]] void unexpected(std::string_view keyword) const;
};

}  // namespace montmort::machine
